"""Completes the steps of a command: pronouns, implied people and defaults."""

from collections.abc import Sequence
from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import FIRST_PERSON
from edgedial.protocol.plan import Step, Value


def completed(steps: Sequence[Step], domain: Domain) -> list[Step]:
    """A pronoun that points nowhere leaves its slot empty, to be asked for."""
    done: list[Step] = []
    for step in steps:
        task, slots = domain.spec.tasks[step.task], {}
        for slot in task.slots:
            said = step.slots.get(slot)
            if said and said.kind != PRONOUN:
                slots[slot] = said
            elif (said or slot in task.implied) and (meant := _antecedent(slot, done, domain)):
                slots[slot] = replace(meant, text=said.text if said else None)
            elif slot in task.defaults and (default := domain.vocabulary.lookup(slot, task.defaults[slot])):
                slots[slot] = default
        done.append(Step(step.task, slots))
    return done


def _antecedent(slot: str, earlier: Sequence[Step], domain: Domain) -> Value | None:
    """The latest value of a slot that takes the same pronouns."""
    wanted = domain.spec.slot(slot)
    for index, step in reversed(list(enumerate(earlier))):
        for name, value in reversed(list(step.slots.items())):
            other = domain.spec.slot(name)
            alike = name == slot or (bool(wanted.pronouns) and set(wanted.pronouns) == set(other.pronouns))
            is_speaker = str(value.value) in FIRST_PERSON
            if alike and not is_speaker and (value.kind in wanted.lists or not value.listed):
                return replace(value, ref=index if value.ref is None else value.ref)
    return None
