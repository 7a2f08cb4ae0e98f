# The coffee maker of Picovoice's speech-to-intent benchmark (Apache-2.0), whose menu this is.
version: 1

lists:
  coffeeDrink:
    [americano, cappuccino, espresso, latte, mocha, iced mocha, coffee, drip coffee, house coffee, iced coffee]
  size: [small, medium, large, "(eight|twelve|sixteen|twenty) ounce"]
  roast: "(light|medium|dark) roast"
  numberOfShots: "(single|double|triple) shot"
  milkAmount: "[a [little] bit of|some|a lot of|lots of] ([skim|whole|soy|almond] milk|cream)"
  sugarAmount: "[a [little] bit of|some|a lot of|lots of] ([brown] sugar|sweetener)"

slots:
  coffeeDrink: {ask: "Which drink would you like?"}
  milkAmount: {cue: with}
  sugarAmount: {cue: with}

rules:
  want: "brew | can I (get|have) | may I have | I want | I'd like | (get|give|make) me"
  extras: "{milkAmount} [and {sugarAmount}] | {sugarAmount} [and {milkAmount}]"

tasks:
  orderDrink:
    required: coffeeDrink
    optional: [size, roast, numberOfShots, milkAmount, sugarAmount]
    sentences:
      - "(<want> [a|an]|a|an) ([{size}];[{roast}];[{numberOfShots}]) {coffeeDrink} [with <extras>]"
    say: "a [{size}] [{roast}] [{numberOfShots}] ({coffeeDrink}|drink) [with <extras>]"

prompts:
  request: "What would you like?"
  confirm: "You'd like {plan}, right?"
  acknowledge: "Making {plan}."
  and: "and"
  unlisted: "Sorry, I don't have {value}."
