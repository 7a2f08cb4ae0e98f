"""Tracks MultiWOZ 2.1 dialogues through the runtime, each turn from the tracker's own earlier state."""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from edgedial import Session, load_ears, load_tracker
from edgedial.dialogue.belief import Belief
from edgedial.dialogue.draft import likeliest_plan
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.events import Transcript
from edgedial.understanding import Context
from export.copyt5.swapping import swapped
from export.multiwoz import Normalizer, concierge_with_venues, load_dialogues
from export.transcripts import with_spoken_times

SLOTS = 30
# None of these is in the training wordings or in MultiWOZ's databases.
_NAMES = """
    abernathy alderney balmoral beaumont brannigan calloway carmichael dunmore ellsworth fairbanks galloway hawthorne
    inverness juniper kingfisher larkspur marigold montague nightingale okonkwo pemberton quayside ravenna sycamore
    tamarind underwood vermilion wakefield yokohama zanzibar
"""
NAMES = _NAMES.split()
KINDS = {
    "hotel": ["inn", "lodge", ""],
    "restaurant": ["diner", "brasserie", ""],
    "attraction": ["gallery", "arena", ""],
}
FOODS = ["burmese", "filipino", "georgian", "icelandic", "ramen", "senegalese", "tibetan", "uzbek"]


def tracked(systems, users, understander, domain):
    """The state after each turn. Each of `users` is a list of transcripts."""
    belief, plan, said = Belief(), {}, ()
    for system, transcripts in zip(systems, users, strict=True):
        said = (*said, system)[-tuning.remembered_utterances :]
        turn = Turn.of(transcripts, understander, Context(plan, said=said), domain)
        belief = belief.updated(evidence_of(turn.acts, belief, {}, None))
        plan, said = likeliest_plan(belief, domain)[0], (*said, turn.text)
        yield {(step.task, slot): str(each.value) for step in plan.values() for slot, each in step.slots.items()}


def heard(dialogues, domain, cache):
    """Synthetic speech in voices that training never used, through our recognizer. `cache` keeps the results."""
    from export.voices import TEST_VOICES, spoken

    known = dict(map(json.loads, cache.read_text().splitlines())) if cache.exists() else {}
    session = Session(domain, load_ears(), tracker=load_tracker(domain, "templates"))
    with cache.open("a") as file:
        for number, turns in enumerate(tqdm(dialogues, "Listening", mininterval=10)):
            for at, turn in enumerate(turns):
                if (key := f"{number} {at} {turn.user}") not in known:
                    session.end("expired")
                    text = with_spoken_times(turn.user, Random(key))
                    first = session.recording(spoken(text, TEST_VOICES[number % len(TEST_VOICES)]))[0]
                    known[key] = [[each.text, each.probability] for each in first.alternatives]
                    print(json.dumps([key, known[key]]), file=file, flush=True)
            yield [[Transcript(*pair) for pair in known[f"{number} {at} {each.user}"]] for at, each in enumerate(turns)]


def unseen_name(random, place):
    if place[1] == "food":
        return (random.choice(FOODS),)
    return tuple(filter(None, [*random.sample(NAMES, random.randint(1, 2)), random.choice(KINDS.get(place[0], [""]))]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds tsv/ and db/")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--dialogues", type=int, default=1000, help="the first so many")
    parser.add_argument("--model", help="a bundle, in place of the shipped one")
    parser.add_argument("--threads", type=int)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--swapped", action="store_true", help="with unseen names, foods, times and days")
    kind.add_argument("--spoken", type=Path, metavar="CACHE")
    args = parser.parse_args()

    domain = concierge_with_venues(args.data)
    normalizer, understander = Normalizer(domain), load_tracker(domain, "copyt5", args.model, args.threads)(domain)
    dialogues, random = load_dialogues(args.data, args.split)[: args.dialogues], Random(0)
    speech = args.spoken and iter(list(heard(dialogues, domain, args.spoken)))
    wrong, raw, slots = [], [], 0
    for turns in tqdm(dialogues, "Tracking", disable=None):
        gold = normalizer.exchanges(turns)
        systems, texts = [each.system for each in turns], [each.user for each in turns]
        if args.swapped:
            gold = swapped(gold, lambda place: unseen_name(random, place), normalizer.venues, random)
            systems, texts = ([" ".join(each[side]) for each in gold] for side in (0, 1))
        users = next(speech) if speech else [[Transcript(text, 1)] for text in texts]
        for turn, right, state in zip(turns, gold, tracked(systems, users, understander, domain), strict=True):
            ours = normalizer.state(state)
            wrong.append(
                sum("".join(ours.get(at, "")) != "".join(right.state.get(at, "")) for at in ours | right.state)
            )
            raw.append({place: value.lower() for place, value in state.items()} == turn.state)
            slots += len(right.state)
    figures = {
        "turns": len(wrong),
        "joint goal accuracy": 100 * np.mean(np.equal(wrong, 0)),
        "slot error rate": 100 * sum(wrong) / slots,
        "slot accuracy": 100 - 100 * np.mean(wrong) / SLOTS,
    } | ({} if args.swapped else {"joint goal accuracy, raw": 100 * np.mean(raw)})
    print(json.dumps({name: round(float(value), 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
