"""Commands from RoboCup@Home's official generator, typed and spoken, in arenas that training never saw."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from command import Result, goes_unconfirmed, parse_clips, parse_lines
from sound import in_room, mixed

from edgedial import load_domain, load_tracker, read_audio
from edgedial.audio import Samples
from edgedial.understanding import Context
from export.voices import TEST_VOICES, spoken

SNR = 12
Steps = list[tuple[str, dict[str, str]]]


def meaning(steps: list[Result]) -> Steps:
    return [
        (step["task"], {slot: str(each["value"]).lower() for slot, each in step["slots"].items()}) for step in steps
    ]


def f1(found: list[Counter], wanted: list[Counter]) -> float:
    shared = sum((ours & theirs).total() for ours, theirs in zip(found, wanted, strict=True))
    return 200 * shared / sum(each.total() for each in found + wanted)


def report(name: str, results: list[Result], commands: list[Result], show_errors: bool) -> None:
    found, wanted = ([meaning(each["steps"]) for each in some] for some in (results, commands))
    right = np.array([ours == theirs for ours, theirs in zip(found, wanted, strict=True)])
    acted = np.array([goes_unconfirmed(each) for each in results])
    intents = ([Counter(task for task, _ in steps) for steps in some] for some in (found, wanted))
    slots = (
        [Counter(pair for _, each in steps for pair in each.items()) for steps in some] for some in (found, wanted)
    )
    shares = (100 * each.mean() for each in (right, acted, acted & ~right))
    print(
        f"{name:28}{len(right):6}" + "".join(f"{each:12.1f}" for each in (*shares, f1(*intents), f1(*slots))),
        flush=True,
    )
    for index in np.flatnonzero(~right) if show_errors else ():
        print(
            f"  {commands[index]['text']}\n    {results[index]['text']} {results[index]['confidence']} {found[index]}"
        )


def model_alone(texts: list[str], arena: Path, tracker: str) -> list[Result]:
    """Without the templates, which otherwise answer first."""
    domain = load_domain("home", arena)
    understander = load_tracker(domain, tracker)(domain)
    results = []
    for text in texts:
        best = max(understander.by_model(text, Context()), key=lambda each: each.probability, default=None)
        steps = [edit.step.to_json() for edit in best.edits] if best else []
        results.append({"text": text, "steps": steps, "confidence": best.probability if best else 0})
    return results


def arenas(data: Path) -> Iterator[tuple[Path, list[Result]]]:
    for path in sorted((data / "gpsr").glob("*.jsonl")):
        yield path.with_suffix(""), [json.loads(line) for line in path.read_text().splitlines()]


def spoken_clips(commands: list[Result], data: Path) -> Iterator[Samples]:
    noise = np.tile(read_audio(data / "noise" / "coffee-shop.ogg"), 2)
    echo, random = read_audio(data / "rooms" / "DomesticLivingRoom.wav"), np.random.default_rng(0)
    for command, voice in zip(commands, cycle(TEST_VOICES), strict=False):
        yield mixed(in_room(spoken(command["text"], voice), echo), noise, SNR, random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with gpsr/, and for --spoken noise/ and rooms/")
    parser.add_argument(
        "--spoken", type=int, default=0, metavar="N", help="also speak the last N commands of each arena"
    )
    parser.add_argument("--errors", action="store_true", help="list them")
    parser.add_argument("--tracker", choices=["bert", "copyt5"], default="bert", help="for the typed commands")
    args = parser.parse_args()
    print(
        f"{'%':28}{'n':>6}"
        + "".join(f"{each:>12}" for each in ("right", "unasked", "and wrong", "intent F1", "slot F1"))
    )
    for arena, commands in arenas(args.data):
        texts = [each["text"] for each in commands]
        report(
            f"{arena.name} typed",
            parse_lines(texts, "home", "--arena", arena, "--tracker", args.tracker),
            commands,
            args.errors,
        )
        report(f"{arena.name} model alone", model_alone(texts, arena, args.tracker), commands, args.errors)
        if args.spoken:
            results = parse_clips(spoken_clips(commands[-args.spoken :], args.data), "home", "--arena", arena)
            report(f"{arena.name} spoken", results, commands[-args.spoken :], args.errors)


if __name__ == "__main__":
    main()
