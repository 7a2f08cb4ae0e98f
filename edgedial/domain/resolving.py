"""Turns the words said for a slot into its canonical value. The templates and the models both come this way."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from edgedial.domain.grammar import Grammar
from edgedial.domain.schema import DomainFile
from edgedial.domain.tuning import tuning
from edgedial.domain.vocabulary import Phrases, Vocabulary
from edgedial.language.english import singular, sound_of
from edgedial.language.text import plain_words
from edgedial.language.times import time_of
from edgedial.models.bundle import SHIPPED, SHIPPED_NAMES, TOKENIZER
from edgedial.protocol.plan import UNLISTED, Value


class Resolver:
    """Finds a slot's listed value by its spelling, by its sound, or by mending a typo."""

    def __init__(self, spec: DomainFile, vocabulary: Vocabulary, grammar: Grammar) -> None:
        self._spec, self._vocabulary = spec, vocabulary
        # A slot takes plurals only in a task whose templates say them: "bring the apples" is not about one apple.
        self._trees: dict[tuple[str | None, str], dict[Phrases, None]] = {}
        for node in grammar.nodes:
            for arc in node.slots:
                self._trees.setdefault((node.task, arc.slot), {}).update(dict.fromkeys(arc.trees))
        self._index = lru_cache(None)(self._build_index)

    def resolve(self, said: str, slot: str, task: str | None) -> tuple[Value, bool]:
        """Return the value that `said` means, and whether it is beyond doubt: listed, and not a mended typo."""
        words = plain_words(said)
        by_letters, by_sound = self._index(slot, task)
        padding = {word for phrase in self._spec.slot(slot).padding for word in plain_words(phrase)}
        letters = "".join(words)
        unpadded = [index for index, word in enumerate(words) if word not in padding]
        unpadded_letters = "".join(words[unpadded[0] : unpadded[-1] + 1]) if unpadded else ""
        value, certain = by_letters.get(letters) or by_letters.get(unpadded_letters), True
        time = time_of(said) if self._vocabulary.has_times else None
        if time and (fitting := [by_letters[candidate] for candidate in time.candidates if candidate in by_letters]):
            # The slot's first list that has either half of the day decides.
            value = min(fitting, key=lambda match: self._spec.slot(slot).lists.index(match.kind))
            certain = sum(match.kind == value.kind for match in fitting) == 1
        if not value and (alike := by_sound.get(sound_of(letters))):
            # People spell a name as they like, but a real word is what it is.
            value = alike if str(alike.value).istitle() or not is_english(words) else None
        if not value and letters.isalpha() and len(letters) >= tuning.letters_for_one_typo:
            value, certain = _with_typo_mended(letters, words, by_letters), False
        return (Value(value.value, value.kind, said), certain) if value else (Value(said, UNLISTED, said), False)

    def tasks_saying(self, slot: str, kind: str) -> list[str]:
        """The tasks whose templates fill `slot` from the list `kind`."""
        [tree] = self._vocabulary.trees(slot, kind)
        return [task for (task, name), trees in self._trees.items() if task and name == slot and tree in trees]

    def _build_index(self, slot: str, task: str | None) -> tuple[dict[str, Value], dict[str, Value | None]]:
        """Values by their letters without spaces, and by their sound where only one sounds so."""
        by_letters: dict[str, Value] = {}
        for tree in [*self._vocabulary.trees(slot), *self._trees.get((task, slot), ())]:
            for words, value in tree.entries():
                by_letters.setdefault("".join(words), value)
        by_sound: dict[str, Value | None] = {}
        for letters, value in by_letters.items():
            sound = sound_of(letters)
            by_sound[sound] = value if by_sound.get(sound, value) == value else None
        return by_letters, by_sound


def _with_typo_mended(letters: str, words: Sequence[str], by_letters: dict[str, Value]) -> Value | None:
    """The one value that lies within a typo or two of `letters`, unless `words` are real words as they stand."""
    max_typos = 1 + (len(letters) >= tuning.letters_for_two_typos)
    close = process.extract(letters, by_letters.keys(), scorer=OSA.distance, score_cutoff=max_typos, limit=None)
    values = {
        by_letters[spelling]
        for spelling, _, _ in close
        if spelling[0] == letters[0] and isinstance(by_letters[spelling].value, str)
    }
    return values.pop() if len(values) == 1 and not is_english(words) else None


def is_english(words: Sequence[str]) -> bool:
    """Whether all of `words` are common English words or names, or plurals of them."""
    return all(word in _lexicon() or singular(word) in _lexicon() for word in words)


@cache
def _lexicon() -> frozenset[str]:
    """BERT's vocabulary, which has the 20,000 or so commonest words and names whole."""
    return frozenset(json.loads((SHIPPED / SHIPPED_NAMES["bert"] / TOKENIZER).read_bytes())["model"]["vocab"])
