"""Looks up the values of a domain's lists by the words that say them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from edgedial.domain import templates
from edgedial.domain.schema import PRONOUN, DomainFile
from edgedial.domain.templates import MAX_PHRASES, TemplateError
from edgedial.language.english import plural
from edgedial.language.text import plain_words, split_words
from edgedial.language.times import Time, time_of, words_with_times
from edgedial.protocol.plan import Value

MAX_WORDS = 50
Meaning = str | int


class Phrases:
    """A tree of phrases, with one plain word on each branch and a value where a phrase ends."""

    __slots__ = "branches", "value"

    def __init__(self) -> None:
        self.branches: dict[str, Phrases] = {}
        self.value: Value | None = None

    def add(self, words: Iterable[str], value: Value) -> None:
        """Add a phrase. If it is there already, it keeps its first value."""
        node = self
        for word in words:
            node = node.branches.setdefault(word, Phrases())
        node.value = node.value or value

    def entries(self, before: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Value]]:
        """Yield the words and value of each phrase, with the words `before` in front."""
        if self.value:
            yield before, self.value
        for word, branch in self.branches.items():
            yield from branch.entries((*before, word))

    def starting(self, words: Sequence[str], start: int) -> Iterator[tuple[int, Value]]:
        """Yield the end and value of each phrase that stands in `words` at `start`."""
        node, end = self, start
        while end < len(words) and (branch := node.branches.get(words[end])):
            node, end = branch, end + 1
            if node.value:
                yield end, node.value


class Vocabulary:
    """A domain's lists, as trees of phrases that are built on first use."""

    def __init__(self, spec: DomainFile) -> None:
        self._spec = spec
        self._lists = {
            name: dict(pair for entry in entries for pair in entry_phrases(entry))
            for name, entries in spec.lists.items()
        }
        self._trees: dict[tuple[str, str, bool], Phrases] = {}
        self.spellings: dict[str, set[str]] = defaultdict(set)  # plain word: as the domain writes it
        self.has_times = any(
            ".." in name and ":" in name for entries in spec.lists.values() for entry in entries for name in entry
        )
        # Splits what a user said into words. In a domain with a range of times, each time is one word.
        self.split = lru_cache(256)(words_with_times if self.has_times else split_words)

    def plain(self, said: str) -> list[str]:
        """The plain words of what a user said."""
        return [word.plain for word in self.split(said)]

    def words(self, text: str) -> list[str]:
        """Split some of the domain's own text into plain words, and keep their spellings for the recognizer."""
        words = split_words(text)
        for word in words:
            written = text[word.start : word.end]
            self.spellings[word.plain].add(written if len(plain_words(written)) == 1 else word.plain)
        return [word.plain for word in words]

    def trees(self, slot: str, only: str | None = None, number: str = "") -> tuple[Phrases, ...]:
        """The trees of the phrases that may fill a slot. The arguments are as from `templates.reference_parts`."""
        plurals = {"": [False], templates.PLURAL: [True], templates.EITHER_NUMBER: [False, True]}[number]
        names = [only] if only else [*self._spec.slot(slot).lists, PRONOUN]
        return tuple(
            self._tree(name, slot if name == PRONOUN else "", is_plural) for name in names for is_plural in plurals
        )

    def phrases(self, slot: str, only: str | None) -> list[list[str]]:
        """The phrases of each list that may fill a slot, as the domain writes them."""
        if only == PRONOUN:
            return [self._spec.slot(slot).pronouns]
        return [self.list_phrases(name) for name in ([only] if only else self._spec.slot(slot).lists)]

    def list_phrases(self, name: str) -> list[str]:
        """The values and aliases of one list, as the domain writes them."""
        return list(self._lists[name])

    def lookup(self, slot: str, text: str) -> Value | None:
        """The value for `slot` that all of `text` names, or None."""
        words = plain_words(text)
        found = (pair for tree in self.trees(slot) for pair in tree.starting(words, 0))
        return next((value for end, value in found if end == len(words)), None)

    def holds(self, words: Sequence[str]) -> bool:
        """Whether `words` are a listed phrase, in the singular."""
        trees = (tree for (_, _, is_plural), tree in self._trees.items() if not is_plural)
        return any(end == len(words) for tree in trees for end, _ in tree.starting(words, 0))

    def _tree(self, name: str, pronoun_slot: str, is_plural: bool) -> Phrases:
        """The tree of the list `name`, or of a slot's pronouns if `pronoun_slot` is given."""
        if (name, pronoun_slot, is_plural) not in self._trees:
            tree = self._trees[name, pronoun_slot, is_plural] = Phrases()
            meanings = (
                {word: word for word in self._spec.slot(pronoun_slot).pronouns} if pronoun_slot else self._lists[name]
            )
            for phrase, meaning in meanings.items():
                tree.add(self.words(plural(phrase) if is_plural and not pronoun_slot else phrase), Value(meaning, name))
        return self._trees[name, pronoun_slot, is_plural]


def entry_phrases(entry: Mapping[str, list[str]]) -> Iterator[tuple[str, Meaning]]:
    """Yield each phrase of a list's entry, with its value. A template or a range such as 1..9 gives many values."""
    for name, aliases in entry.items():
        values = _values(name)
        if aliases and len(values) > 1:
            raise TemplateError(f'"{name}" is several values, so it can\'t have aliases. List each by itself.')
        alias_phrases = [(phrase, values[0]) for alias in aliases for phrase in templates.phrases(alias)]
        for phrase, value in [(str(value), value) for value in values] + alias_phrases:
            if not 0 < len(plain_words(phrase)) <= MAX_WORDS:
                raise TemplateError(f'"{name[:80]}" has a form with no words to say, or over {MAX_WORDS}. Remove it.')
            yield phrase, value


def _values(name: str) -> Sequence[Meaning]:
    """The values that an entry's name stands for: a range of numbers or times, or the phrases of a template."""
    if bounds := re.fullmatch(r"(\d{1,6}) ?\.\. ?(\d{1,99})", name):
        numbers = range(int(bounds[1]), int(bounds[2]) + 1)
        if not 0 < numbers.stop - numbers.start <= MAX_PHRASES:
            raise TemplateError(f'the range "{name}" must run upwards, over at most {MAX_PHRASES:,} numbers.')
        return numbers
    if ends := re.fullmatch(r"(\d\d:\d\d) ?\.\. ?(\d\d:\d\d)", name):
        first, last = time_of(ends[1]), time_of(ends[2])
        if not (first and last and first <= last):
            raise TemplateError(f'the range "{name}" must run upwards, within 00:00..23:59.')
        return [str(Time(minutes)) for minutes in range(first.minutes, last.minutes + 1)]
    return [int(phrase) if re.fullmatch(r"0|[1-9]\d{0,5}", phrase) else phrase for phrase in templates.phrases(name)]
