"""Finds the phrases of a conversation anywhere in a sentence, whatever the words around them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from edgedial.domain import templates
from edgedial.domain.schema import Conversation, DomainFile
from edgedial.domain.vocabulary import Phrases
from edgedial.language.text import plain_words
from edgedial.protocol.plan import Value

ADDRESS, ASSENT, FILLER, CORRECTION, REMOVAL, UNKNOWN = "address", "assent", "filler", "correction", "removal", ""


class Phrase(NamedTuple):
    kind: str  # an act, or one of the kinds above
    start: int  # in words
    end: int


class Phrasebook:
    def __init__(self, spec: DomainFile, conversation: Conversation) -> None:
        # Of two equal phrases, the one that is named first counts.
        groups = [
            (ADDRESS, spec.address),
            *spec.acts.items(),
            *conversation.acts.items(),
            (ASSENT, conversation.assent),
            (REMOVAL, conversation.removals),
            (CORRECTION, conversation.corrections + conversation.denials),
            (FILLER, conversation.openers + conversation.closers),
        ]
        self._groups = tuple((kind, tuple(group)) for kind, group in groups)
        self._tree: Phrases | None = None

    def scan(self, words: Sequence[str]) -> Iterator[Phrase]:
        """Cut `words` into the longest known phrases. A word that starts none is a phrase of the kind UNKNOWN."""
        self._tree = self._tree or _tree_of(self._groups)
        start = 0
        while start < len(words):
            end, found = [(start + 1, None), *self._tree.starting(words, start)][-1]
            yield Phrase(found.kind if found else UNKNOWN, start, end)
            start = end


@lru_cache(maxsize=8)  # new lists, and each question of a program's, make a domain with the same phrases
def _tree_of(groups: tuple[tuple[str, tuple[str, ...]], ...]) -> Phrases:
    tree = Phrases()
    for kind, group in groups:
        for phrase in (phrase for template in group for phrase in templates.phrases(template)):
            tree.add(plain_words(phrase), Value(kind, kind))
    return tree
