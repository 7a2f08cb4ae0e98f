"""The dialogue for people: in colour, with beliefs and the input level on a terminal, and as plain lines elsewhere."""

import math
import os
import sys
import time
from collections.abc import Callable

from edgedial.cli.output import print_json
from edgedial.language.text import printable
from edgedial.protocol.events import (
    Answer,
    Beliefs,
    Ended,
    Event,
    Heard,
    Level,
    Plan,
    Say,
    SlotBelief,
    Stop,
    Topic,
    Verdict,
)
from edgedial.protocol.plan import Step

BAR = 20
MAX_BELIEFS = 16
SHOWN_BELIEF = 0.05
METER_SECONDS, METER_DECIBELS = 0.1, 60
_COLOURS = {"heard": "36", "robot": "1", "plan": "1;32", "stop": "1;31", "belief": "2", "ended": "33"}
_CLEAR_LINE = "\r\x1b[K"


def printer(as_json: bool, shows_heard: bool = True) -> Callable[[Event], None]:
    """The function that prints each event, for programs or for people."""
    return (lambda event: print_json(event.to_json())) if as_json else View(shows_heard).show


def topics_shown(as_json: bool) -> tuple[Topic, ...]:
    """The optional events that `printer` has a use for."""
    return ("level", "beliefs") if _is_terminal() and not as_json else ()


class View:
    def __init__(self, shows_heard: bool) -> None:
        self._shows_heard, self._is_terminal = shows_heard, _is_terminal()
        self._meter_due = 0.0

    def show(self, event: Event) -> None:
        if isinstance(event, Level):
            self._show_level(event.peak)
        elif self._shows_heard or not isinstance(event, Heard):
            self._print(*_lines(event))

    def _show_level(self, peak: float) -> None:
        if time.monotonic() >= self._meter_due:
            self._meter_due, decibels = time.monotonic() + METER_SECONDS, 20 * math.log10(max(peak, 1e-5))
            # Ending at the line's start lets a log message write over it.
            print(f"{_CLEAR_LINE}level  {_bar(1 + decibels / METER_DECIBELS)} {decibels:4.0f} dB", end="\r", flush=True)

    def _print(self, label: str, lines: list[str]) -> None:
        for at, line in enumerate(lines):
            text = f"{'' if at else label:7}{printable(line)}".rstrip()
            if self._is_terminal and not os.environ.get("NO_COLOR"):
                text = f"\x1b[{_COLOURS.get(label, 0)}m{text}\x1b[0m"
            print(_CLEAR_LINE * self._is_terminal + text, flush=True)


def shown_step(step: Step) -> str:
    slots = (f"{slot}={value.value}{'' if value.listed else ' (unlisted)'}" for slot, value in step.slots.items())
    return f"{step.task}({', '.join(slots)})"


def _lines(event: Event) -> tuple[str, list[str]]:
    match event:
        case Heard(alternatives):
            best = f"{event.text} ({alternatives[0].probability:.0%})" if alternatives else "(nothing)"
            return "heard", ["(too long)" if event.ended == "too_long" else best]
        case Beliefs(beliefs):
            return "belief", [_shown_belief(belief) for belief in beliefs if belief.belief >= SHOWN_BELIEF][
                :MAX_BELIEFS
            ]
        case Say(text):
            return "robot", [text]
        case Plan(steps):
            return "plan", [f"{number}. {shown_step(step)}" for number, step in enumerate(steps, 1)]
        case Stop():
            return "stop", [""]
        case Answer(value):
            return "answer", [str(value)]
        case Verdict(yes):
            return "answer", ["yes" if yes else "no"]
        case Ended(reason):
            return "ended", [reason.replace("_", " ")]
    return "", []


def _shown_belief(held: SlotBelief) -> str:
    slot = "" if held.slot == "task" else f"  {held.slot} = "
    return f"{_bar(held.belief)} {held.belief:4.0%}  {held.step + 1}. {slot}{held.value}"


def _is_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _bar(share: float) -> str:
    return ("█" * round(BAR * min(1, max(0, share)))).ljust(BAR, "·")
