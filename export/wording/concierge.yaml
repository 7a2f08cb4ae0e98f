# How guests might word requests to a reception robot. Model-written, for training only.
version: 1

values:
  word: >-
    amber|anchor|ash|bay|bell|birch|bridge|castle|cedar|cherry|cliff|clover|copper|crown|dove|dragon|eagle|elm|falcon|fern|forest
    |fox|garden|golden|granite|green|harbour|hill|holly|island|ivy|jade|kings|lake|lemon|lily|lion|lotus|manor|meadow|moon|oak|ocean
    |olive|orchard|palm|pearl|pine|queens|raven|red|river|rose|royal|ruby|saint|silver|spring|star|stone|summit|sun|swan|tiger|tower
    |valley|victoria|white|willow|windsor|morgan|parker|bennett|sakura|bella|roma|casa|la|el|le|petit|grand|little|old|new|regent
  coined: >-
    {novel} | {novel} | {word} (ford|wood|gate|dale|land|stead|mere|hurst|view|croft)
    | (ar|ban|bex|bor|cas|chat|cor|dal|der|ed|fen|fitz|glen|gor|ham|har|hol|kil|kir|lan|lor|mac|mal|mor|nor|or|pal|pen|rad|ros|sal|shel|stan|tal|tor|ul|val|wes|wil|yar)[a|e|i|o|er|en|ing|ling|ti|ma|ro](by|ley|son|man|ham|wick|worth|stone|bridge|ridge|low|combe|den|ville|ski|no|ra|ni|dez|ton|nelly|sey)
  title: >-
    {word} | {word} {word} | {coined} | {coined} | {coined} | {word} {coined} | {coined} {word} | {coined} {coined}
    | {coined} {coined} | {word} and {word}
  inn: "{title} | {title} (hotel|inn|lodge|guest house|suites|house|bed and breakfast|hostel|motel|resort|apartments) | hotel {title}"
  eatery: "{title} | {title} (bistro|grill|kitchen|restaurant|cafe|tavern|bar|noodle bar|pizzeria|house|canteen|deli|steakhouse|trattoria|pub|buffet)"
  landmark: "{title} (museum|gallery|park|theatre|college|church|gardens|cinema|club|hall|pool|zoo|tower|palace|aquarium|stadium|centre|library|abbey) | museum of {title} | {title}"
  town: >-
    {title} | {title} | {title} | {coined} (central|airport|street|junction) | {stations}
    | (paris|berlin|leeds|york|glasgow|bristol|boston|chicago|new york|madrid|rome|tokyo|lisbon|vienna|munich|dublin|brighton)
  spot: >-
    {inn} | {eatery} | {landmark} | {town} | {hotels} | {restaurants} | {attractions}
    | airport | station | train station | harbour | hospital | conference centre | university | stadium | {number} {word} street
  cuisine: >-
    {foods} | {foods} | {foods} | {novel} | {novel}
    | (sushi|pizza|vegan|halal|tapas|barbecue|peruvian|ethiopian|german|polish|persian|brazilian|nepalese)
  hour: "{time} | {time} | {time} | {time} | seven|eight|nine|ten|six"
  few: "one|two|two|three|four|five|six|seven|eight | {number}"

unlisted:
  name: "{inn} | {eatery} | {landmark}"
  departure: "{spot}"
  destination: "{spot}"
  food: "{cuisine}"
  type: "{sight} | zoo | aquarium | castle | market | beach | spa | library"

rules:
  wish: >-
    (I|we) [also|really|just] (need|want|would like|am after|am looking for) | (I'd|we'd) [also] like | (I'm|we're) [also] looking for
    | (can|could|would) you [please|also] (find|get|arrange|organize|recommend|suggest|help me find) [me|us] | (find|get|arrange) [me|us]
    | (can|could) (I|we) (get|have) | is there | do you know of | how about | and | also
  reserve: "[please|can you|could you|I'd like to|I want to|I need to|we would like to] (book|reserve|order|call) [me|us]"
  part: "(in|near|around|somewhere in) the {areas:area} [of town|of the city|part of town|side|area]"
  extras: >-
    with {parking=parking} | with free {parking=parking} | with [free] {internet=wifi} | that has free {internet=internet}
    | with [free] {parking=parking} and [free] {internet=wifi} | with {internet=wi fi} and {parking=parking} | with {ratings:stars} stars
  group: "for {few:book people} [people|guests|of us|adults] | for a party of {few:book people}"
  nights: "for {few:book stay} nights | and {few:book stay} nights | for {book stay=one} night"
  starting: "(on|from|starting|starting on|beginning|this|next) {days:book day} | [for] {book day=tomorrow}"
  seated: "([<group>]; [(on|this|for) {days:book day}|{book day=tomorrow}|{book day=today}]; [(at|around) {mealtime:book time}])"
  stay: "([<group>]; [<nights>]; [<starting>])"
  earlier: "{departure=there} | the {departure=hotel} | the {departure=restaurant} | my {departure=hotel} | the {departure=attraction}"
  later: "{destination=there} | to the {destination=hotel} | to the {destination=restaurant} | back to (my|the) {destination=hotel} | to the {destination=attraction}"
  ride: "([from [the] {spot:departure} | from [the] {spot:departure} | from <earlier>]; [to [the] {spot:destination} | to [the] {spot:destination} | <later>])"
  trip: "([(from|leaving from|departing from|out of) {town:departure}]; [(to|going to|for) {town:destination}])"
  timing: >-
    (at|after|around|leaving at|leaving after|to leave at|departing after|for) {hour:leaveat}
    | (by|before|arriving by|arriving at|to arrive by|that gets (me|us) there by|to be there at) {hour:arriveby}

tasks:
  hotel:
    - "(find|get|recommend|book) [me|us] a [{prices:pricerange}] [{ratings:stars} star] (hotel|room|{type=guest house}|place to stay) ([<part>]; [<extras>])"
    - "(book|reserve) [a room at|me into|rooms at] [the] ({inn:name}|{hotels:name}) <stay>"
  restaurant:
    - "(find|recommend|suggest) [me|us] a [{prices:pricerange}] [{cuisine:food}] (restaurant|place to eat) [<part>]"
    - "(book|reserve) a table [at [the] ({eatery:name}|{restaurants:name})] <seated>"
  attraction:
    - "(find|recommend|suggest) [me|us] (a {sight:type}|something to (do|see)|an attraction) [<part>]"
    - "tell me about [the] ({landmark:name}|{attractions:name})"
  taxi: "(book|call|get|order) [me|us] a (taxi|cab) <ride> [<timing>]"
  train: "(find|book|get) [me|us] a train (<trip>; [on {days:day}]; [<timing>]) [for {few:book people} [people]]"

sentences:
  - "{@hotel} <wish> (a [{prices:pricerange}] [{ratings:stars} star] (hotel|room|{type=guest house}|place to stay)|somewhere [{prices:pricerange}] to (stay|sleep)) ([<part>]; [<extras>]) [<stay>]"
  - "{@hotel} (<reserve> a room (at|in)|<wish> a room at|(I|we) (want|would like) to stay at|<wish> a hotel called) [the] ({inn:name}|{hotels:name}) [<stay>]"
  - "{@restaurant} <wish> (a [{prices:pricerange}] [{cuisine:food}] (restaurant|place to eat)|[some] {cuisine:food} food|somewhere [{prices:pricerange}] to eat) [<part>] [<seated>]"
  - "{@restaurant} (<reserve> a table|<wish> a table|make a reservation|(I|we) (want|would like) to (eat|have dinner|have lunch)) [at [the] ({eatery:name}|{restaurants:name})] <seated>"
  - "{@attraction} (<wish>|(I|we) (want|would like) to (visit|see|go to)) (a {sight:type}|something (fun|to do|to see)|an attraction) [<part>]"
  - "{@attraction} ((I|we) (want|would like) to (visit|see)|<wish> information (on|about)|where is) [the] ({landmark:name}|{attractions:name})"
  - "{@taxi} (<wish>|<reserve>) a (taxi|cab|car|ride) (<ride>; [<timing>])"
  - "{@taxi} [and] [then] a (taxi|cab) <ride> [<timing>]"
  - "{@train} (<wish>|<reserve>) a train (<trip>; [on {days:day}|{day=tomorrow}]; [<timing>]) [for {few:book people} [people]]"
  - "{@train} (<wish>|<reserve>) {few:book people} train tickets (<trip>; [on {days:day}]; [<timing>])"

preambles:
  - "we have just arrived | I'm here for a conference | it's our anniversary | my flight was cancelled | good evening | one more thing"

chatter:
  - "(the|our|that|my) (hotel|taxi|train|restaurant|museum|room) (was|is) (great|late|awful|too loud|expensive|lovely|full)"
  - "(we|I|they) (took|missed|paid for|already have|already booked|cancelled) (a|the|our) (taxi|train|room|table) [yesterday|this morning|last week]"
  - "(where is|how do I get to) the (lift|elevator|toilet|bar|exit) | what's the wifi password | what time is (breakfast|checkout) | I lost my key"

forbidding:
  - "(I|we) (don't|do not|no longer|won't) (want|need) (a|the|any) (taxi|cab|train|hotel|room|table) [any more|after all|today|to the {spot}]"
