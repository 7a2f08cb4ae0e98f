"""The grammar as a language model: it rewards words that follow a template, and forbids none.

A sentence that leaves the templates pays once for the detour, and earns again wherever it rejoins them. So
"a large tea with milk" and "a large latte with milk" differ only by the word in doubt.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from edgedial.domain.grammar import Grammar, Node
from edgedial.domain.vocabulary import Phrases

# In nats. A recognizer's own language model has already charged for each word, and more for a long one.
WORD_REWARD = 1.0
LETTER_REWARD = 0.4
CHOICE_COST = 0.3  # times the log of the number of words that could have stood there
DETOUR_COST = 6.0
OPEN_SLOT_COST = 3.0  # a detour where the domain expects names that it doesn't list
STRAY_WORD_COST = 1.0
CACHED_STATES = 4096


class _InList(NamedTuple):
    phrases: Phrases
    then: Node


_Position = Node | _InList


class GuideState:
    """Everywhere in the grammar that the words so far may have led."""

    def __init__(self, guide: "Guide", positions: frozenset[_Position]) -> None:
        self.guide, self._positions = guide, positions
        self.complete = guide.grammar.end in positions

    @cached_property
    def expected(self) -> tuple[str, ...]:
        """The words that would follow a template, sorted."""
        return tuple(sorted({word for position in self._positions for word in _branches(position)}))

    @cached_property
    def detour(self) -> float:
        if not self._positions:
            return -STRAY_WORD_COST
        arcs = (arc for node in self._positions if isinstance(node, Node) and node.task for arc in node.slots)
        is_open = any(arc.takes_unlisted and arc.slot in self.guide.open_slots for arc in arcs)
        return -OPEN_SLOT_COST if is_open else -DETOUR_COST

    @property
    def ending(self) -> float:
        """The score for stopping here."""
        return 0 if self.complete or not self._positions else -DETOUR_COST

    def begun(self, letters: str) -> float | None:
        """The reward so far for the start of an expected word, or None if none starts so."""
        at = bisect_left(self.expected, letters)
        if at == len(self.expected) or not self.expected[at].startswith(letters):
            return None
        return WORD_REWARD + LETTER_REWARD * len(letters) - CHOICE_COST * math.log(len(self.expected))

    def after(self, word: str) -> tuple["GuideState", float]:
        """The next state, and the word's score."""
        followed = self._followed(word)
        if followed._positions:
            return followed, self.begun(word) or 0
        return self.guide.rejoined(word), self.detour

    def _followed(self, word: str) -> "GuideState":
        reached = (_step(position, word) for position in self._positions if word in _branches(position))
        return self.guide.state(_closure(reached))


class Guide:
    def __init__(self, grammar: Grammar, open_slots: Iterable[str], spellings: Mapping[str, set[str]]) -> None:
        self.grammar, self.open_slots, self.spellings = grammar, frozenset(open_slots), spellings
        self.state = lru_cache(CACHED_STATES)(lambda positions: GuideState(self, positions))
        self.rejoined = lru_cache(CACHED_STATES)(self._rejoined)

    def start(self, replying: bool) -> GuideState:
        return self.state(_closure([self.grammar.reply_start if replying else self.grammar.start]))

    def _rejoined(self, word: str) -> GuideState:
        positions = self._anywhere if word in self.spellings else ()
        return self.state(_closure(_step(each, word) for each in positions if word in _branches(each)))

    @cached_property
    def _anywhere(self) -> list[_Position]:
        return [position for position in _closure(self.grammar.nodes) if _branches(position)]


def _branches(position: _Position) -> Mapping[str, object]:
    return position.words if isinstance(position, Node) else position.phrases.branches


def _step(position: _Position, word: str) -> _Position:
    if isinstance(position, Node):
        return position.words[word]
    return _InList(position.phrases.branches[word], position.then)


def _closure(positions: Iterable[_Position]) -> frozenset[_Position]:
    """`positions`, and all that they lead to without a word."""
    found, waiting = set[_Position](), list(positions)
    while waiting:
        if (position := waiting.pop()) in found:
            continue
        found.add(position)
        if isinstance(position, Node):
            waiting += [target for target, _ in position.skips]
            waiting += [_InList(tree, arc.target) for arc in position.slots for tree in arc.trees]
        elif position.phrases.value:
            waiting.append(position.then)
    return frozenset(found)
