"""Free wording: commands that people gave to robots (HuRIC), and requests that are none of a robot's business."""

import argparse
import json
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from command import Result, goes_unconfirmed, parse_lines, report

_CARRYING = (
    ("deliver", "guide"),
    {
        "Theme": ("object", "person"),
        "Goal": ("destination", "recipient"),
        "Source": ("source",),
    },
)
# Each frame's tasks, and the slots that may hold each of its roles
FRAMES = {
    "Motion": (("go",), {"Goal": ("destination",)}),
    "Arriving": (("go",), {"Goal": ("destination",)}),
    "Locating": (("find",), {"Sought_entity": ("object", "person"), "Ground": ("source",)}),
    "Taking": (("grasp",), {"Theme": ("object",), "Source": ("source",)}),
    "Placing": (("place",), {"Theme": ("object",), "Goal": ("destination",)}),
    "Bringing": _CARRYING,
    "Giving": _CARRYING,
    "Cotheme": (("follow",), {"Cotheme": ("person",), "Goal": ("destination",)}),
}
# The errors on every other command were read to improve the training wordings.
PARTS = {"held-out": slice(1, None, 2), "tuning": slice(0, None, 2), "all": slice(None)}


class Command(NamedTuple):
    text: str
    frames: list[tuple[str, list[tuple[str, str]]]]  # a name, and each role's head word unless it is a pronoun


def load_commands(folder: Path) -> list[Command]:
    commands = []
    for path in sorted(folder.rglob("*.hrc")):
        for command in ElementTree.parse(path).iter("command"):
            words = {each.get("id"): each for each in command.iterfind("tokens/token")}
            frames = []
            for frame in sorted(command.iter("frame"), key=lambda each: int(each.find("lexicalUnit/token").get("id"))):
                heads = ((each.get("type"), words.get(each.get("semanticHead"))) for each in frame.iter("frameElement"))
                roles = [
                    (role, word.get("surface")) for role, word in heads if word is not None and word.get("pos") != "PRP"
                ]
                frames.append((frame.get("name"), roles))
            if frames and all(name in FRAMES for name, _ in frames):
                commands.append(Command(command.findtext("sentence"), frames))
    return commands


def is_right(result: Result, command: Command) -> bool:
    def holds(step: Result, slots: tuple[str, ...], word: str) -> bool:
        values = [step["slots"][slot] for slot in slots if slot in step["slots"]]
        return any(word.lower() in f"{each['text']} {each['value']}".lower().split() for each in values)

    return len(result["steps"]) == len(command.frames) and all(
        step["task"] in FRAMES[name][0]
        and all(holds(step, FRAMES[name][1][role], word) for role, word in roles if role in FRAMES[name][1])
        for step, (name, roles) in zip(result["steps"], command.frames, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with huric/ and clinc/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--tracker", choices=["bert", "copyt5"], default="bert")
    args = parser.parse_args()
    commands = load_commands(args.data / "huric")[PARTS[args.part]]
    for tracker in args.tracker, "templates":
        results = parse_lines([each.text for each in commands], "home", "--tracker", tracker)
        right = [is_right(*pair) for pair in zip(results, commands, strict=True)]
        report(f"HuRIC right, {tracker}", right)
        report(
            "  wrong and unconfirmed",
            [goes_unconfirmed(each) and not ok for each, ok in zip(results, right, strict=True)],
        )
    requests = [text for text, _ in json.loads((args.data / "clinc" / "data_full.json").read_text())["oos_test"]]
    for domain in "home", "cafe":
        results = parse_lines(requests, domain, "--tracker", args.tracker)
        report(f"oos_test gives steps, {domain}", [bool(each["steps"]) for each in results])
        report("  that go unconfirmed", [goes_unconfirmed(each) for each in results])


if __name__ == "__main__":
    main()
