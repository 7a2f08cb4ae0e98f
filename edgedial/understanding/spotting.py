"""Spots listed values and named things among other words, with no regard for the templates."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from edgedial.domain import templates
from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import UNKNOWN
from edgedial.domain.schema import PRONOUN
from edgedial.language.idioms import things_asked_about
from edgedial.protocol.plan import Value


class Spotted(NamedTuple):
    start: int  # in words
    end: int
    slot: str
    value: Value


def listed_values(words: Sequence[str], slots: Iterable[str], domain: Domain) -> Iterator[Spotted]:
    """The longest values of these slots, in either number, from left to right."""
    trees = [(slot, tree) for slot in slots for tree in domain.vocabulary.trees(slot, None, templates.EITHER_NUMBER)]
    start = 0
    while start < len(words):
        found = (
            Spotted(start, end, slot, Value(value.value, value.kind, " ".join(words[start:end])))
            for slot, tree in trees
            for end, value in tree.starting(words, start)
            if value.kind != PRONOUN
        )
        longest = max(found, key=lambda spotted: spotted.end, default=None)
        if longest:
            yield longest
        start = longest.end if longest else start + 1


def things_asked_for(text: str, domain: Domain) -> list[str]:
    """The things that a question such as "do you have croissants?" names, as they were said."""
    words = domain.vocabulary.split(text)
    opening = takewhile(lambda phrase: phrase.kind != UNKNOWN, domain.phrasebook.scan([word.plain for word in words]))
    end = next((phrase.end for phrase in opening if phrase.kind == "availability"), None)
    return things_asked_about(text[words[end - 1].end :]) if end else []
