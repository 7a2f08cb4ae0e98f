"""Joint goal accuracy on DSTC2's live N-best lists: our belief tracker, and Barroca's rules unmodified."""

import argparse
import json
import tarfile
from collections import defaultdict
from pathlib import Path

from edgedial import Value
from edgedial.dialogue.belief import TASK, Belief, task_value
from edgedial.dialogue.evidence import evidence_of
from edgedial.understanding import DenyValue, SetSlot, UserAct

GOALS = ("area", "food", "name", "pricerange")
RESTART = 0.5


def calls(archive):
    with tarfile.open(archive) as files:
        read = {each.name: json.load(files.extractfile(each)) for each in files if each.name.endswith(".json")}
    for name in sorted(each for each in read if each.endswith("log.json")):
        yield zip(read[name]["turns"], read[name.replace("log.json", "label.json")]["turns"], strict=True)


def readings(turn):
    """Each hypothesis as its score, its acts' names, and its informed and denied pairs. Also what was asked."""
    system = turn["output"].get("dialog-acts", [])
    asked = {slot: value for act in system if act["act"] == "expl-conf" for slot, value in act["slots"]}
    topics = [
        each[1] if act["act"] == "request" else each[0]
        for act in system
        if act["act"] in ("request", "select", "expl-conf")
        for each in act["slots"]
    ]
    found = []
    for each in turn["input"]["live"]["slu-hyps"]:
        pairs = {"inform": {}, "deny": {}}
        for act in (act for act in each["slu-hyp"] if act["act"] in pairs):
            for slot, value in act["slots"]:
                # "I don't care" is about whatever was asked.
                if (slot := topics[-1] if slot == "this" and topics else slot) in GOALS:
                    pairs[act["act"]][slot] = value
        found.append((each["score"], {act["act"] for act in each["slu-hyp"]}, pairs["inform"], pairs["deny"]))
    return found, asked


class Ours:
    def __init__(self):
        self.belief = Belief((0,), {(0, TASK): {task_value("search"): 1}})

    def goal(self, found, asked):
        acts = []
        for score, names, informed, denied in found:
            # Only some slots are asked about here, so a yes or no is an edit of those.
            denied = (asked if "negate" in names and not informed else {}) | denied
            informed = (asked if "affirm" in names else {}) | informed
            edits = [DenyValue(0, slot, Value(each, slot)) for slot, each in denied.items() if slot not in informed]
            edits += [SetSlot(0, slot, Value(each, slot)) for slot, each in informed.items()]
            acts.append(UserAct("inform", score, tuple(edits)))
        self.belief = self.belief.updated(evidence_of(acts, self.belief, {}, None))
        step = self.belief.likeliest_step(0, lambda step: [[slot] for slot in GOALS if slot not in step.slots])[0]
        return {slot: each.value for slot, each in step.slots.items()}


class Barroca:
    def __init__(self):
        self.belief = defaultdict(float)

    def goal(self, found, asked):
        informed, chances = defaultdict(float), defaultdict(float)
        for score, names, pairs, _ in found:
            for pair in pairs.items():
                informed[pair] += score
            for name in names:
                chances[name] += score
        if chances["restart"] >= RESTART:
            self.belief.clear()
        for pair, chance in informed.items():
            self.belief[pair] = 1 - (1 - self.belief[pair]) * (1 - chance)
        for pair in asked.items():
            self.belief[pair] = (1 - (1 - self.belief[pair]) * (1 - chances["affirm"])) * (1 - chances["negate"])
        ranked = sorted(self.belief.items(), key=lambda pair: pair[1])
        return {slot: value for (slot, value), belief in ranked if belief > 0.5}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="a tar file with each call's log.json and label.json")
    archive = parser.parse_args().archive
    for kind in Ours, Barroca:
        outcomes = []
        for call in calls(archive):
            tracker = kind()
            goals = ((tracker.goal(*readings(turn)), label["goal-labels"]) for turn, label in call)
            outcomes += (ours == theirs for ours, theirs in goals if ours or theirs)
        print(f"{kind.__name__:8} {100 * sum(outcomes) / len(outcomes):.1f}% of {len(outcomes)} turns")


if __name__ == "__main__":
    main()
