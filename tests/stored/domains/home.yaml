# A household robot. The rooms, places, things and names are samples: copy this file and put in your own.
version: 1
address: robot
model: nlu       # the shipped model, which knows these tasks and slots with any vocabulary
wordings: home   # what it was trained on

lists:
  room: [kitchen, bedroom, bathroom, office, dining room, garage, living room: lounge, hallway: [hall, corridor]]
  location:
    - "[kitchen|dining|coffee|side] table"
    - sofa: couch
    - refrigerator: fridge
    - trash bin: [trash can, bin]
    - "bed | desk | shelf | bookshelf | cabinet | counter | chair | sink | dishwasher | door | entrance | exit"
  item:
    - coke: [cola, Coca-Cola]
    - remote control: remote
    - "water | milk | coffee | tea | orange juice | beer | apple | banana | orange | bread | cereal | cookie"
    - "cup | mug | bottle | bowl | plate | spoon | fork | knife | sponge | towel | book | phone | keys | bag"
  category: [drink, fruit, snack, food, dish, toy, cleaning supply]
  name: [Ana, Alex, Charlie, David, Emma, James, John, Laura, Maria, Michael, Paul, Peter, Robin, Sarah]
  operator:
    - me: us
  any:
    - object: [thing, item]
  anyone:
    - person: [someone, somebody]
  gesture:
    - waving
    - raising their left arm: "raising (his|her|their) left (arm|hand)"
    - raising their right arm: "raising (his|her|their) right (arm|hand)"
    - pointing to the left: pointing left
    - pointing to the right: pointing right
  pose: [sitting, standing, lying]
  clothing: "(black|white|gray|red|orange|yellow|green|blue) (shirt|t shirt|blouse|sweater|jacket|coat)"
  topic:
    - the time: what time it is
    - something about yourself: about yourself
    - "the day of the (week|month)"
    - "what day is (today|tomorrow)"
    - your teams name: your team's name
    - your teams country: your team's country
    - your teams affiliation: your team's affiliation
  question: [question, quiz]
  superlative: [biggest, largest, smallest, heaviest, lightest, thinnest]
  attribute: [name, pose, gesture]

slots:
  destination: {lists: [room, location], open: true, cue: "to|into|onto|on|in", ask: "Where to?"}
  source: {lists: [room, location], open: true, cue: "from|in|on|at", ask: "Where should I look?"}
  object: {lists: [item, category, any], open: true, pronouns: [it, them], ask: "Which object?"}
  person:
    lists: [name, operator, gesture, pose, clothing, anyone]
    open: true
    pronouns: [him, her, them]
    padding: [person, persons, people, who, whos, that, is, are, wearing, dressed, in, with, a, an, the]
    ask: "Who?"
  recipient:
    lists: [name, operator, gesture, pose, clothing, anyone]
    open: true
    pronouns: [him, her, them]
    padding: [person, who, whos, that, is, wearing, dressed, in, with, a, an, the]
    cue: "to|for"
    ask: "Who should get it, or where should it go?"
  what: {lists: [topic, question], ask: "What should I say?"}
  property: {lists: [superlative, attribute], ask: "What do you want to know?"}

rules:
  a: "a | an | the | some | my | your | that | this"
  thing: "<a> {object} | {item:object} | {pronoun:object}"
  who: >-
    {person} | (a|the) ({gesture:person}|{pose:person}) person
    | (a|the) person ([who is] ({gesture:person}|{pose:person}) | (wearing|in) [a|an] {clothing:person})
    | (a|the) {anyone:person}
  whom: >-
    {recipient} | the ({gesture:recipient}|{pose:recipient}) person
    | the person ([who is] ({gesture:recipient}|{pose:recipient}) | (wearing|in) [a|an] {clothing:recipient})
  at: "(in|at|on|near|by) [the|my] {source}"
  from: "(from|off|in|on|at) [the|my] {source}"
  to: "(to|into) [the|my] {destination}"
  people: "people | persons"
  # Only for `say`
  say_thing: "{pronoun:object} | a {category:object} | the {object}"
  say_who: >-
    {pronoun:person} | the {pose:person} person | the person {gesture:person}
    | the person wearing a {clothing:person} | the {anyone:person} | {person}
  say_whom: >-
    {pronoun:recipient} | the {pose:recipient} person | the person {gesture:recipient}
    | the person wearing a {clothing:recipient} | {recipient}
  say_at: "in the {room:source} | at the {source}"

tasks:
  go:
    required: destination
    sentences: "(go|move|navigate|drive|head|come|walk|return) [back|over] <to> | enter the {destination}"
    say: "go (to the {destination}|somewhere)"
  find:
    required: object | person
    optional: source
    sentences: "(find|locate|look for|search for) (<thing>|<who>) [<at>]"
    say: "find (<say_thing>|<say_who>|something) [<say_at>]"
  grasp:
    required: object
    optional: source
    sentences: "((grasp|grab|take|get|fetch|pick up) <thing> | pick <thing> up) [<from>]"
    say: "pick up (<say_thing>|something) [from the {source}]"
  place:
    required: [object, destination]
    optional: source
    sentences: "(put|place|set|leave) <thing> [from the {source}] [down] [(on|onto|in|into) [the|my] {destination}]"
    say: "put (<say_thing>|something) [from the {source}] (in the {room:destination}|on the {destination}|down)"
  deliver:
    required: [object, recipient | destination]
    optional: source
    sentences:
      - "(bring|give|get|fetch|hand|pass) ({operator:recipient}|{name:recipient}|{pronoun:recipient}) [<a>] {object} [<from>]"
      - "(bring|give|deliver|take|carry|hand) <thing> [from the {source}] (to <whom> [(in|at) the {destination}] | to (the|my) {destination})"
      - "(bring|deliver) <thing> [<from>]"
    say: "bring (<say_thing>|something) [from the {source}] (to <say_whom> [(in the {room:destination}|at the {destination})] | [to the {destination}])"
  meet:
    required: person
    optional: source
    sentences: "meet <who> [<at>]"
    say: "meet (<say_who>|someone) [<say_at>]"
  greet:
    required: person
    optional: source
    sentences: "(greet|welcome|salute|say (hello|hi) to|introduce yourself to) <who> [<at>]"
    say: "greet (<say_who>|someone) [<say_at>]"
  follow:
    required: person
    optional: [source, destination]
    sentences: "follow <who> [(from|in|at) the {source}] [<to>]"
    say: "follow (<say_who>|someone) [from the {source}] [to the {destination}]"
  guide:
    required: [person, destination]
    optional: source
    sentences:
      - "(guide|escort|lead|accompany|take) <who> [(from|in|at) the {source}] <to>"
      - "(guide|escort|lead|accompany) <who>"
    say: "guide (<say_who>|someone) [from the {source}] [to the {destination}]"
  tell:
    required: what
    optional: [recipient, destination]
    implied: recipient
    sentences:
      - "(tell|say) {topic:what} [to <whom> [(in|at) the {destination}]]"
      - "tell <whom> {topic:what}"
    say: "tell [<say_whom>] [(in the {room:destination}|at the {destination})] ({what}|something)"
  answer:
    required: what
    optional: [person, source]
    implied: person
    sentences: "answer (a|the|my|his|her|their) {question:what} [(of|from) <who> [<at>]]"
    say: "answer a ({what}|question) [from <say_who>] [<say_at>]"
  count:
    required: [object | person, source]
    optional: recipient
    sentences:
      - "([tell {operator:recipient}] how many|count [the]) {object}[s] [there are|are there|are] [<at>]"
      - "([tell {operator:recipient}] how many|count [the]) ({anyone:person}s | ({gesture:person}|{pose:person}) <people> | <people> {gesture:person}) [there are|are there|are] [<at>]"
      - "[tell {operator:recipient}] how many <people> <at> are wearing {clothing:person}s"
    say: >-
      (tell <say_whom> the number of|count the)
      ({object}s | {anyone:person}s | people wearing {clothing:person}s | people {person} | things) [<say_at>]
  describe:
    required: [property, object | person]
    optional: [source, recipient, destination]
    sentences:
      - "[tell {operator:recipient}] (what is|what's|which is) the {superlative:property} {object} [<at>]"
      - "tell [{operator:recipient}] the {attribute:property} of <who> [<at>]"
      - "tell the {attribute:property} of <who> <at> to (<whom>|the {anyone:recipient}) (in|at) the {destination}"
    say: >-
      tell [<say_whom>] [at the {destination}]
      (which is the {superlative:property} ({object}|one) | the {property} of (<say_who>|<say_thing>|someone) | about it)
      [<say_at>]
