"""Reads a change to a part of an amount: "one less latte", or "make one of them a cappuccino"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import REMOVAL, UNKNOWN
from edgedial.language import amounts as english
from edgedial.language.english import FUNCTION_WORDS, NEGATIONS, PLURAL_PRONOUNS
from edgedial.language.text import number_words
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import AddStep, Context, Edit, RemoveStep, SetSlot
from edgedial.understanding.spotting import listed_values


@dataclass(frozen=True)
class _Mention:
    """An amount, a thing, or an amount of a thing. It lies between these places in the sentence."""

    start: int
    end: int
    count: int | None = None
    slot: str = ""
    value: Value | None = None


def amount_edits(words: Sequence[str], context: Context, domain: Domain) -> tuple[Edit, ...]:
    """The edits to the one step that the words are about, if they are such a change."""
    lines = [_Line(key, step, slot) for key, step in context.plan.items() if (slot := _count_slot(step, domain))]
    if edits := _kept_only(words, lines, domain):
        return edits
    # Only a step of several things has a part, so those come first. Then the latest does.
    for line in sorted(lines, key=lambda line: (line.count == 1, -line.key)):
        mentions = [*_all_of(words, line), *_mentions(words, line.step, line.slot, domain)]
        if mentions and _has_no_other_meaning(words, mentions, domain):
            change = _taken_away if len(mentions) == 1 else _exchanged
            if edits := change(words, mentions, line, domain):
                return edits
    return ()


@dataclass(frozen=True)
class _Line:
    """A step, and the slot that counts its things."""

    key: int
    step: Step
    slot: str

    @property
    def count(self) -> int:
        return int(self.step.slots[self.slot].value)

    def has(self, part: _Mention) -> bool:
        is_named = part.value is None or self.step.slots.get(part.slot) == part.value
        return is_named and part.count is not None and part.count <= self.count

    def counting(self, count: int) -> Value:
        return Value(count, self.step.slots[self.slot].kind, number_words(count))

    def reduced(self, count: int) -> Edit:
        left = self.count - count
        return SetSlot(self.key, self.slot, self.counting(left)) if left else RemoveStep(self.key)


def _count_slot(step: Step, domain: Domain) -> str | None:
    """A slot counts things if it holds a number, and is 1 unless something else is said."""
    ones = (slot for slot, default in domain.spec.tasks[step.task].defaults.items() if default == "1")
    return next((slot for slot in ones if slot in step.slots and isinstance(step.slots[slot].value, int)), None)


def _kept_only(words: Sequence[str], lines: list[_Line], domain: Domain) -> tuple[Edit, ...]:
    """Of an order, drop all but the lines that "only the tea" names."""
    if len(lines) < 2 or english.ONLY.isdisjoint(words[:4]):
        return ()
    mentions = list(_mentions(words, lines[0].step, lines[0].slot, domain))
    kept = [
        line for line in lines if any(line.step.slots.get(part.slot) == part.value for part in mentions if part.value)
    ]
    is_all_held = len(kept) == len(mentions) and not any(part.count for part in mentions)
    if not (kept and is_all_held and _has_no_other_meaning(words, mentions, domain)):
        return ()
    return tuple(RemoveStep(line.key) for line in lines if line not in kept)


def _taken_away(words: Sequence[str], mentions: list[_Mention], line: _Line, domain: Domain) -> tuple[Edit, ...]:
    [part] = mentions
    before, around = words[: part.start], words[max(0, part.start - 1) : part.end + 3]
    removes = any(phrase.kind in (REMOVAL, "cancel") for phrase in domain.phrasebook.scan(before))
    is_less = not english.LESS.isdisjoint(around) or removes
    is_new_total = english.UP_TO in before[-1:]
    return (line.reduced(part.count or 0),) if is_less and not is_new_total and line.has(part) else ()


def _exchanged(words: Sequence[str], mentions: list[_Mention], line: _Line, domain: Domain) -> tuple[Edit, ...]:
    if len(mentions) != 2 or english.CHANGES.isdisjoint(words):
        return ()
    between = " ".join(words[mentions[0].end : mentions[1].start])
    part, new = mentions[::-1] if between in english.IN_PLACE_OF else mentions
    if not (new.value and part.count and line.has(part)) or english.ADDS.intersection(between.split()):
        return ()
    if part.value and part.count == line.count:
        return ()  # an ordinary correction, or a new order
    changed = {**line.step.slots, new.slot: new.value, line.slot: line.counting(new.count or part.count)}
    return line.reduced(part.count), AddStep(Step(line.step.task, changed), extra=True, after=line.key)


def _all_of(words: Sequence[str], line: _Line) -> Iterator[_Mention]:
    """The "them" of "make them teas", which is all of a line of several things."""
    for at, (before, word) in enumerate(pairwise(words), 1):
        if word in PLURAL_PRONOUNS and before in english.CHANGES - english.LINKS and line.count > 1:
            yield _Mention(at, at + 1, line.count)


def _mentions(words: Sequence[str], step: Step, count_slot: str, domain: Domain) -> Iterator[_Mention]:
    """A count belongs to the thing that follows it, if only words such as "of the" lie between."""
    counted: _Mention | None = None
    for named in _values(words, step, count_slot, domain):
        if counted and named.value and english.LINKS.issuperset(words[counted.end : named.start]):
            named, counted = replace(named, start=counted.start, count=counted.count), None
        if counted:
            yield counted
        counted = None if named.value else named
        if named.value:
            yield named
    if counted:
        yield counted


def _values(words: Sequence[str], step: Step, count_slot: str, domain: Domain) -> Iterator[_Mention]:
    for start, end, slot, value in listed_values(words, [count_slot, *domain.spec.tasks[step.task].slots], domain):
        if slot != count_slot:
            yield _Mention(start, end, slot=slot, value=value)
        elif isinstance(value.value, int):
            yield _Mention(start, end, count=value.value)


def _has_no_other_meaning(words: Sequence[str], mentions: list[_Mention], domain: Domain) -> bool:
    """Any lead-in will do. But in "one latte with less sugar", the unknown word shows what "less" is about."""
    named = {at for mention in mentions for at in range(mention.start, mention.end)}
    unknown = (phrase.start for phrase in domain.phrasebook.scan(words) if phrase.kind == UNKNOWN)
    others = {words[at] for at in unknown if at > mentions[0].start and at not in named}
    return others <= FUNCTION_WORDS | english.ALL_WORDS and (NEGATIONS - {"no"}).isdisjoint(words)
