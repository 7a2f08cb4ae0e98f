# A user's own domain, with wordings for training.
version: 1
address: robot
wordings: ../wordings.yaml

lists:
  supply:
    - towel
    - pillow: [cushion]
  room: 1..40
  number:
    - 1..9
    - 1: [a, an]

slots:
  count: {lists: number}
  room: {cue: "to [room]|room", ask: "Which room?"}

rules:
  bring: "bring | take | deliver"

tasks:
  deliver:
    required: [supply, room]
    optional: count
    defaults: {count: 1}
    sentences:
      - "<bring> [{count}] {supply}[s] [to room {room}]"
    say: "bring {count} ({supply}[s]|things) [to room {room}]"
