"""Whole dialogues in kitchen noise, with real recordings and a simulated user who answers truthfully."""

import argparse
from pathlib import Path

import numpy as np
from orders import DOMAIN, PARTS, load_orders
from sound import mixed

from edgedial import Ended, Plan, Say, Session, load_domain, load_ears, read_audio
from edgedial.audio import RATE

MAX_TURNS = 12
POLICIES = {"edgedial": "unsure", "always confirm": "always", "top transcript": "never"}


def is_right(steps, order):
    return [{slot: each.value for slot, each in step.slots.items()} for step in steps] == [order.slots]


def dialogue(session, order, hear, top_only, log):
    """How it ended, and the user's turns. A wrong read-back gets "no", and any other question the order again."""
    saying = "order"
    log.clear()
    for turn in range(1, MAX_TURNS + 1):
        utterance = hear(session, saying, turn)
        heard = utterance.heard
        events = session.text(heard.text) if top_only else session.respond(utterance)
        log += (f"{saying}: " + " / ".join(f"{each.text} {each.probability:.2f}" for each in heard.alternatives[:3]),)
        log += (f"  {each.text}" for each in events if isinstance(each, Say))
        if plans := [each for each in events if isinstance(each, Plan)]:
            return "right" if is_right(plans[0].steps, order) else "wrong", turn
        if Ended("gave_up") in events:
            break
        last = [each for each in events if isinstance(each, Say)][-1]
        saying = "order" if last.act != "confirm" else "yes" if is_right(last.steps, order) else "no"
    return "no plan", turn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/ and short-words/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--mixes", type=int, default=1, help="how many dialogues each order gets")
    parser.add_argument("--snr", type=int, nargs="+", default=[6, 0])
    parser.add_argument("--threads", type=int)
    parser.add_argument("--errors", action="store_true", help="list the dialogues that went wrong")
    args = parser.parse_args()
    domain, ears = load_domain(DOMAIN), load_ears(args.threads)
    orders = load_orders(args.data / "barista", args.part)
    noise = read_audio(args.data / "barista" / "noise" / "kitchen.wav")
    words = {word: sorted((args.data / "short-words" / word).iterdir()) for word in ("yes", "no")}
    print(f"{len(orders)} orders x {args.mixes}\nSNR dB  {'policy':16}  right %  wrong %  no plan %  user turns")
    for snr in args.snr:
        results = {name: [] for name in POLICIES}
        for number, order in enumerate(orders * args.mixes):
            known, log = {}, []

            def hear(session, saying, turn, snr=snr, number=number, order=order, known=known):
                """Fresh noise each turn. Policies whose dialogues are alike hear the same sound, recognized once."""
                if (key := (saying, turn, session.expectation())) not in known:
                    random = np.random.default_rng([snr, number, turn])
                    speech = order.clean if saying == "order" else read_audio(random.choice(words[saying]))
                    padded = speech if saying == "order" else np.pad(speech, RATE // 2)
                    known[key] = session.hear(mixed(padded, noise, snr, random))
                return known[key]

            for name, confirm in POLICIES.items():
                results[name].append(dialogue(Session(domain, ears, confirm), order, hear, confirm == "never", log))
                if args.errors and confirm == "unsure" and results[name][-1][0] != "right":
                    print(order.slots, *log, sep="\n  ", flush=True)
        for name, outcomes in results.items():
            endings, turns = zip(*outcomes, strict=True)
            right, wrong, none = (100 * endings.count(each) / len(endings) for each in ("right", "wrong", "no plan"))
            print(f"{snr:6}  {name:16} {right:8.1f} {wrong:8.1f} {none:10.1f} {np.mean(turns):11.2f}", flush=True)


if __name__ == "__main__":
    main()
