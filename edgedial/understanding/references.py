"""Completes the steps of a command: pronouns, implied people and defaults."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import FIRST_PERSON, PLURAL_PRONOUNS
from edgedial.protocol.plan import Step, Value


def completed(steps: Sequence[Step], domain: Domain, corrected: Sequence[Step] = ()) -> list[list[Step]]:
    """The steps that each of `steps` stands for: one, or with "them" one for each thing just named.

    A pronoun may also point into the plan that is being `corrected`. One that points nowhere leaves its slot empty.
    """
    groups: list[list[Step]] = []
    for step in steps:
        task, earlier = domain.spec.tasks[step.task], [done for group in groups for done in group]
        choices: dict[str, list[Value]] = {}
        for slot in task.slots:
            said = step.slots.get(slot)
            if said and said.kind != PRONOUN:
                choices[slot] = [said]
            elif (said or slot in task.implied) and (meant := _meant(slot, said, earlier, domain)):
                choices[slot] = meant
            elif said and (meant := _meant(slot, said, corrected, domain)):
                choices[slot] = [replace(value, ref=None) for value in meant]
                choices = _left_unsaid(step, slot, meant[0], corrected, domain) | choices
            elif slot in task.defaults and (default := domain.vocabulary.lookup(slot, task.defaults[slot])):
                choices.setdefault(slot, [default])
        groups.append(
            [Step(step.task, dict(zip(choices, values, strict=True))) for values in product(*choices.values())]
        )
    return groups


def _meant(slot: str, pronoun: Value | None, earlier: Sequence[Step], domain: Domain) -> list[Value]:
    """The latest value that fits. "Them" takes in all before it too, back to one that has been dealt with."""
    meant: dict[Value, Value] = {}
    has_named = False
    for value, index in _antecedents(slot, earlier, domain):
        if has_named and value.ref is not None:
            break
        has_named |= value.ref is None
        origin = index if value.ref is None else value.ref
        meant.setdefault(value, replace(value, ref=origin, text=pronoun.text if pronoun else None))
        if not (pronoun and pronoun.value in PLURAL_PRONOUNS):
            break
    return sorted(meant.values(), key=lambda value: value.ref or 0)


def _antecedents(slot: str, earlier: Sequence[Step], domain: Domain) -> Iterator[tuple[Value, int]]:
    """The values of slots that take the same pronouns, latest first, each with the index of its step."""
    wanted = domain.spec.slot(slot)
    for index, step in reversed(list(enumerate(earlier))):
        for name, value in reversed(list(step.slots.items())):
            other = domain.spec.slot(name)
            alike = name == slot or (bool(wanted.pronouns) and set(wanted.pronouns) == set(other.pronouns))
            is_speaker = str(value.value) in FIRST_PERSON
            if alike and not is_speaker and (value.kind in wanted.lists or not value.listed):
                yield value, index


def _left_unsaid(
    said: Step, slot: str, value: Value, corrected: Sequence[Step], domain: Domain
) -> dict[str, list[Value]]:
    """What a restated step keeps. In "no, bring it to Maria", the thing still comes from where it did."""
    restated = (step for step in corrected if step.task == said.task and step.slots.get(slot) == value)
    requirements = domain.spec.tasks[said.task].requirements
    replaced = {name for either in requirements if not said.slots.keys().isdisjoint(either) for name in either}
    return {name: [held] for step in restated for name, held in step.slots.items() if name not in replaced}
