# What people say around a command, in any domain. A domain adds to `acts` and replaces `prompts`.
version: 1

acts:
  affirm:
    - "yes | yeah | yep | yup | sure [thing] | okay | all right | alright | correct | exactly | of course"
    - "(that's|that is) (right|correct|it|fine|okay|all right) | sounds good | perfect | do it | do that | I do | confirm"
    - "absolutely | definitely | certainly | please do | why not | (no|not a) problem | no worries | by all means | spot on"
    - "(that's|that is|that'd be|that would be|it's) (great|good|perfect|lovely) | I'm sure | I am sure"
  negate:
    - "no | nope | nah | wrong | incorrect | no way | not (that [one]|this one|really|quite|at all|now|yet)"
    - "neither [one|of them] | nothing"
    - "(that's|that is) (wrong|not right|not correct|not it)"
  forbid: "don't | do not | never | I (don't|do not) | you (must not|mustn't|should not|shouldn't)"
  stop: "[I said] stop [it|that|moving|there|right there|everything|immediately] | halt | abort"
  cancel:
    - "[I (want|need|would like) to | I'd like to | let's] cancel [that|this|it|everything|all]"
    - "(cancel|scrap|drop|forget) (the|that|this|my|our|your) [last|whole] (order|task|plan|command|request|job)"
    - "call (it|that) off"
  restart:
    - "start (over|again) | restart | never mind [that] | nevermind | (forget [about]|scratch|scrap|disregard) (it|that)"
    - "(I|I've|I have) changed my mind | leave it | (don't|do not) bother"
  wait:
    - "(wait|hold on|hang on|pause) [[for] (a|one) (moment|minute|second|sec|bit)] | hold (it|up) | whoa"
    - "(just a|one|give me a) (moment|minute|second|sec)"
  resume:
    - "[you (can|may)] (carry on|continue|resume|go on|go ahead|proceed) [with (it|that|the task|the order)]"
    - "keep going | (carry on|continue|pick up) where you left off | try [it|that] again"
  aside:
    - "[there's|there is|I'm in|we're in] no (hurry|rush) | take your time | whenever you (can|like|are ready) | let me (think|see)"
    - "(no need to|don't|do not|you (don't|do not) (have|need) to) (hurry|rush|worry)"
    - "([there's|there is] no (need|reason) to|you (don't|do not) (have|need) to) (stop|wait)"
  enough:
    - "(that's|that is|that'll be|that will be|that would be) (all|everything) | (nothing|no) (else|more|further)"
    - "(I'm|I am|we're|we are) (good|fine|all set)"
  repeat: "repeat [that] | say (that|it) again | say again | what did you say | pardon [me] | come again"
  status:
    - "[tell me] what (are you|you are|you're) (doing|up to|working on|busy with) | where are you going | are you busy"
    - "(what's|what is) (your [current] (task|job|plan|status)|left [to do]|my order|our order) | what did (I|we) order"
  abilities:
    - "[tell me] what [else|things|tasks|kind of things] (can you|you can|are you able to) (do|help [me] with)"
    - "what do you do | what can I (ask [you]|say|order) | what are your (skills|abilities|capabilities) | how can you help [me]"
    - "what [else] (do you (have|sell|serve|offer)|have you got) | (what's|what is) (on the menu|available)"
  availability: "do you [still] (have|sell|serve|do|make) | have you [still] got | [you] got any | (is|are) there [still]"
  greet: "hello [there] | hi [there] | good (morning|afternoon|evening)"
  thank: "thanks [a lot] | thank you [very much|so much]"
  bye: "bye | goodbye | good bye | see you [later]"

openers:
  - "hey | oh | well | so | now | just | actually | sorry | oops | excuse me | please | uh | um | but"
  - "(can|could|would|will) you | I (want|need|would like) you to | I'd like you to"
closers: "please | actually | now | right now | for me | instead | too | as well | thanks | thank you"
joiners: "and [then|also] | then | also | plus | [and] after that"
corrections: >-
  I said | I meant | I mean | make (that|it|them) | change (that|it) to | it should be | rather | only | just
  | (I|we) (only|just) (need|want|wanted)
denials: "not | instead of | rather than | without | I (didn't|did not) say | replace | swap | change"
replacing: "with | for | to | by | but"   # "swap the coke for a tea"
removals: >-
  everything (but|except) | hold | lose | scrap | scratch
  | remove | cancel | drop | skip | forget [about] | leave out | take off | I (don't|do not) (want|need)
choices: ["[the] (first|former) [one]", "[the] (second|latter|last) [one]"]
# What stands before the answer to a question of the robot's program
answering: >-
  it's | it is | that's | that would be | my name is | my name's | I'm [called] | I am [called] | this is | call me
  | I (like|love|prefer|want|would like|will have|think|said) | I'd like | I'll (have|take) | can I (have|get) | maybe
articles: [a, an, the, some, my]
# What may come with a yes and leave it plain. Any other word, unless it was in the question, is a reservation.
assent:
  - "please | oh | ah | well | so | now | right [now|away] | for (me|us) | then | just | really | very | quite | indeed"
  - "good | great | fine | lovely | nice | wonderful | excellent | brilliant | awesome | cool | true | definitely"
  - "it | that | this | the | [that's|that is] (the|that|this) one | sir | madam | cheers | and thanks | and thank you | go for it"
  - "(that's|it's|that'd be|that'll be) | (that|it) (is|was|would be|will be|sounds|works|will do) | sounds | works"
  - "[that's|that is] [exactly] what (I|we) (said|want|wanted|meant|need|asked for|ordered)"
  - "you (should|can|may|got it|are right|heard right) | you're right | let's do (it|that) | do [so] | if you (would|could)"
  - "(I|we) (am|are|have|did|will|would|can|agree|know|think so|guess [so]|suppose [so]) | (I'd|I would) (like|love) (that|it|to)"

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
  reservation: "Sorry, I can't help with \"{words}\"."
  refused: "Sorry, I can't do that right now."
  declined: "Okay."
  restart: "Okay, let's start over."
  give_up: "Sorry, I can't work that out. Let's start over."
  stop: "Stopping."
  cancelled: "Okay, that is cancelled."
  nothing_to_resume: "There is nothing to carry on with."
  resting: "I have no task right now."
  sent: "My latest task is: {plan}."
  running: "I am working on this: {plan}."
  paused: "I am waiting. What is left is: {plan}."
  failed: "I could not finish this: {plan}."
  abilities: "Here is what I can do: {tasks}."
  more: "more"
  values: "My list has {values}."
  available: "Yes, I have {value} on my list."
  unavailable: "Sorry, I don't have {value} on my list."
  greet: "Hello."
  thank: "You're welcome."
  bye: "Goodbye."
