"""The dialogue for people: in colour, with beliefs and the input level on a terminal, and as plain lines elsewhere."""

import math
import os
import sys
import time

from edgedial.dialogue.belief import TASK
from edgedial.language.text import printable
from edgedial.protocol.events import Answer, Ended, Event, Heard, Plan, Say, Stop, Verdict
from edgedial.protocol.plan import Step
from edgedial.session import Session

BAR = 20
MAX_BELIEFS = 16
SHOWN_BELIEF = 0.05
METER_SECONDS, METER_DECIBELS = 0.1, 60
_COLOURS = {"heard": "36", "robot": "1", "plan": "1;32", "stop": "1;31", "belief": "2", "ended": "33"}
_CLEAR_LINE = "\r\x1b[K"


class View:
    def __init__(self, session: Session, shows_heard: bool = True) -> None:
        self._session, self._shows_heard = session, shows_heard
        self._is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._meter_due = 0.0

    def show(self, event: Event) -> None:
        label, lines = _lines(event)
        if self._shows_heard or not isinstance(event, Heard):
            self._print(label, lines)
        if self._is_terminal and isinstance(event, Heard):
            self._print("belief", self._beliefs())

    def meter(self, level: float) -> None:
        if self._is_terminal and time.monotonic() >= self._meter_due:
            self._meter_due, decibels = time.monotonic() + METER_SECONDS, 20 * math.log10(max(level, 1e-5))
            # Ending at the line's start lets a log message write over it.
            print(f"{_CLEAR_LINE}level  {_bar(1 + decibels / METER_DECIBELS)} {decibels:4.0f} dB", end="\r", flush=True)

    def _beliefs(self) -> list[str]:
        belief = self._session.belief
        return [
            f"{_bar(chance)} {chance:4.0%}  {number}. {'' if slot == TASK else f'  {slot} = '}{value.value}"
            for number, key in enumerate(belief.order, 1)
            for (owner, slot), values in sorted(belief.slots.items(), key=lambda pair: pair[0])
            for value, chance in sorted(values.items(), key=lambda pair: -pair[1])
            if owner == key and chance >= SHOWN_BELIEF
        ][:MAX_BELIEFS]

    def _print(self, label: str, lines: list[str]) -> None:
        for at, line in enumerate(lines):
            text = f"{'' if at else label:7}{printable(line)}".rstrip()
            if self._is_terminal and not os.environ.get("NO_COLOR"):
                text = f"\x1b[{_COLOURS.get(label, 0)}m{text}\x1b[0m"
            print(_CLEAR_LINE * self._is_terminal + text, flush=True)


def shown_step(step: Step) -> str:
    slots = (f"{slot}={each.value}{'' if each.listed else ' (unlisted)'}" for slot, each in step.slots.items())
    return f"{step.task}({', '.join(slots)})"


def _lines(event: Event) -> tuple[str, list[str]]:
    match event:
        case Heard(alternatives):
            best = f"{event.text} ({alternatives[0].probability:.0%})" if alternatives else "(nothing)"
            return "heard", ["(too long)" if event.ended == "too_long" else best]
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


def _bar(share: float) -> str:
    return ("█" * round(BAR * min(1, max(0, share)))).ljust(BAR, "·")
