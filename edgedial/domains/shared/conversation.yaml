# What people say around a command, in any domain. A domain adds to `acts` and replaces `prompts`.
version: 1

acts:
  affirm:
    - "yes | yeah | yep | yup | sure | okay | all right | alright | correct | exactly | of course | go ahead"
    - "(that's|that is) (right|correct|it|fine) | sounds good | perfect | do it | do that | I do | confirm"
  negate:
    - "no | nope | nah | wrong | incorrect | wait | hold on | hang on | no way | not (that|really|quite|at all)"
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
corrections: "I said | I meant | I mean | make (that|it) | change (that|it) to"
denials: "not | instead of | without | remove | cancel"
articles: [a, an, the, some, my]

prompts:
  request: "What can I do for you?"
  ask: "Which {slot}?"
  confirm: "Should I {plan}?"
  acknowledge: "Okay, I will {plan}."
  and: "and then"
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
