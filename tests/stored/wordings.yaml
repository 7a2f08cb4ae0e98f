# Every key, for domains/hotel.yaml. Model-written.
version: 1
values:
  extra: ["blanket | bathrobe", "{novel}"]
unlisted:
  supply: ["{extra}"]
rules:
  send: "drop off | send up | run"
tasks:
  deliver: ["<send> [{count}] {supply}[s] (at|to) [room] {room}"]
sentences:
  - "{@deliver} room {room} (needs|is asking for) [{count}] {extra:supply}[s]"
  - "{@deliver} the guest in {room=12} has run out of {supply=towels}"
preambles: ["reception just called"]
tails: ["before they check in"]
forbidding: ["no more {supply}s for room {room}"]
chatter: ["the {supply}s in room {room} (are|were) (fine|changed already)"]
