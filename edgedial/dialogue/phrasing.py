"""Puts a plan into words, by its tasks' `say` templates."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from edgedial.domain import templates
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.english import as_the_robot, listing, plural, with_articles_mended
from edgedial.plan import Step
from edgedial.text import number_words


class _Phrase(NamedTuple):
    text: str
    slots: frozenset[str] = frozenset()


def phrase_plan(steps: Iterable[Step], domain: Domain) -> str:
    return listing([_phrase_step(step, domain) for step in steps], domain.prompts["and"])


def spoken_name(name: str) -> str:
    """ "milkAmount" and "milk_amount" both give "milk amount"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _phrase_step(step: Step, domain: Domain) -> str:
    template = domain.spec.tasks[step.task].say
    phrase = (template and _filled(templates.parse(template), step, domain)) or _Phrase(spoken_name(step.task))
    # Nobody can confirm what wasn't read back. A default goes without saying.
    unsaid = [
        f", {spoken_name(slot)} {value.value}"
        for slot, value in step.slots.items()
        if slot not in phrase.slots and value.text
    ]
    return with_articles_mended(" ".join(phrase.text.split())) + "".join(unsaid)


def _filled(expression: Expression, step: Step, domain: Domain) -> _Phrase | None:
    """None if a slot that it needs is empty. Of alternatives, the first that says the most slots wins."""
    if isinstance(expression, TextChunk):
        return _Phrase(expression.original_text)
    if isinstance(expression, RuleReference):
        return _filled(templates.parse(domain.spec.rules[expression.rule_name]), step, domain)
    if isinstance(expression, ListReference):
        return _value(expression, step)
    assert isinstance(expression, Group)
    parts = [part for item in expression.items if (part := _filled(item, step, domain))]
    if isinstance(expression, Alternative):
        return max(parts, key=lambda part: len(part.slots), default=None)
    if len(parts) < len(expression.items):
        return None
    return _Phrase("".join(part.text for part in parts), frozenset().union(*(part.slots for part in parts)))


def _value(reference: ListReference, step: Step) -> _Phrase | None:
    slot, only, number = templates.reference_parts(reference)
    if (value := step.slots.get(slot)) is None:
        return None
    if only == PRONOUN:
        return _Phrase(value.text, frozenset([slot])) if value.ref is not None and value.text else None
    if only and value.kind != only:
        return None
    if isinstance(value.value, int):
        return _Phrase(number_words(value.value), frozenset([slot]))
    several = any(isinstance(each.value, int) and each.value != 1 for each in step.slots.values())
    many = number == templates.PLURAL or (number == templates.EITHER_NUMBER and several)
    return _Phrase(as_the_robot(plural(value.value) if many else value.value), frozenset([slot]))
