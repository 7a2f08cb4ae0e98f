"""Turns the words that CopyT5 wrote for a slot into a value that can be trusted.

This is the post-processing of Park et al. (2023).
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from rapidfuzz import fuzz, process

from edgedial.domain.loading import Domain
from edgedial.domain.resolving import is_english
from edgedial.language.english import FUNCTION_WORDS
from edgedial.language.names import letters_without_article, words_without_article
from edgedial.language.text import Word
from edgedial.protocol.plan import Step, Value
from edgedial.understanding.copyt5.states import Change, Words
from edgedial.understanding.tuning import tuning


class Values:
    """Checks the model's values against the domain's lists and against what was really said."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._listed = lru_cache(None)(self._by_letters)

    def settle(
        self, words: Words, slot: str, task: str, texts: Sequence[str], state: Sequence[Step]
    ) -> tuple[Value, bool] | None:
        """Return the value that `words` mean and whether it is beyond doubt, or None if the model made it up.

        `texts` are what was said, starting with this turn.
        """
        domain, letters = self._domain, "".join(words)
        if not domain.spec.carry_over:
            said, similarity = self._nearest_said(words, texts[:1])
            value, certain = domain.resolver.resolve(said, slot, task)
            return (value, certain and similarity == 100) if similarity >= tuning.grounded_similarity else None
        said, similarity = self._nearest_said(words, texts)
        held = (
            held_value
            for step in state
            for held_value in step.slots.values()
            if self._letters(str(held_value.value)) == letters
        )
        if similarity < 100 and (earlier := next(held, None)):
            said, similarity = str(earlier.value), 100
        value, certain = domain.resolver.resolve(said if similarity == 100 else " ".join(words), slot, task)
        is_name = domain.spec.slot(slot).open
        if not value.listed and is_name:
            if similarity < tuning.snap_similarity and (begun := self._said_with_same_start(words, texts)):
                said, similarity = begun, tuning.grounded_similarity
            # A name from the model's memory gives way to what was said.
            known = self._nearest_listed(letters, slot) or self._nearest_listed(self._letters(said), slot)
            known = known or self._listed_completion(words, slot)
            value = known or (
                domain.resolver.resolve(said, slot, task)[0] if similarity >= tuning.grounded_similarity else value
            )
        is_unsaid_name = is_name and similarity < tuning.grounded_similarity and not (value.listed and len(words) == 1)
        if is_unsaid_name or not (is_name or value.listed):
            return None if similarity < 100 else (value, False)
        return replace(value, text=said if similarity >= tuning.grounded_similarity else None), certain

    def is_possible(self, change: Change, task: str) -> bool:
        """Whether the names in `change` suit `task`, and differ from each other.

        A listed restaurant is no hotel's name, and no journey ends where it began.
        """
        names = {slot: "".join(words) for slot, words in change.slots if words and self._domain.spec.slot(slot).open}
        for slot, letters in names.items():
            value = self._listed(slot).get(letters)
            tasks = self._domain.resolver.tasks_saying(slot, value.kind) if value else ()
            if tasks and task not in tasks:
                return False
        return len(set(names.values())) == len(names)

    def _nearest_said(self, words: Words, texts: Sequence[str]) -> tuple[str, float]:
        """The stretch of `texts` that is most like `words`, as it was written, and its similarity in percent."""
        spans: list[tuple[str, Sequence[Word]]] = []
        for text in texts:
            said = self._domain.vocabulary.split(text)
            for start in range(len(said)):
                if tuple(word.plain for word in said[start : start + len(words)]) == words:
                    return text[said[start].start : said[start + len(words) - 1].end], 100
                spans += (
                    (text, said[start:end]) for end in range(start + 1, min(start + len(words) + 2, len(said)) + 1)
                )
        letters = ["".join(word.plain for word in span) for _, span in spans]
        if not (found := process.extractOne("".join(words), letters, scorer=fuzz.ratio)):
            return "", 0
        text, span = spans[found[2]]
        return text[span[0].start : span[-1].end], found[1]

    def _said_with_same_start(self, words: Words, texts: Sequence[str]) -> str:
        """The name in the conversation that starts with the same word as `words`, or "".

        The model may copy how a name starts and make up the rest: "ravenna restaurant" for "Ravenna Diner".
        """
        for text in texts if words[0] not in FUNCTION_WORDS else ():
            said = self._domain.vocabulary.split(text)
            for start in (start for start, word in enumerate(said) if word.plain == words[0]):
                rest = takewhile(lambda word: word.plain not in FUNCTION_WORDS, said[start + 1 : start + len(words)])
                return text[said[start].start : [said[start], *rest][-1].end]
        return ""

    def _nearest_listed(self, letters: str, slot: str) -> Value | None:
        """The listed value that is spelt nearly as `letters`, if any."""
        listed = self._listed(slot)
        found = process.extractOne(
            letters_without_article(letters), listed.keys(), scorer=fuzz.ratio, score_cutoff=tuning.snap_similarity
        )
        return listed[found[0]] if found else None

    def _listed_completion(self, words: Words, slot: str) -> Value | None:
        """The one listed name that starts with `words`, if any.

        "Stansted" is Stansted Airport, but "station" is no Station Hotel.
        """
        words = words_without_article(words)
        if len(words) < 2 and is_english(words):
            return None
        trees = self._domain.vocabulary.trees(slot)
        for word in words:
            trees = tuple(tree.branches[word] for tree in trees if word in tree.branches)
        found = {value for tree in trees for _, value in tree.entries()}
        return found.pop() if len(found) == 1 else None

    def _by_letters(self, slot: str) -> dict[str, Value]:
        """A slot's listed values, by their letters without spaces or a leading article."""
        trees = self._domain.vocabulary.trees(slot)
        return {letters_without_article("".join(words)): value for tree in trees for words, value in tree.entries()}

    def _letters(self, text: str) -> str:
        return "".join(self._domain.vocabulary.plain(text))
