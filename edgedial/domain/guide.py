"""Tells a recognizer which words the grammar expects next. This is advice: it forbids no word.

A sentence that leaves the templates pays once for the detour, and is guided again wherever it rejoins them.
So "a large tea with milk" and "a large latte with milk" differ only by the word in doubt.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from edgedial.domain.grammar import Grammar, Node
from edgedial.domain.sampling import Sampler
from edgedial.domain.schema import DomainFile
from edgedial.domain.tuning import tuning
from edgedial.domain.vocabulary import Phrases, Vocabulary

CACHED_STATES = 4096
LONG_LIST = 100  # a list with more first words than this is long
Words = tuple[str, ...]


class _InList(NamedTuple):
    """A position within a listed phrase: the ways to go on with it, and the node that follows it."""

    phrases: Phrases
    then: Node


_Position = Node | _InList
Asked = tuple[str, ...]  # the slots that a bare answer is expected for; with none, any


class GuideState:
    """All the positions in the grammar that the words so far may have led to."""

    def __init__(self, guide: "Guide", positions: frozenset[_Position], asked: Asked) -> None:
        self.guide, self._positions, self._asked = guide, positions, asked
        self.complete = guide.grammar.end in positions

    @cached_property
    def expected(self) -> tuple[Words, ...]:
        """The words that would follow a template, in sorted groups. Each long list is one, so that states share it."""
        long_lists = self.guide.long_lists
        long_starts = {
            position.phrases
            for position in self._positions
            if isinstance(position, _InList) and position.phrases in long_lists
        }
        others = (
            position
            for position in self._positions
            if isinstance(position, Node) or position.phrases not in long_starts
        )
        other_words = tuple(sorted({word for position in others for word in _branches(position)}))
        return (*filter(None, [other_words]), *(long_lists[tree] for tree in long_starts))

    @cached_property
    def is_open(self) -> bool:
        """Whether a value that no list holds may come next."""
        arcs = (arc for node in self._positions if isinstance(node, Node) and node.task for arc in node.slots)
        return any(arc.takes_unlisted and arc.slot in self.guide.open_slots for arc in arcs)

    @property
    def detour(self) -> float:
        """The cost of leaving the templates here. Once outside them, there is nothing more to pay."""
        return 0 if not self._positions else tuning.open_detour_cost if self.is_open else tuning.detour_cost

    @property
    def ending(self) -> float:
        """The cost of stopping here."""
        return 0 if self.complete else min(self.detour, tuning.breaking_off_cost)

    def expects(self, letters: str) -> bool:
        """Whether an expected word starts with `letters`."""
        places = ((group, bisect_left(group, letters)) for group in self.expected)
        return any(index < len(group) and group[index].startswith(letters) for group, index in places)

    def after(self, word: str) -> tuple["GuideState", float]:
        """The state after `word`, and the word's cost."""
        if reached := self.guide.stepped(self._positions, word, self._asked):
            return self.guide.state(reached, self._asked), 0
        return self.guide.rejoined(word), self.detour


class Guide:
    """A domain's grammar as states that a recognizer steps through, one word at a time."""

    def __init__(self, spec: DomainFile, vocabulary: Vocabulary, grammar: Grammar) -> None:
        self.grammar, self.spellings, self.sampler = grammar, vocabulary.spellings, Sampler(spec, vocabulary)
        self.open_slots = frozenset(name for name, slot in spec.slots.items() if slot.open)
        trees = {tree for node in grammar.nodes for arc in node.slots for tree in arc.trees}
        self.long_lists = {tree: tuple(sorted(tree.branches)) for tree in trees if len(tree.branches) > LONG_LIST}
        self.state = lru_cache(CACHED_STATES)(lambda positions, asked: GuideState(self, positions, asked))
        self._closure = lru_cache(CACHED_STATES)(lambda position, asked: _closure([position], asked))
        self.rejoined = lru_cache(CACHED_STATES)(self._rejoined)

    def start(self, replying: bool, asked: Asked = ()) -> GuideState:
        """The state before the first word. When `replying` to the robot, answers and corrections are expected too."""
        return self.state(_closure([self.grammar.reply_start if replying else self.grammar.start], asked), asked)

    def stepped(self, positions: Iterable[_Position], word: str, asked: Asked) -> frozenset[_Position]:
        """The positions that `word` leads to from `positions`."""
        reached = (
            position.words[word]
            if isinstance(position, Node)
            else _InList(position.phrases.branches[word], position.then)
            for position in positions
            if word in _branches(position)
        )
        return frozenset[_Position]().union(*(self._closure(position, asked) for position in reached))

    def _rejoined(self, word: str) -> GuideState:
        """The state after an unexpected word: wherever in the grammar that word may stand."""
        return self.state(self.stepped(self._all_positions if word in self.spellings else (), word, ()), ())

    @cached_property
    def _all_positions(self) -> list[_Position]:
        """Every position from which a word leads on."""
        return [position for position in _closure(self.grammar.nodes, ()) if _branches(position)]


def _branches(position: _Position) -> Mapping[str, object]:
    """What leads on from `position`, by word."""
    return position.words if isinstance(position, Node) else position.phrases.branches


def _closure(positions: Iterable[_Position], asked: Asked) -> frozenset[_Position]:
    """`positions`, and all that they lead to without a word."""
    found, waiting = set[_Position](), list(positions)
    while waiting:
        if (position := waiting.pop()) in found:
            continue
        found.add(position)
        if isinstance(position, Node):
            waiting += [target for target, _ in position.skips]
            arcs = (arc for arc in position.slots if position.task or not asked or arc.slot in asked)
            waiting += [_InList(tree, arc.target) for arc in arcs for tree in arc.trees]
        elif position.phrases.value:
            waiting.append(position.then)
    return frozenset(found)
