"""Defines what CopyT5 reads and writes, as words and <markers>. Training and the runtime share all of this.

reads:   <domain:home> <step0> <task:go> <slot:destination> kitchen <robot> should i go to the kitchen <user> no ...
writes:  <step0> <slot:destination> bedroom <act:negate>

It writes only changes: to a step by its number, or as a new step by its task. The user's act ends the output.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import get_args

from edgedial.models.bundle import Signature
from edgedial.protocol.plan import Step
from edgedial.understanding import Act, Context

MAX_STEPS = 12
ROBOT, USER, ASKED, EXTRA, REMOVE, EMPTY = "<robot>", "<user>", "<asked>", "<extra>", "<remove>", "<empty>"
ACTS: dict[str, Act] = {f"<act:{act}>": act for act in get_args(Act)}
STEPS = [f"<step{index}>" for index in range(MAX_STEPS)]
Words = tuple[str, ...]
Split = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class Change:
    """What the user changed in one step, or a new step."""

    step: int | str  # an index into `shown`, or the task of a new step
    slots: tuple[tuple[str, Words], ...] = ()  # no words: the slot is emptied
    removed: bool = False


@dataclass(frozen=True)
class Changes:
    """All that one turn changed in the state."""

    steps: tuple[Change, ...] = ()
    extra: bool = False  # the new steps add to the plan in hand


def task_marker(task: str) -> str:
    return f"<task:{task}>"


def slot_marker(slot: str) -> str:
    return f"<slot:{slot}>"


def markers(domains: Mapping[str, Signature]) -> list[str]:
    """List every marker that a model for `domains` needs in its vocabulary."""
    named = [
        marker
        for name, tasks in domains.items()
        for task, slots in tasks.items()
        for marker in (f"<domain:{name}>", task_marker(task), *map(slot_marker, slots))
    ]
    return list(dict.fromkeys([ROBOT, USER, ASKED, EXTRA, REMOVE, EMPTY, *ACTS, *STEPS, *named]))


def shown(context: Context) -> list[tuple[int | None, Step]]:
    """The steps that the model is shown, with their keys: those sent earlier (key None), then the plan in hand."""
    tasks = {step.task for step in context.plan.values()}
    return [*((None, step) for step in context.done if step.task not in tasks), *context.plan.items()][-MAX_STEPS:]


def source(domain: str, context: Context, text: str, split: Split) -> list[list[str]]:
    """The model's input in parts: the state, what was said from oldest to newest, and this turn."""
    state = [f"<domain:{domain}>"]
    for marker, (key, step) in zip(STEPS, shown(context), strict=False):
        state += marker, task_marker(step.task)
        for slot, value in sorted(step.slots.items()):
            state += slot_marker(slot), *split(str(value.value))
        if context.requested and key == context.requested[0]:
            state += ASKED, slot_marker(context.requested[1][0])
    speakers = [ROBOT, USER] * len(context.said)
    history = [[speaker, *split(said)] for speaker, said in zip(speakers, context.said[::-1], strict=False) if said]
    return [state, *history[::-1], [USER, *split(text)]]


def written(changes: Changes, act: Act) -> list[str]:
    """The model's output for `changes` and `act`, as words and markers."""
    words = [EXTRA] if changes.extra else []
    for change in changes.steps:
        words.append(STEPS[change.step] if isinstance(change.step, int) else task_marker(change.step))
        words += [REMOVE] * change.removed
        for slot, value in change.slots:
            words += slot_marker(slot), *(value or [EMPTY])
    return [*words, f"<act:{act}>"]


def read(words: Iterable[str]) -> Changes:
    """Parse the model's output: the inverse of `written`, without the act.

    The search lets nothing malformed get this far.
    """
    steps: list[Change] = []
    extra, slot = False, ""
    for is_marker, group in groupby(words, lambda word: word.startswith("<") and word != EMPTY):
        if not is_marker:
            value = tuple(word for word in group if word != EMPTY)
            steps[-1] = Change(steps[-1].step, (*steps[-1].slots, (slot, value)))
            continue
        for marker in group:
            kind, _, name = marker[1:-1].partition(":")
            if marker in STEPS or kind == "task":
                steps.append(Change(name or STEPS.index(marker)))
            elif marker == REMOVE:
                steps[-1] = Change(steps[-1].step, removed=True)
            extra, slot = extra or marker == EXTRA, name
    return Changes(tuple(steps), extra)
