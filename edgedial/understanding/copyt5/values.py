"""The paper's post-processing: from the words that the model wrote for a slot to a value that can be trusted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from rapidfuzz import fuzz, process

from edgedial.domain.loading import Domain
from edgedial.domain.resolving import is_english
from edgedial.language.english import FUNCTION_WORDS
from edgedial.language.text import Word
from edgedial.protocol.plan import Step, Value
from edgedial.understanding.copyt5.states import Change, Words
from edgedial.understanding.tuning import tuning


class Values:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._listed = lru_cache(None)(self._by_letters)

    def settle(
        self, words: Words, slot: str, task: str, texts: Sequence[str], state: Sequence[Step]
    ) -> tuple[Value, bool] | None:
        """The value and whether it is beyond doubt, or None if it was made up. `texts` start with this turn's."""
        domain, letters = self._domain, "".join(words)
        if not domain.spec.carry_over:
            said, likeness = self._nearest(words, texts[:1])
            value, certain = domain.resolver.resolve(said, slot, task)
            return (value, certain and likeness == 100) if likeness >= tuning.grounded_similarity else None
        said, likeness = self._nearest(words, texts)
        held = (each for step in state for each in step.slots.values() if self._letters(str(each.value)) == letters)
        if likeness < 100 and (earlier := next(held, None)):
            said, likeness = str(earlier.value), 100
        value, certain = domain.resolver.resolve(said if likeness == 100 else " ".join(words), slot, task)
        is_name = domain.spec.slot(slot).open
        if not value.listed and is_name:
            if likeness < tuning.snap_similarity and (begun := self._begun(words, texts)):
                said, likeness = begun, tuning.grounded_similarity
            # A name from the model's memory gives way to what was said.
            known = self._snapped(letters, slot) or self._snapped(self._letters(said), slot)
            known = known or self._completed(words, slot)
            value = known or (
                domain.resolver.resolve(said, slot, task)[0] if likeness >= tuning.grounded_similarity else value
            )
        if (is_name and likeness < tuning.grounded_similarity and not (value.listed and len(words) == 1)) or not (
            is_name or value.listed
        ):
            return None if likeness < 100 else (value, False)
        return replace(value, text=said if likeness >= tuning.grounded_similarity else None), certain

    def is_possible(self, change: Change, task: str) -> bool:
        """A listed restaurant is no hotel's name, and no journey ends where it began."""
        names = {slot: "".join(words) for slot, words in change.slots if words and self._domain.spec.slot(slot).open}
        for slot, letters in names.items():
            value = self._listed(slot).get(letters)
            tasks = self._domain.resolver.tasks_saying(slot, value.kind) if value else ()
            if tasks and task not in tasks:
                return False
        return len(set(names.values())) == len(names)

    def _nearest(self, words: Words, texts: Sequence[str]) -> tuple[str, float]:
        """The stretch of the conversation that is most like `words`, as it was written."""
        spans: list[tuple[str, Sequence[Word]]] = []
        for text in texts:
            said = self._domain.vocabulary.split(text)
            for at in range(len(said)):
                if tuple(word.plain for word in said[at : at + len(words)]) == words:
                    return text[said[at].start : said[at + len(words) - 1].end], 100
                spans += ((text, said[at:end]) for end in range(at + 1, min(at + len(words) + 2, len(said)) + 1))
        letters = ["".join(word.plain for word in span) for _, span in spans]
        if not (found := process.extractOne("".join(words), letters, scorer=fuzz.ratio)):
            return "", 0
        text, span = spans[found[2]]
        return text[span[0].start : span[-1].end], found[1]

    def _begun(self, words: Words, texts: Sequence[str]) -> str:
        """The model may copy how a name starts and make up the rest: "ravenna restaurant" for "Ravenna Diner"."""
        for text in texts if words[0] not in FUNCTION_WORDS else ():
            said = self._domain.vocabulary.split(text)
            for at in (at for at, word in enumerate(said) if word.plain == words[0]):
                rest = takewhile(lambda word: word.plain not in FUNCTION_WORDS, said[at + 1 : at + len(words)])
                return text[said[at].start : [said[at], *rest][-1].end]
        return ""

    def _snapped(self, letters: str, slot: str) -> Value | None:
        listed = self._listed(slot)
        found = process.extractOne(
            letters.removeprefix("the"), listed.keys(), scorer=fuzz.ratio, score_cutoff=tuning.snap_similarity
        )
        return listed[found[0]] if found else None

    def _completed(self, words: Words, slot: str) -> Value | None:
        """The one listed name that starts so: "Stansted" is Stansted Airport, but "station" no Station Hotel."""
        words = words[words[0] == "the" :] or words
        if len(words) < 2 and is_english(words):
            return None
        trees = self._domain.vocabulary.trees(slot)
        for word in words:
            trees = tuple(tree.branches[word] for tree in trees if word in tree.branches)
        found = {value for tree in trees for _, value in tree.entries()}
        return found.pop() if len(found) == 1 else None

    def _by_letters(self, slot: str) -> dict[str, Value]:
        trees = self._domain.vocabulary.trees(slot)
        return {"".join(words).removeprefix("the"): value for tree in trees for words, value in tree.entries()}

    def _letters(self, text: str) -> str:
        return "".join(self._domain.vocabulary.plain(text))
