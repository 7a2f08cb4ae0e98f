# How people might word an order. Model-written, for training only. docs/training.md gives the format.
version: 1

values:
  fare: >-
    americano|mocha|macchiato|flat white|cortado|iced coffee|green tea|black tea|mint tea|iced tea|chai|smoothie|milkshake|lemonade
    |apple juice|tomato juice|soda|ginger ale|tonic|sparkling water|beer|cider|red wine|white wine|milk|bagel|donut|brownie|scone
    |cupcake|cheesecake|carrot cake|apple pie|waffle|pancake|toast|omelette|burger|hot dog|pizza|salad|soup|wrap|taco|burrito
    |pretzel|yogurt|banana|pastry|tart|biscuit|fries|ice cream|panini|quiche|roll|steak|dumpling|curry
  style: large|small|medium|iced|hot|decaf|double|vegan|fresh|chocolate|vanilla|cheese|ham|blueberry|diet|strong|chicken
  dish:
    - "{item}"
    - "{item}"
    - "{item}"
    - "{fare}"
    - "{fare} | {novel}"
    - "{style} ({item}|{fare}) | ({item}|{fare}) (with|without) (milk|sugar|ice|lemon|cream|cheese) | (cup|glass|slice|bowl|piece) of {fare}"
  single: "a | a | a | an | one | one | another | one more"
  several: "two | two | two | three | three | four | five | six | a couple of | {number}"

unlisted:
  item: "{dish}"

rules:
  line: >-
    {single:quantity} {dish:item} | {single:quantity} {dish:item} | {several:quantity} {dish:item}s | {several:quantity} {dish:item}s
    | (some|the|your) {dish:item} | {dish:item} | {several:quantity} (more|of the|of your|orders of|of those) {dish:item}s
  for: "for (me|my friend|my wife|him|her|us|the table|the kids) | to go | to start | for here | on the side | for dessert"
  one: "<line> | <line> | <line> | <line> | <line> <for>"
  link: "and | and | and | and also | plus | and then | as well as | along with | oh and | and maybe | and for (her|him|my friend) | and (he|she) (will have|wants|would like) | and (I'll|we'll) (also have|take)"
  next: "{@order} <link> <one>"
  lines: "<one> | <one> | <one> <next> | <one> <next> | <one> {@order} ({single:quantity} {dish:item}|{several:quantity} {dish:item}s) <next> | <one> <next> <next>"
  wish: >-
    (can|could|may|might) (I|we) [please|just|possibly|also] (have|get|order|grab|try) | (I|we) (want|need|would like|would love|fancy|could use|will have|will take|will go with)
    | (I'd|we'd) (like|love) [to (order|have|get|try)] | (I'll|we'll) [just] (have|take|get|go for|try|do) | I think I'll (have|take|go with) | let me (have|get|try)
    | (I'm|we're) (having|going to have|gonna have|in the mood for|dying for) | I feel like [having] | how about | (is it possible|would it be possible) to (get|have)
    | (my friend|she|he|my son) (wants|would like|will have) | it'll be | for me | just | put me down for | I was hoping for | do you think I could get | would you mind bringing (me|us)
  serve: "(bring|get|give|make|fetch|serve|pour|grab|fix) (me|us) | bring | add | order | bring over | send over"

tasks:
  order: "<serve> <one>"

sentences:
  - "{@order} <wish> <lines>"
  - "{@order} <wish> <lines>"
  - "{@order} <wish> <lines>"
  - "{@order} [could you|can you|would you|please] <serve> <lines>"
  - "{@order} ({single:quantity} {dish:item}|{several:quantity} {dish:item}s) [<next>] (please|would be (great|nice|lovely)|for me|sounds good|will do|if you have any)"
  - "{@order} ({single:quantity}|{several:quantity}) {item:item}[s] <next> | {@order} (I am|we are|we're) ready to order | {@order} can (I|we) order"

preambles:
  - "I'm (thirsty|starving|hungry|in a hurry) | let me (see|think) | we are ready | it's cold outside | good evening | that looks good"

chatter:
  - "(the|this|my|that|your) {dish} (is|was|looks|tastes|smells) (good|cold|great|awful|too sweet|delicious|expensive)"
  - "(I|we|he|she|they) (had|ordered|ate|drank|spilled|made|finished|already have|already ordered|paid for|dropped) ({single} {dish}|{several} {dish}s) [yesterday|earlier|this morning]"
  - "I (like|love|hate|never drink|can't eat|am allergic to|gave up) {dish}[s] | how much (is|are|does it cost for) (a|the) {dish} | (what is|what's) in the {dish} | is the {dish} (good|fresh|vegan|hot)"
  - "(can|could) (I|we) (have|get|see) the (bill|check|menu|wifi password) | where is the (toilet|restroom|exit) | a table for {several} | (one|just a|give me a|I need a) (moment|minute|second) | can I pay by card"
  - "do you (have|sell|serve|make) [any] {dish}[s] [today|here] | (are there|is there) any {dish}[s] [left] | what (kind of|sort of) {dish}[s] do you have | (where is|what happened to|I'm still waiting for) my {dish}"
  - "how many ({dish}s|spoons|cups|grams|calories) (are there|are|is|go) (in|into) (a|one|{several}) ({dish}|liter|pound) | (add|multiply|what is) {several} (and|plus|by|times) {several}"

forbidding:
  - "(I|we) (don't|do not|no longer|didn't|wouldn't) (want|need|order|like) (a|any|the|more) {dish}[s] | no [more] {dish}[s] for (me|us) [thanks]"
  - "(I'll|we'll) (pass on|skip) the {dish} | (hold|forget about) the {dish} | anything (but|except) {dish} | I (can't|shouldn't|won't) have (a|any) {dish} | I don't want a {dish} I want a {dish}"
