"""Results go to standard output, as JSON lines or for people. Complaints go to standard error."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from edgedial.errors import EdgedialError
from edgedial.events import Event, Heard, Plan, Say
from edgedial.plan import Step
from edgedial.text import printable

MAX_FAULTS = 20


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps(fields), flush=True)


def print_events(events: Iterable[Event], as_json: bool) -> None:
    for event in events:
        if as_json:
            print_json(event.to_json())
        else:
            print(*map(printable, _lines(event)), sep="\n", flush=True)


def complain(error: EdgedialError) -> None:
    more = [f"... and {len(error.args) - MAX_FAULTS} more."] if len(error.args) > MAX_FAULTS else []
    print(*map(printable, [*error.args[:MAX_FAULTS], *more]), sep="\n", file=sys.stderr)


def _lines(event: Event) -> list[str]:
    if isinstance(event, Heard):
        best = f"{event.text} ({event.alternatives[0].probability:.0%})" if event.alternatives else "(nothing)"
        return [f"heard  {'(too long)' if event.ended == 'too_long' else best}"]
    if isinstance(event, Say):
        return [f"robot  {event.text}"]
    if isinstance(event, Plan):
        return [
            f"{'plan' if number == 1 else '':7}{number}. {_step(step)}" for number, step in enumerate(event.steps, 1)
        ]
    return ["stop"]


def _step(step: Step) -> str:
    slots = (f"{slot}={each.value}{'' if each.listed else ' (unlisted)'}" for slot, each in step.slots.items())
    return f"{step.task}({', '.join(slots)})"
