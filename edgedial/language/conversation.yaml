# What people say around a command, in any domain. A domain adds to `acts` and replaces `prompts`.
version: 1

acts:
  affirm:
    - "yes | yeah | yep | yup | sure | okay | all right | alright | correct | exactly | of course | go ahead"
    - "(that's|that is) (right|correct|it|fine) | sounds good | perfect | do it | do that | I do | confirm"
  negate:
    - "no | nope | nah | wrong | incorrect | wait | hold on | hang on | no way | not (that|really|quite|at all)"
    - "neither [one|of them] | nothing"
    - "(that's|that is) (wrong|not right|not correct|not it)"
  forbid: "don't | do not | never | I (don't|do not) | you (must not|mustn't|should not|shouldn't)"
  restart: "start (over|again) | restart | cancel [that|it|everything] | never mind | nevermind | forget (it|that)"
  repeat: "repeat [that] | say (that|it) again | say again | what did you say | pardon [me] | come again"
  stop: "stop [it|that|moving|there|right there] | halt | abort"
  greet: "hello [there] | hi [there] | good (morning|afternoon|evening)"
  thank: "thanks [a lot] | thank you [very much|so much]"
  bye: "bye | goodbye | good bye | see you [later] | that's all | that is all"

openers:
  - "hey | oh | well | so | now | just | actually | sorry | excuse me | please | uh | um | but"
  - "(can|could|would|will) you | I (want|need|would like) you to | I'd like you to"
closers: "please | now | right now | for me | instead | too | as well | thanks | thank you"
joiners: "and [then|also] | then | also | plus | [and] after that"
corrections: "I said | I meant | I mean | make (that|it) | change (that|it) to | it should be | rather | only"
denials: "not | instead of | rather than | without | I (didn't|did not) say | replace | swap | change"
replacing: "with | for | to | by | but"   # "swap the coke for a tea"
removals: "remove | cancel | drop | skip | forget [about] | leave out | take off | I (don't|do not) (want|need)"
choices: ["[the] (first|former) [one]", "[the] (second|latter|last) [one]"]
# What stands before the answer to a question of the robot's program
answering: >-
  it's | it is | that's | that would be | my name is | my name's | I'm [called] | I am [called] | this is | call me
  | I (like|love|prefer|want|would like|will have|think|said) | I'd like | I'll (have|take) | can I (have|get) | maybe
articles: [a, an, the, some, my]

prompts:
  request: "What can I do for you?"
  ask: "Which {slot}?"
  select: "Did you say {first} or {second}?"
  confirm: "Should I {plan}?"
  acknowledge: "Okay, I will {plan}."
  and: "and then"
  check: "Did you say {plan}?"
  yes_or_no: "Please say yes or no."
  misheard: "Sorry, I didn't understand."
  too_long: "Sorry, that was too long for me."
  unlisted: "Sorry, I don't know {value}."
  declined: "Okay."
  restart: "Okay, let's start over."
  give_up: "Sorry, I can't work that out. Let's start over."
  stop: "Stopping."
  greet: "Hello."
  thank: "You're welcome."
  bye: "Goodbye."
