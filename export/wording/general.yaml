# What people say around any domain's commands. Model-written, for training only.
version: 1

openers:
  - "please | please | now | just | kindly | first | quickly | okay | so | well | hey | hello | excuse me | sorry | listen | alright | yes"
  - "(can|could|would|will) you [please|kindly|just|maybe|possibly]"
  - "(can|could|would) you [please]"
  - "I (want|need|would like|would love|am asking) you to | I'd like you to | you (should|must|need to|have to|can|could|may) | you'd better | you are to"
  - "(would|will) you be so kind as to | be so kind and | do me a favor and | do you think you (could|can) | is it possible for you to | are you able to | may you"
  - "(I was wondering|I wonder|it would be (great|nice|helpful)|I'd be grateful|I would appreciate it) if you could | why don't you | don't forget to | remember to | make sure (to|you)"
  - "your (task|job|next task) is to | go ahead and | try to | it's time to | (when|if) you (have a moment|can|are free|don't mind) [please] | sorry to bother you but | hurry up and | let's"
closers:
  - "please | please | please | thanks | thank you | now | right now | for me | for me please | okay | will you | would you"
  - "if you (can|don't mind|would) | as (soon|fast|quickly) as (possible|you can) | when you (can|have time|get a chance) | immediately | right away | that would be great | thanks a lot"
  - "because (I need it|I am tired|I can't get up|it's late|we are in a hurry) | I (need it|am waiting|can't do it myself) | it's (urgent|important) | before it's too late"
joiners:
  - "and"
  - "and"
  - "and | then | and then"
  - "then | and then | after that | and after that | next | afterwards | and finally | and also | and please | and (can|could) you | then you can | once (there|you are there|that's done) | when you are done"
# "A, but first B" and "before you A, B"
earlier: "but first | but before that | after you | once you | but only after you | right after you"
later: "before you | but before you"
repairs: "no make that | no wait make that a | scratch that | I mean a | no sorry a | no | sorry | I mean | no wait | or rather | no sorry | actually | I mean the | no the | sorry the | no not that the"
hesitations: "uh | um | er | you know | like | well | hmm"
callers: "robot | robot | hey robot | okay robot | buddy | my friend | hello robot | [hey] ({novel}|Alfred|Rosie|Pepper|Walter|Martin|Jessica|Andrew|Victor)"

# Each of these stands before a command, and makes it something else.
forbidding:
  - "[please|robot|and|now|whatever you do] (don't|do not|never|don't ever|do not ever|don't you dare|don't try to)"
  - "you (must not|mustn't|should not|shouldn't|can't|cannot|may not|don't need to|don't have to|needn't|are not to|had better not|must never|should never|won't)"
  - "you are (not allowed|forbidden|not supposed|not permitted) to | (there is|there's) no need to | no need to | it is (forbidden|not allowed|not safe|a bad idea) to | I forbid you to"
  - "I (don't|do not|never|no longer) (want|need) you to | I (didn't|did not|never) (ask|tell) you to | I told you not to | I'd rather you (didn't|did not|not) | I'd prefer (you not|that you don't)"
  - "(make sure|be sure|be careful|remember|try) (not to|you don't|to not|never to) | (can|could|would) you [please] not | under no circumstances [should you] | on no account | let's not | better not | nobody asked you to"
  - "you (shall not|ought not to|really shouldn't|are never to|will not|aren't allowed to|have no permission to) | nobody (should|may|is to) | (there's|there is) no reason to | do anything but | I wouldn't"
  - "I (don't think you should|would appreciate it if you didn't|insist that you not|would ask you not to|never said to) | it (would be best not|is unsafe|is against the rules|would be wrong|isn't necessary) to | promise (not|never) to | at no time | in no case should you"
forbidding_gerund:
  - "[please] (avoid|refrain from|keep from|quit|no|no more|don't bother|forget about|hold off on|skip|don't even think about|abstain from|cease|resist)"
  - "would you mind not | there is no (point|use) [in] | you are (banned|barred|prohibited) from | I (don't|do not) want you | I'm against you | (you should|try to|be sure to) avoid"
forbidden: "is (forbidden|not allowed|prohibited|a bad idea|out of the question|unnecessary|not an option|too dangerous) | isn't (allowed|needed|safe) | would be a mistake"
contrasts: "but | and | just | instead | only | however"
gerund_openers: "after | start by | begin by | once you are done | when you have finished | upon"
narrating:
  - "(I|we|he|she|they|my (wife|brother|friend)) (will|would|used to|wanted to|had to|might|usually|always|often|forgot to|decided to|tried to|didn't|couldn't)"
  - "I'll | I am going to | I'm gonna | she is about to | he likes to | they told me to | someone should | I can"
  - "(did|why did|when did|how did) you | how (do|can|should) I | (should|shall|must) I | do people | it is (hard|easy|fun) to"

acts:
  affirm:
    - "[oh|um|well] (yes|yeah|yep|sure|absolutely|definitely|certainly|indeed|of course|right|correct|okay|uh huh|affirmative) [please|thanks|sir|robot|it is|that's right|that's it|that's what I said|go ahead|do that]"
    - "you got it [right] | that's (exactly right|the one|what I want|perfect) | that would be (great|fine) | sounds (right|great) | please do | why not | go for it | that works | good"
  negate:
    - "[oh|um|sorry] (no|nope|nah|negative) [thanks|sir|robot|no|that's wrong|that's not it|not that|not at all|that's not what I (said|meant|want)]"
    - "you (got it wrong|misheard me|misunderstood) | that's (a mistake|not what I asked for) | I didn't say that | I don't think so | (absolutely|definitely|certainly|of course) not | wait a (second|moment)"
  stop: "[please|robot|hey|no] (stop|halt|freeze|stand still|hold it|stay where you are|stop moving|stop what you are doing|enough|don't move) [now|please|immediately|at once]"
  restart: "[let's|can we|please] (start (over|again|from scratch|from the beginning)|begin again|try again|reset) | (forget|scrap|scratch|cancel) (all that|everything|what I said|the whole thing|my order) | I changed my mind"
  repeat: "[sorry] ((can|could) you (repeat|say) (that|it) [again] [please]|what was that|I didn't (hear|catch|get) (that|you)|one more time|what|once more please)"
  greet: "(hello|hi|hey|good morning|good evening|howdy) [there|robot|how are you|nice to see you]"
  thank: "(thanks|thank you|many thanks|cheers) [so much|a lot|robot|for your help|that's kind] | (well done|good job|great work|much appreciated)"
  bye: "(bye|goodbye|see you|good night|farewell) [robot|for now|later|soon|then] | that (will be|is) all [for now|thanks] | have a nice day"

# Around a value in a reply
answer_openers: "it's | I said | I think | I want | I'd like | make it | probably | maybe | let's say | just | oh | um | well | try | it should be"
correcting: "no | no | no no | nope | sorry | wrong | no I said | no I meant | I meant | I said | actually | not quite | no it's | no make that | that's wrong | wait | change that to | no I want"
agreeing: "yes but | yeah but | okay but | yes and make it | right but"
denying: "not | not | instead of | rather than | and not | I didn't say | without"
dropping: "not | remove | cancel | drop | forget | skip | leave out | I don't want | I didn't say | I didn't order | take off | without"

chatter:
  - "(I think|I guess|you know|maybe|honestly|apparently) (it's|that's|he is|this is|they are) (fine|late|raining|too loud|a robot|broken|funny|over|true)"
  - "(what|who|why|how|when) (is|was) (that|it|he|this|the game|the meeting|your favorite color) | how are you [doing] | are you (a robot|alive|listening|okay) | what can you do"
  - "(wo ist|ich möchte|bitte bring mir|geh in die|das ist) (die küche|einen kaffee|das buch|sehr gut) | (dónde está|quiero|tráeme|ve a|por favor) (la cocina|un café|el libro|una manzana)"
  - "(où est|je voudrais|apporte moi|va dans|c'est) (la cuisine|un café|le livre|très bien) | (vai in|portami|vorrei|vá para|me traz) (cucina|il libro|un caffè|o quarto|uma água)"
  - "{novel} | {novel} {novel} | {novel} {novel} {novel} {novel} | the {novel} of {novel} {novel} | {novel} {novel} to {novel} and {novel} {novel} {novel}"
  - "one | two | seven | the | and | a | you | it | so | and then | I | this one | wow | oh | hmm | something"
