# A waiter: one `order` step for each item. Copy this file and put in your own menu.
version: 1
address: [robot, waiter]
model: nlu       # the shipped model, which knows these tasks and slots with any vocabulary
wordings: cafe   # what it was trained on

lists:
  item:
    - coffee: ["cup of coffee", "(black|regular) coffee"]
    - espresso
    - latte: "(cafe|caffe) latte"
    - cappuccino
    - hot chocolate: cocoa
    - tea: cup of tea
    - orange juice: "glass of orange juice"
    - water: "(glass|bottle) of water"
    - coke: [cola, Coca-Cola, "(can|bottle) of coke"]
    - croissant
    - muffin
    - sandwich
    - cookie
    - apple
  number:
    - 1..30
    - 1: [a, an, another, one more, a single]
    - 2: ["a couple [of]", a pair of]
    - 6: half a dozen
    - 12: a dozen

slots:
  item: {ask: "What would you like?"}
  quantity: {lists: number}

rules:
  want: >-
    (can|could|may) (I|we) (have|get|order) | (I|we) [also] (want|need|would like|will have|will take) [to (order|have)]
    | (I'd|we'd) [also] like [to (order|have)] | (I'll|we'll) [also] (have|take|get) | (bring|get|give|make) (me|us)
    | let me (have|get) | bring | add | order

tasks:
  order:
    required: item
    optional: quantity
    defaults: {quantity: 1}
    sentences:
      - "[<want>] [{quantity} [more]|some|the] {item}[s]"
      - "(I|we) (want|would like) to order | (I'd|we'd) like to order"
    say: "{quantity} {item}[s] | to order"

prompts:
  request: "What would you like?"
  confirm: "You'd like {plan}, right?"
  acknowledge: "Okay, {plan}."
  and: "and"
  unlisted: "Sorry, we don't have {value}."
  resting: "I have no order right now."
  sent: "The latest order is {plan}."
  running: "I am getting {plan}."
  abilities: "I can take your order."
  values: "We have {values}."
  available: "Yes, we have {value}."
  unavailable: "Sorry, we don't have {value}."
