# A reception robot, with the tasks and slots of MultiWOZ. The venues and stations are samples: put in your own.
version: 1
address: [robot, concierge]
model: copyt5         # the shipped tracker, which reads the conversation
wordings: concierge   # what it was trained on, besides MultiWOZ
confirm: always       # one wish completes a request, so the guest needs a chance to add more
carry_over: true      # "a taxi from there to the hotel"

lists:
  hotels: [Grand Hotel, Harbour View, Maple Lodge, Park Inn]
  restaurants: [Blue Lantern, Casa Verde, Old Mill, Spice Garden]
  attractions: [Botanic Garden, City Museum, Royal Theatre]
  stations: [airport, Cambridge, London, Manchester, Oxford]
  areas:
    - centre: [center, central, downtown]
    - north: northern
    - south: southern
    - east: eastern
    - west: western
  prices:
    - cheap: [inexpensive, budget, affordable]
    - moderate: ["moderately [priced]", "mid (range|priced)"]
    - expensive: [upscale, high end, luxury]
  lodging:
    - hotel
    - guest house: [guesthouse, bed and breakfast]
  sight:
    - "architecture | boat | church | college | entertainment | gallery | museum | nightclub | park | sports"
    - cinema: movie theater
    - concert hall
    - swimming pool: pool
    - theatre: theater
  foods:
    - "African | American | Asian | British | Chinese | European | French | Greek | Indian | international | Italian"
    - "Japanese | Korean | Lebanese | Mediterranean | Mexican | Portuguese | seafood | Spanish | Thai | Turkish"
    - "vegetarian | Vietnamese"
  days: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  soon: [today, tomorrow]
  time: 00:00..23:59
  mealtime: 10:00..23:59   # it goes first, so that a table at quarter past five is at 17:15
  number: 1..30
  ratings: 0..5
  parking_wishes:
    - yes: "[free] parking"
    - no: no parking
  wifi_wishes:
    - yes: "[free] (wifi|wi-fi|internet)"
    - no: "no (wifi|wi-fi|internet)"
  any:
    - any: ["[it] doesn't matter", "[I] don't (care|mind)", no preference]

slots:
  name: {lists: [hotels, restaurants, attractions], open: true, padding: the, ask: "Which one, or what kind?"}
  area:
    lists: [areas, any]
    padding: [the, of, in, town, city, part, side, end, area]
    cue: in
    say: {any: town}
  pricerange: {lists: [prices, any], say: {moderate: moderately priced, any: any price}}
  type: {lists: [lodging, sight, any], open: true, say: {any: place of any kind}}
  stars: {lists: [ratings, any], padding: [star, stars]}
  parking: {lists: [parking_wishes, any], say: {yes: with parking, no: without parking, any: with or without parking}}
  internet: {lists: [wifi_wishes, any], say: {yes: with wifi, no: without wifi, any: with or without wifi}}
  food: {lists: [foods, any], open: true, padding: [food, cuisine]}
  departure: {lists: [stations, hotels, restaurants, attractions], open: true, pronouns: there, padding: the, cue: from, ask: "From where?"}
  destination: {lists: [stations, hotels, restaurants, attractions], open: true, pronouns: there, padding: the, cue: to, ask: "Where to?"}
  day: {lists: [days, soon, any], padding: [on, this, next], cue: "on", ask: "On which day?", say: {any: any day}}
  leaveat: {lists: [time, any], cue: "[leave|leaving] (at|after)", ask: "When do you want to leave?", say: {any: any time}}
  arriveby: {lists: [time, any], cue: "[arrive|arriving] by", say: {any: any time}}
  book day: {lists: [days, soon], padding: [on, this, next], cue: "on|from", ask: "For which day?"}
  book people: {lists: number, padding: [people, person], cue: for, ask: "For how many people?"}
  book stay: {lists: number, padding: [nights, night], ask: "For how many nights?"}
  book time: {lists: [mealtime, time], cue: at, ask: "At what time?"}

rules:
  want: >-
    (I|we) (need|want|would like) | (I'd|we'd) like | (I am|I'm|we are|we're) looking for | (find|get|call) [me|us]
    | [(I|we) (need|want|would like) to|(I'd|we'd) like to] (book|reserve) [me|us] | is there
  where: "in the {areas:area} [[part] of town]"
  party: "for {number:book people} [people|person]"
  journey: "([from [the] {departure}]; [to [the] {destination}])"
  when: "[leaving|to leave] (at|after) {time:leaveat} | [arriving|to arrive] by {time:arriveby}"
  # Only for `say`
  say_where: "in the {areas:area} | anywhere in {area}"
  say_when: "[at {leaveat}] [to arrive by {arriveby}]"

tasks:
  hotel:
    required: name | area | pricerange | type | stars | parking | internet
    optional: [book day, book people, book stay]
    together: [book day, book people, book stay]
    together_cue: "book | reserve | booking | reservation"
    sentences:
      - >-
        <want> (a|an) [{prices:pricerange}] [{ratings:stars} star] (hotel|room|place to stay) [<where>]
        [with {parking_wishes:parking} [and {wifi_wishes:internet}] | with {wifi_wishes:internet} [and {parking_wishes:parking}]]
      - "<want> [a room (at|in)] [the] {hotels:name} ([<party>]; [for {number:book stay} (night|nights)]; [(on|from) {days:book day}])"
    say: >-
      find (the {name} [, {pricerange}] [, {stars} stars] [, a {type}] | a [{pricerange}] [{stars} star] ({type}|hotel))
      [<say_where>] [{parking}] [{internet}] [for a party of {book people}] [for {book stay} nights] [from {book day}]
  restaurant:
    required: name | food | area | pricerange
    optional: [book day, book people, book time]
    together: [book day, book people, book time]
    together_cue: "book | reserve | booking | reservation | table"
    sentences:
      - "<want> (a|an) [{prices:pricerange}] [{foods:food}] (restaurant|place to eat) [<where>] [(serving|that serves) {foods:food} food]"
      - "<want> a table ([at [the] {restaurants:name}]; [<party>]; [on {days:book day} | {soon:book day}]; [at {book time}])"
    say: >-
      find [a table for {book people} at] (the {name} [, {pricerange}] [, {food} food] | a [{pricerange}] [{food}] restaurant)
      [<say_where>] [on {days:book day} | {book day}] [at {book time}]
  attraction:
    required: name | type | area
    sentences:
      - "<want> ([a|an] {sight:type} | an attraction | something to do) [<where>]"
      - "((I|we) (want|would like) to (visit|see) | tell me about) [the] {attractions:name}"
    say: "find (the {name} [, a {type}] | a {type} | an attraction) [<say_where>]"
  taxi:
    required: [departure, destination, leaveat | arriveby]
    sentences: "<want> a (taxi|cab) (<journey>; [<when>])"
    say: "book a taxi [from {departure}] [to {destination}] <say_when>"
  train:
    required: [departure, destination, day, leaveat | arriveby]
    optional: book people
    sentences: "<want> a train (<journey>; [on {days:day} | {soon:day}]; [<when>]) [<party>]"
    say: "find a train [from {departure}] [to {destination}] [on {days:day} | {day}] <say_when> [for {book people}]"

prompts:
  request: "How can I help?"
