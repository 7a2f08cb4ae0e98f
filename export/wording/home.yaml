# How people might word the `home` tasks. Model-written, for training only. docs/training.md gives the format.
version: 1

values:
  noun: >-
    book|magazine|newspaper|letter|envelope|notebook|folder|pen|pencil|marker|scissors|stapler|tape|paper|document|card
    |laptop|tablet|phone|cell phone|mobile phone|smartphone|charger|cable|headphones|camera|remote|remote control|controller
    |radio|speaker|mouse|keyboard|computer|battery|batteries|flashlight|torch|lamp|candle|lighter|clock|watch|alarm clock
    |wallet|purse|handbag|bag|backpack|suitcase|briefcase|keys|key|car keys|glasses|sunglasses|reading glasses|umbrella|ring
    |hat|cap|scarf|gloves|shoes|slippers|boots|socks|trousers|pants|jeans|jacket|coat|sweater|dress|tie|belt|pajamas|clothes
    |pillow|cushion|blanket|sheets|towel|towels|napkin|tissue|tissues|toilet paper|soap|shampoo|toothbrush|razor|comb|hair dryer
    |medicine|pills|aspirin|bandage|thermometer|perfume|lotion|detergent|bleach|broom|mop|bucket|rag|duster|vacuum cleaner|iron
    |cup|mug|glass|wine glass|bottle|water bottle|jar|can|tin|carton|box|cereal box|pack|packet|tray|pan|pot|kettle|teapot|lid
    |plates|dishes|saucer|cutlery|ladle|corkscrew|cutting board|tablecloth|vase|flowers|plant|picture|photo|painting|mirror
    |water|juice|wine|beer|soda|lemonade|tea|yogurt|butter|cheese|ham|eggs|egg|bread|toast|jam|honey|sugar|salt|pepper|oil|vinegar
    |mustard|flour|rice|pasta|soup|salad|pizza|sandwich|cake|biscuits|crackers|chips|candy|chocolate|nuts|ice cream|popcorn
    |banana|orange|grapes|melon|mango|kiwi|strawberries|tomato|potato|onion|carrot|cucumber|garlic|apples|fruit|vegetables
    |breakfast|lunch|dinner|meal|groceries|garbage|trash|rubbish|mail|parcel|package|present|ball|doll|teddy bear|puzzle|toys
    |hammer|screwdriver|wrench|drill|tools|ladder|rope|glue|guitar|disc|money|coins|ticket|passport|map|calendar|basket|cane
    |chair|stool|cat|dog|television|tv|stuff|things|everything|something|books|cups|bottles|boxes|papers|one
  container: bottle|glass|cup|can|box|pack|jar|piece|slice|bowl|plate|pair|bag|carton|roll|bit|set
  adjective: >-
    red|blue|green|yellow|white|black|brown|pink|purple|grey|big|small|little|large|tall|long|round|old|new|clean|dirty|empty
    |full|cold|hot|fresh|wooden|plastic|metal|glass|leather|favorite|other|first|second|last|nearest|closest|left|right|main|spare
  furniture: >-
    table|dining table|kitchen table|coffee table|nightstand|night table|desk|counter|countertop|worktop|bench|shelf|shelves|bookcase
    |bookshelf|cabinet|cupboard|closet|wardrobe|dresser|drawer|chest of drawers|sideboard|pantry|rack|hanger|hook|stand|cart|trolley
    |sofa|couch|armchair|chair|stool|bed|crib|carpet|rug|floor|ground|stairs|fireplace|piano|window|windowsill|wall|corner|door
    |front door|back door|doorway|gate|fridge|freezer|oven|stove|cooker|toaster|coffee machine|washer|dryer|sink|basin|bathtub|tub
    |shower|toilet|mirror|television|tv|lamp|printer|computer|radiator|bin|garbage can|basket|box|tray|plant|charging station|elevator
  area: >-
    kitchen|bedroom|bathroom|living room|dining room|office|study|studio|lounge|hall|hallway|corridor|lobby|garage|garden|yard|porch
    |terrace|balcony|basement|cellar|attic|guest room|master bedroom|storage room|utility room|playroom|nursery|library|gym|lab
    |restroom|washroom|sitting room|meeting room|reception|workshop|room|next room|house|apartment|flat|building
  first_name: >-
    Oliver|Amelia|Noah|Olivia|Liam|Sophia|Lucas|Mia|Ethan|Grace|Henry|Chloe|Jack|Lily|Daniel|Hannah|Thomas|Emily|George|Alice|Mark
    |Susan|Kevin|Linda|Brian|Nancy|Frank|Helen|Tom|Kate|Bob|Sue|Bill|Rose|Will|May|Hope|Max|Sam|Ben|Zoe|Omar|Fatima|Ahmed|Aisha
    |Yuki|Hiroshi|Wei|Mei|Jin|Priya|Raj|Arjun|Ivan|Olga|Dmitri|Sven|Ingrid|Hans|Greta|Pierre|Camille|Luca|Giulia|Marco|Diego|Lucia
    |Pablo|Kofi|Amara|Nia|Tariq|Leila|Mr Smith|Mrs Brown|Doctor Lee|Mary Ann|grandma|grandpa|mom|dad
  human: person|person|man|woman|guy|lady|girl|boy|child|kid|guest|visitor|customer|gentleman|nurse|doctor|postman|operator|host
  relative: wife|husband|mother|father|sister|brother|son|daughter|friend|friends|colleague|boss|neighbor|grandmother|guests|children
  garment: "hat|cap|scarf|dress|skirt|hoodie|jumper|suit|tie|jeans|shoes|backpack|hair|beard|bag|top|vest"
  side: left|right|front|back|end|top|bottom|middle|center|side|left side|right side|other side|corner|edge
  thing:
    - "{noun}"
    - "{noun}"
    - "{noun}"
    - "{item}"
    - "{item}"
    - "{category} | {novel}"
    - "{adjective} ({noun}|{item}) | {container} of ({noun}|{item})"
    - "{adjective} {noun} | {noun} {container} | {first_name}s {noun} | {novel} {noun}"
    - "{noun} with (the|a) {adjective} (cover|lid|label|cap|stripes|top|strap) | {noun} (on|to) (the|your|my) (left|right) | {adjective} {adjective} {noun}"
  spot:
    - "{furniture}"
    - "{furniture}"
    - "{furniture}"
    - "{location}"
    - "{location}"
    - "{adjective} {furniture} | {area} {furniture} | {novel}"
    - "{furniture} (in|of|in) the {area} | [far|near|other] {side} of (the|this|that) {furniture}"
    - "{furniture} (near|next to|by|behind|beside|close to|in front of|under) the {furniture} | {furniture} (on|to) (the|your|my) (left|right)"
  zone: ["{area}", "{area}", "{room}", "{room}", "{area} | {adjective} {area} | {side} of the {area} | {area} (on|by|near|with) the {furniture} | {first_name}s room | {novel}"]
  somewhere: ["{spot}", "{zone}"]
  called: ["{first_name}", "{name}", "{first_name} | {novel}"]
  figure:
    - "{human}"
    - "{human} | {adjective} {human}"
    - "({pose}|waving) {human}"
    - "{human} [who is|that is|who's] ({gesture}|{pose})"
    - "{human} ([who is] wearing|in|with|dressed in) (a|the) ({clothing}|{adjective} {garment})"
    - "{human} (in front of|behind|next to|beside) (you|me) | {human} with [the] glasses | {human} (on|to) (the|your) (left|right) | {human} over there"
    - "{human} [who is] (raising (his|her|their|a) [left|right] (arm|hand)|pointing [to the] (left|right)|holding a {noun}|sitting down|lying down)"
  # What is not in a house, for requests that sound like commands and are meant for a search engine
  abstract: >-
    job|recipe|mortgage|lawyer|dentist|plumber|tutor|hotel|movie|song|podcast|article|review|definition|synonym|discount|deal|route
    |insurance policy|bus schedule|phone number|address|answer|solution|hobby|date|roommate|gym|mechanic|course|website|apartment
    |used car|wedding dress|birthday gift|costume|concert|cure|score|price|forecast|quote|poem|bank|charity|school|pharmacy|vet
  worldly: >-
    countries|states|planets|moons|stars|languages|calories|miles|days|years|players|teams|goals|points|seasons|episodes|films|songs
    |species|bones|legs|strings|sides|presidents|students|soldiers|doctors|tourists|employees|islands|rivers|cities|votes|emails
    |followers|words|pages|chapters|ounces|inches|hours|steps|cars|animals|lions|trees|novels|albums|members|colors|wheels
  faraway: >-
    world|country|city|universe|ocean|solar system|united states|army|league|series|alphabet|human body|internet|web|state|area
    |neighborhood|airport|mall|museum|zoo|park|beach|college|government|company|market|store|desert|bible|year|north pole
  quality: good|cheap|best|new|local|nice|decent|reliable|famous|affordable|popular|american|french|professional|healthy|wild|retired
  kin: "{relative}"
  speaker: "me | me | me | me | us"
  nearby: "here | there | upstairs | downstairs | outside | inside | home"
  news:
    - "{topic}"
    - "{topic}"
    - "what time it is | the date | today's date | what day it is | your name | the name of your team | where your team is from | who you are"
    - "(dinner|lunch|the taxi|the {noun}) is (ready|here) | I (will be late|am waiting|need help) | the meeting has started"

# Values for a plain {slot} that no list holds
unlisted:
  object: "{thing}"
  person: "{called}"
  recipient: "{called}"
  source: "{somewhere}"
  destination: "{somewhere}"

rules:
  det: "the | the | the | the | a | my | my | some | that | this | your | his | her | those | another | all the | our | both | these | every"
  the: "the | the | the | the | the | my | that | this | our | a"
  obj: "<det> {thing:object} | <det> {thing:object} | <det> {thing:object} | <det> {thing:object} | {thing:object} | {pronoun:object}"
  objs: "<obj> | <obj> | <obj> | <obj> | <obj> | <obj> | <obj> | <obj> | <obj> | <det> {thing:object} and <det> {thing:object}"
  named_obj: "<det> {thing:object}"
  per: "{called:person} | {called:person} | (the|the|that|this|a) {figure:person} | the {figure:person} | my {kin:person} | {pronoun:person}"
  per_me: "<per> | <per> | {speaker:person}"
  rec: "{called:recipient} | the {figure:recipient} | my {kin:recipient} | {pronoun:recipient} | {speaker:recipient}"
  me: "{speaker:recipient}"
  me_too: "<me> | <me> | <me> | <me> | {called:recipient} | {pronoun:recipient}"
  lying: "on | on | in | near | next to | by | under | behind | inside | at | on top of | beside | close to | in front of | on the (left|right) of"
  in_src: "(in|in|inside|around|somewhere in) <the> {zone:source} | <lying> <the> {spot:source}"
  which: "that is | which is | that's | that are | lying | that I left | you can find | that you see | located | sitting"
  from_src: >-
    from <the> {somewhere:source} | from <the> {somewhere:source} | (off|out of|off of|from under|from inside) <the> {spot:source}
    | <in_src> | <in_src> | <which> <in_src>
  hint: "(it is|it's|it should be|I think it is|I left it|they are|you will find it|it must be|it's probably) <in_src>"
  per_src: "(in|in|inside) the {zone:source} | (at|by|near|next to) the {spot:source} | (who is|waiting|who's waiting) (in|at|by) the {somewhere:source}"
  to_dst: "(to|to|to|to|into|over to|back to|towards|up to) <the> {somewhere:destination}"
  go_dst: >-
    <to_dst> | <to_dst> | <to_dst> | <to_dst> | (in|inside) the {zone:destination} | {nearby:destination}
    | (near|next to|close to|closer to|in front of|behind|toward|by|beside|to the (left|right) of) the {spot:destination}
  on_dst: >-
    (on|on|on|onto|in|in|into|inside|under|near|next to|on top of|beside|behind|by|over|at|close to|in front of|to the (left|right) of) <the> {spot:destination}
    | (on|in) <the> {spot:destination} | in the {zone:destination} | {nearby:destination} | (next to|near|beside|on) the {noun:destination}
  at_dst: "in the {zone:destination} | (at|by|on|near) the {spot:destination}"
  manner: "slowly | quickly | carefully | straight | fast | gently | right away | directly | quietly"
  heading: >-
    forward | forwards | backward | backwards | ahead | straight ahead | left | right | to (the|your) (left|right) | back | away | around
    | (a bit|a little|one meter|two meters|three steps) (forward|back|to the left|to the right) | along the wall | down the hall
  move: "go | go | go | move | move | walk | drive | head | navigate | run | come | proceed | travel | roll | return | hurry | step"
  carry: "bring | bring | bring | take | carry | deliver | move | transport | fetch | get"
  seek: "find | find | look for | search for | locate | seek | try to find | look around for | hunt for | spot | track down | search"
  pick: "take | take | grab | grab | pick up | get | grasp | fetch | collect | lift | hold | catch | pick | retrieve | remove | seize | get hold of"
  put: "put | put | put | place | place | set | leave | drop | lay | position | store | hang | throw | stick | deposit"
  lead: "guide | escort | lead | take | take | accompany | bring | walk | show | usher | conduct"
  tail: "follow | follow | follow | go after | come with | come after | walk behind | stay behind | keep following | start following | go with | tail | trail | chase | walk with | stay with | come along with"
  tell_me: "tell <me> | let <me> know | find out | check | report | I want to know | see"
  kinds: "{category:object}s | {item:object}s | {noun:object}s | {any:object}s"
  crowd: >-
    {anyone:person}s | {human:person}s | ({pose:person}|{gesture:person}) (people|persons) | (people|persons) ({gesture:person}|{pose:person})
    | (people|persons) (wearing|in) {clothing:person}s

# Imperatives. Openers such as "could you", other steps and the rest are added to them.
tasks:
  go:
    - "<move> <go_dst>"
    - "<move> <go_dst>"
    - "go <to_dst>"
    - "<move> <manner> <go_dst> | <move> <go_dst> <manner>"
    - "(enter|reach|approach|visit|get to|get into|make your way to|find your way to|get yourself to|take yourself to|head for|arrive at) <the> {somewhere:destination}"
    - "(move|go|walk|drive|step) [<manner>] <heading> | (move|go|walk) <heading> <to_dst>"
    - "<move> (from|through|past|out of|across|via) the {somewhere} <to_dst> | <move> <to_dst> (through|via|using|by) the ({area}|door|stairs) | <move> <to_dst>"
    - "<move> <go_dst> (with|carrying|holding) <det> {noun} | <move> <to_dst> (which is|that is) (on your (left|right)|behind you|down the hall) | <move> <to_dst>"
    - "come {nearby:destination} | come (over|back) {nearby:destination} | (come|go|move) (to|towards|near|closer to) ({speaker:destination}|{called:destination})"
  find:
    - "<seek> <objs> [<in_src>]"
    - "<seek> <obj> | <seek> <obj> <in_src>"
    - "<seek> <per> [<per_src>]"
    - "(search|check|scan|look around|look through|go through) the {somewhere:source} for (<named_obj>|{called:person})"
    - "(look|search) <in_src> for <named_obj> | <seek> <in_src> <named_obj>"
    - "(find out|see|check|figure out) where (<named_obj>|{called:person}) (is|went|are) | (see|check) if you can (find|see|spot) <obj> [<in_src>]"
    - "find me <named_obj> [<in_src>] | help me (find|look for) <named_obj> | <seek> <named_obj> (<hint>|<which> <in_src>)"
  grasp:
    - "<pick> <objs> [<from_src>]"
    - "<pick> <obj> | <pick> <obj> <from_src>"
    - "(take|grab|get|fetch|grasp) <obj> [<from_src>]"
    - "(take|get|fetch|grab|pick up|grasp) {pronoun:object} | (take|get|fetch) <named_obj> from the {somewhere:source}"
    - "(pick|lift) <obj> up [<from_src>] | take <obj> out [of the {spot:source}] | <pick> <named_obj> <hint> | <pick> <obj> (<manner>|with your (hand|gripper|left arm))"
  place:
    - "<put> <objs> <on_dst>"
    - "<put> <obj> <on_dst>"
    - "<put> <obj> [<manner>] (down|back|away) [<on_dst>] | (put|set|lay) down <obj> [<on_dst>]"
    - "<put> <named_obj> (from|that is on|which is in) the {spot:source} <on_dst> | <put> <obj> <on_dst> | (put|place) <obj>"
  deliver:
    - "(bring|bring|get|fetch|give|hand|pass|serve|grab) <me_too> (<named_obj>|<named_obj>|<objs>) [<from_src>]"
    - "(bring|get|fetch|give) <me> <named_obj> | bring <me> <named_obj> <from_src>"
    - "<carry> <objs> <to_dst>"
    - "(bring|carry|move) <named_obj> (on|in|near|next to|into|onto) the {somewhere:destination} | <carry> <named_obj> <to_dst>"
    - "<carry> <obj> <to_dst> | (bring|carry) <obj> <on_dst> | bring <obj> [over|back] {nearby:destination}"
    - "<carry> <named_obj> <from_src> <to_dst> | <carry> <named_obj> <to_dst> from the {somewhere:source}"
    - "(bring|give|deliver|hand|pass|take|carry|offer|return) <obj> [over|back] to <rec> | (bring|give|deliver|take) <obj> to <rec> <at_dst>"
    - "(bring|deliver|carry|give) <named_obj> <from_src> to <rec> | bring <me> <named_obj> (<hint>|<to_dst>) | (bring|carry|deliver) <obj> [<from_src>]"
    - "(bring|get|fetch) <named_obj> for ({called:recipient}|my {kin:recipient}) | (bring|carry) (to the {somewhere:destination}|to <me>) <named_obj> | bring over <named_obj>"
  meet:
    - "(meet|meet|meet up with|meet with|join|receive|get to know|get acquainted with) <per> [<per_src>]"
  greet:
    - "(greet|welcome|salute|say (hello|hi|good morning) to|introduce yourself to|give a warm welcome to|wave at|give my regards to) <per> [<per_src>]"
  follow:
    - "<tail> <per_me>"
    - "<tail> <per_me> <to_dst>"
    - "follow <per_me> (<manner>|closely|around|everywhere|<go_dst>|until I say stop|wherever (he|she) goes) [<to_dst>]"
    - "<tail> <per> <per_src> | follow <per_me> from the {somewhere:source} <to_dst> | (stay|keep) close to <per_me>"
  guide:
    - "<lead> <per_me> <to_dst>"
    - "<lead> <per> (from the {somewhere:source}|<per_src>) <to_dst> | <lead> <per> <to_dst> from the {somewhere:source}"
    - "show <per_me> (the way|how to get) to the {somewhere:destination} | help <per_me> get to the {somewhere:destination} | (guide|escort|lead) <per_me> [{nearby:destination}]"
  tell:
    - "(tell|say|state|announce|share) {topic:what} [to <rec> [<at_dst>]]"
    - "tell <rec> [<at_dst>] {news:what} | let <rec> know {news:what} | inform <rec> (of|about) {topic:what}"
  answer:
    - "(answer|respond to|reply to|take) (a|the|his|her|their|my|one) {question:what} [(of|from|asked by) <per> [<per_src>]]"
  count:
    - "(count|tally|count up) [the|all the|the number of] (<kinds>|<crowd>) [<in_src>]"
    - "<tell_me> how many (<kinds>|<crowd>) (there are|are|are there|you see|you can find) <in_src> | <tell_me> the number of (<kinds>|<crowd>) <in_src>"
    - "<tell_me> how many (people|persons) in the {zone:source} are (wearing {clothing:person}s|{gesture:person}|{pose:person})"
  describe:
    - "<tell_me> (what is|which is|what's) the {superlative:property} ({any:object}|{category:object}|{noun:object}) [<in_src>]"
    - "(identify|name|describe|point out) the {superlative:property} ({any:object}|{category:object}) <in_src> | <tell_me> which ({any:object}|{category:object}) <in_src> is the {superlative:property}"
    - "(<tell_me>|describe|give <me>) the {attribute:property} of the {figure:person} <per_src>"
    - "(tell|report|give) the {attribute:property} of the {figure:person} <per_src> to <rec> <at_dst>"

# Whole sentences. {@task} starts a step.
sentences:
  - "{@deliver} (I need|I want|I'd like|I would like|can I have|could I get|may I have|I could use) (a|my|the|some) {item:object} [from the {somewhere:source}]"
  - "{@deliver} (I need|I want|I'd like|can I have) (my|the) {noun:object} (from the {somewhere:source}|brought <to_dst>|<hint>)"
  - "{@deliver} <named_obj> (is|are) <in_src> (bring it|get it|can you bring it|please take it) (to <me>|<to_dst>)"
  - "{@find} (where is|where's|where are|have you seen|do you know where I left|I can't find|I am looking for) (my|the) ({item:object}|{noun:object})"
  - "{@find} (where is|where's|have you seen) {called:person} | {@find} I (lost|have lost|misplaced) my {noun:object} (please|can you|could you) (find|look for) (it|them)"
  - "{@go} (you should be|you are needed|I need you|we need you|I want you) (in|at) the {somewhere:destination} | {@go} (let's|let us) (go|move|head) <to_dst>"
  - "{@go} (would you mind|how about|what about) (going|moving|heading|coming) <to_dst>"
  - "{@deliver} (would you mind|do you mind|how about) (bringing|getting|fetching|passing) <me> <named_obj> [<from_src>] | {@deliver} would you mind (taking|carrying|bringing) <obj> <to_dst>"
  - "{@grasp} (would you mind|do you mind) (picking up|grabbing|taking) <obj> [<from_src>] | {@place} (would you mind|how about) (putting|placing) <obj> <on_dst>"
  - "{@follow} (would you mind|how about) following <per_me> [<to_dst>] | {@find} (would you mind|how about) (finding|looking for) (<obj>|<per>) [<in_src>]"
  - "{@place} <named_obj> (goes|belongs|should go|needs to go) (on|in) the {spot:destination} | {@guide} ({called:person}|the {figure:person}) needs to be (taken|guided|shown) <to_dst>"
  - "{@count} how many (<kinds>|<crowd>) (are there|are|do we have|can you see|are left) <in_src>"
  - "{@describe} (what is|what's|which is) the ({superlative:property} ({any:object}|{category:object})|{attribute:property} of the {figure:person}) <in_src>"
  - "{@tell} (what is|what's) {topic:what} | {@tell} do you (know|have) {topic:what}"
  - "{@grasp} [please|can you] go [and] <pick> <named_obj> [<from_src>] | {@find} [please] go [and] (find|look for) (<named_obj>|{called:person}) [<in_src>] | {@deliver} go [and] (get|fetch|bring) <me> <named_obj> [<from_src>]"
  - "{@find} in the {zone:source} <seek> (<named_obj>|<per>) | {@grasp} from the {somewhere:source} <pick> <named_obj> | {@grasp} there is a {thing:object} <in_src> (take|grab|get) it"
  - "{@go} <move> <to_dst> {@find} to (find|look for|search for) (<named_obj>|{called:person}) | {@go} <move> <to_dst> {@grasp} to (get|take|pick up|grab) <named_obj>"
  - "{@guide} ({called:person}|a {figure:person}|my {kin:person}) is [waiting|standing] (at|in|by) the {somewhere:source} [please|can you|could you] <lead> (him|her|them) <to_dst>"
  - "{@follow} ({called:person}|a {figure:person}) is [waiting] (at|in|by) the {somewhere:source} [please] follow (him|her|them) [<to_dst>] | {@greet} there is a {figure:person} <per_src> [please] (greet|welcome|say hello to) (him|her|them)"
  - "{@meet} ({called:person}|a {figure:person}) is [waiting] (at|in|by) the {somewhere:source} [please] [go] meet (him|her|them) | {@answer} ({called:person}|the {figure:person}) <per_src> has a {question:what} [for you] [please] answer (it|them)"
  - "{@deliver} [please|could you] <carry> <obj> [over] to {called:recipient} (she's|he's|who is|she is|he is|they are|who should be) <at_dst> | {@deliver} ({called:recipient}|my {kin:recipient}) (needs|wants|would like|asked for) <named_obj> [from the {somewhere:source}]"
  - "{@grasp} there is (a|some) {thing:object} <in_src> [please] (pick it up|take it|get it) {@deliver} and (bring|give|take) {pronoun:object} to <rec> | {@find} (see|check) (if|whether) (there is (a|any|some) {thing:object}|{called:person} is) <in_src>"
  - "{@go} (once|when) you (are in|get to|reach|arrive at) the {somewhere:destination} {@find} <seek> (<named_obj>|<per>) | {@go} (wait for me|meet me|stand|stay) (in|at|by) the {somewhere:destination}"

forbidding:
  - "(stay|keep) (out of|away from|clear of|off) <the> ({somewhere}|{thing}) | steer clear of the {somewhere} | (stay|keep) away from {called} | avoid the {somewhere} | go anywhere (but|except) the {zone}"
  - "leave (<det> {thing}|{called}|me|it) (alone|be|where it is|untouched|in peace) | (hands off|keep your hands off|don't touch|do not touch|never mind|ignore|forget about) <det> {thing}"
  - "the {somewhere} is (off limits|out of bounds|forbidden|a no go area|not for you) | no (entry to|robots in) the {zone} | <det> {thing} (must not|should not|is not to) be (moved|touched|taken|brought here)"
  - "I (don't|do not|no longer) (need|want) <det> {thing} [any more] | {called} (doesn't|does not) (want|need) (to be followed|a guide|<det> {thing}) | I don't want you (in|near) the {somewhere}"

preambles:
  - "I am (thirsty|hungry|tired|cold|busy|late|going to bed|in a hurry) | I'm (thirsty|hungry|sleepy|cooking|leaving) | we have guests | it's (late|time for dinner|getting dark)"
  - "I (want|need|would like) to (read|sleep|eat|cook|watch tv|take a shower|make a call|rest|clean up) | I need (your help|a hand|a favor) | the {area} is a mess"

tails:
  - "(so|so that) I can (read|eat|see|rest|work|use it|clean the {area}|watch tv) | for a (moment|minute|while) | (before|after) (dinner|lunch|the guests arrive) | this time | again"
  - "(with|using) your (arm|camera|wheels|sensors) | (by|while) (taking|avoiding|passing|following|using|opening) the ({furniture}|short way|ramp) | without (dropping|touching|breaking) (it|anything)"
  - "and (wait|wait there|wait for me|stay there|be careful|hurry|be quick) | to (recharge|help me|save time|make room|feed the cat)"

chatter:
  - "<det> {thing} (is|was|isn't|should be|might be|fell|has been) (on|in|under|near|behind) the {somewhere}"
  - "(there is|there's|there are|there was) (a|no|some) {thing} (on|in) the {somewhere} | this is (the|my|our) ({somewhere}|{thing})"
  - "(I|we|he|she|they|{called}) (left|put|found|saw|bought|dropped|took|brought|had|ate|broke|moved) <det> {thing} [(in|on|to|from) the {somewhere}] [yesterday|this morning|earlier]"
  - "({called}|he|she|the {figure}|my {kin}) (is|was|went|came|walked|sleeps|works|is going|has gone|moved) (in|to|into|at) the {zone}"
  - "(I am|I'm|we are|I was|I'll be|I went|I'm going) (in|to|at) the {zone} | the {somewhere} (is|looks|was|seems) ({adjective}|nice|broken|huge|too far|closed)"
  - "I (like|love|hate|prefer|don't like|already have|sold|miss) <det> {thing} | (what a|such a|that's a) (nice|lovely|strange) ({thing}|{somewhere})"
  - "{called} (followed|met|greeted|guided|told|found|called|thanked|married) ({called}|me|us) [in the {zone}] | (my name is|I am|this is) {called}"
  - "(turn|switch) (on|off) the (light|tv|radio|oven|heating) | (open|close|lock|clean|wash|fix|paint|empty) the ({furniture}|{noun}) | (cook|eat|buy|sell|read|burn|cut) <det> {thing}"
  - "take (a break|it easy|your time|care|a seat|a nap|a picture) | go (figure|on|for it|to hell|to sleep|team) | come on | give me a (break|minute|second|hint) | get (lost|well soon|real) | bring it on | follow your (heart|dreams) | nice to meet you"
  - "{thing} | the {somewhere} | {called}"
  - "[can you|please|I need to|I want to|help me|I'd like to|see if you can] (find|find me|look for|search for|locate|look up|pick|choose|recommend) (a|some|the) [{quality}] {abstract} [for me|near me|online|in the {faraway}|for (my {relative}|tomorrow|the weekend)]"
  - "(I am|I'm) (looking|shopping|searching) for (a|some) ([{quality}] {abstract}|{quality} {noun} (to buy|on sale|online)) | where (can I (find|buy|get)|is the nearest|do they sell) [a] ({abstract}|{noun})"
  - "[tell me|find out|do you know|I want to know] how many [{quality}|{novel}] ({worldly}|{worldly}|{human}s) (are there|there are|exist|live|are) [(in|on|at) the ({faraway}|{faraway} of {novel})]"
  - "[tell me|find out] how many ({worldly}|{noun}s) (does|did|do|can|should) (a|the|I|{first_name}) [{noun}|{novel}|{human}] (have|need|get|hold|win|write|eat|make) | how many ({quality}|{novel}) ({worldly}|{human}s) are there"
  - "[can you|please|I need you to|I want to] (order|buy|purchase|reorder|ship|rent|sell|book|reserve) [me] (a|some|more|new|a new) {thing} [for me|online|from (the {faraway}|{novel})]"
  - "(find out|check|look up|search|see|tell me) (what|when|why|how|who|if|whether|where) (the|a|my) ({abstract}|{faraway}|{novel}) (is|costs|opens|means|works|starts|was built) [(in|near) the {faraway}]"
  - "(can|do|should) (you|I|people) (keep|put|store|take|bring|leave|freeze|use) (a|your) {noun} (on a plane|in the rain|to (a|the) {faraway}|overnight|through security) | (go|get) (on|to|back to) (a diet|vacation|the next (song|page)|settings|the {faraway}|my {abstract})"
  - "(give|get|send|show|bring up|pull up|read) me (a|the|some|my) [{quality}] ({abstract}|list of {worldly}|facts about {worldly}|information on the {faraway}|news) | (follow|track) (the|my) ({abstract}|{worldly})"
