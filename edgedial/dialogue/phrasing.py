"""Puts questions and plans into words, by the domain's prompts and its tasks' `say` templates."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from edgedial.domain import templates
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import PLURAL_PRONOUNS, as_the_robot, listing, plural, with_words_agreeing
from edgedial.language.text import number_words
from edgedial.language.times import spoken_time
from edgedial.protocol.events import Say, SystemAct
from edgedial.protocol.plan import Step, Value


class _Phrase(NamedTuple):
    text: str
    slots: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Prompts:
    """All that the robot says in a domain."""

    domain: Domain

    def say(self, prompt: str, act: SystemAct, **fields: str) -> Say:
        return Say(self.domain.prompts[prompt].format(**fields), act)

    @property
    def opening(self) -> Say:
        return self.say("request", "request")

    def request(self, slot: str) -> Say:
        question = self.domain.spec.slot(slot).ask or self.say("ask", "request", slot=spoken_name(slot)).text
        return Say(question, "request", slot=slot)

    def select(self, slot: str, values: tuple[Value, Value]) -> Say:
        first, second = (_spoken_value(value.value, slot, self.domain) for value in values)
        return replace(self.say("select", "select", first=first, second=second), slot=slot, choices=values)

    def confirm(self, steps: Collection[Step]) -> Say:
        return replace(self.say("confirm", "confirm", plan=phrase_plan(steps, self.domain)), steps=tuple(steps))

    def acknowledge(self, steps: Collection[Step]) -> list[Say]:
        said = self.say("acknowledge", "acknowledge", plan=phrase_plan(steps, self.domain))
        return [said] if said.text else []


def phrase_plan(steps: Collection[Step], domain: Domain) -> str:
    """Put steps into words. Where one pronoun stood for several things, each is named."""
    pronouns = {(value.text, value) for step in steps for value in step.slots.values() if value.ref is not None}
    shared = {text for text, count in Counter(text for text, _ in pronouns).items() if count > 1} & PLURAL_PRONOUNS

    def named(step: Step) -> Step:
        slots = step.slots.items()
        return Step(
            step.task, {slot: replace(value, ref=None) if value.text in shared else value for slot, value in slots}
        )

    return listing([_phrase_step(named(step) if shared else step, domain) for step in steps], domain.prompts["and"])


def spoken_name(name: str) -> str:
    """Put a slot's or task's name into words: "milkAmount" and "milk_amount" both give "milk amount"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def _phrase_step(step: Step, domain: Domain) -> str:
    template = domain.spec.tasks[step.task].say
    phrase = (template and _filled(templates.parse(template), step, domain)) or _Phrase(spoken_name(step.task))
    # Nobody can confirm what wasn't read back. A default goes without saying.
    unsaid = [
        f", {spoken_name(slot)} {_spoken_value(value.value, slot, domain)}"
        for slot, value in step.slots.items()
        if slot not in phrase.slots and value.text
    ]
    return with_words_agreeing(" ".join(phrase.text.split()).replace(" ,", ",")) + "".join(unsaid)


def _filled(expression: Expression, step: Step, domain: Domain) -> _Phrase | None:
    """Fill a template, or give None if a slot that it needs is empty. Of alternatives, the fullest wins."""
    if isinstance(expression, TextChunk):
        return _Phrase(expression.original_text)
    if isinstance(expression, RuleReference):
        return _filled(templates.parse(domain.spec.rules[expression.rule_name]), step, domain)
    if isinstance(expression, ListReference):
        return _value(expression, step, domain)
    assert isinstance(expression, Group)
    parts = [part for item in expression.items if (part := _filled(item, step, domain))]
    if isinstance(expression, Alternative):
        return max(parts, key=lambda part: len(part.slots), default=None)
    if len(parts) < len(expression.items):
        return None
    return _Phrase("".join(part.text for part in parts), frozenset().union(*(part.slots for part in parts)))


def _value(reference: ListReference, step: Step, domain: Domain) -> _Phrase | None:
    slot, only, number = templates.reference_parts(reference)
    if (value := step.slots.get(slot)) is None:
        return None
    if only == PRONOUN:
        return _Phrase(value.text, frozenset([slot])) if value.ref is not None and value.text else None
    if only and value.kind != only:
        return None
    several = any(isinstance(held.value, int) and held.value != 1 for held in step.slots.values())
    many = number == templates.PLURAL or (number == templates.EITHER_NUMBER and several)
    words = _spoken_value(value.value, slot, domain)
    return _Phrase(plural(words) if many and isinstance(value.value, str) else words, frozenset([slot]))


def _spoken_value(value: str | int, slot: str, domain: Domain) -> str:
    if words := domain.spec.slot(slot).say.get(str(value)):
        return words
    if isinstance(value, int):
        return number_words(value)
    return spoken_time(value) if re.fullmatch(r"\d\d:\d\d", value) else as_the_robot(value)
