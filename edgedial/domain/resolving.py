"""From the words said for a slot to its canonical value. The templates and the model both come this way."""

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
    def __init__(self, spec: DomainFile, vocabulary: Vocabulary, grammar: Grammar) -> None:
        self._spec, self._vocabulary = spec, vocabulary
        # A slot takes plurals only in a task whose templates say them: "bring the apples" is not about one apple.
        self._trees: dict[tuple[str | None, str], dict[Phrases, None]] = {}
        for node in grammar.nodes:
            for arc in node.slots:
                self._trees.setdefault((node.task, arc.slot), {}).update(dict.fromkeys(arc.trees))
        self._index = lru_cache(None)(self._indexed)

    def resolve(self, said: str, slot: str, task: str | None) -> tuple[Value, bool]:
        """The value, and whether it is beyond doubt: listed, and not reached by mending a typo."""
        words = plain_words(said)
        spelt, sounding = self._index(slot, task)
        padding = {word for each in self._spec.slot(slot).padding for word in plain_words(each)}
        letters = "".join(words)
        inside = [at for at, word in enumerate(words) if word not in padding]
        core = "".join(words[inside[0] : inside[-1] + 1]) if inside else ""
        value, certain = spelt.get(letters) or spelt.get(core), True
        time = time_of(said) if self._vocabulary.has_times else None
        if time and (fitting := [spelt[each] for each in time.candidates if each in spelt]):
            # The slot's first list that has either half of the day decides.
            value = min(fitting, key=lambda each: self._spec.slot(slot).lists.index(each.kind))
            certain = sum(each.kind == value.kind for each in fitting) == 1
        if not value and (alike := sounding.get(sound_of(letters))):
            # People spell a name as they like, but a real word is what it is.
            value = alike if str(alike.value).istitle() or not is_english(words) else None
        if not value and letters.isalpha() and len(letters) >= tuning.letters_for_one_typo:
            value, certain = _mended(letters, words, spelt), False
        return (Value(value.value, value.kind, said), certain) if value else (Value(said, UNLISTED, said), False)

    def tasks_saying(self, slot: str, kind: str) -> list[str]:
        """The tasks whose templates fill `slot` from that list."""
        [tree] = self._vocabulary.trees(slot, kind)
        return [task for (task, name), trees in self._trees.items() if task and name == slot and tree in trees]

    def _indexed(self, slot: str, task: str | None) -> tuple[dict[str, Value], dict[str, Value | None]]:
        """Values by their letters without spaces, and by their sound where only one sounds so."""
        spelt: dict[str, Value] = {}
        for tree in [*self._vocabulary.trees(slot), *self._trees.get((task, slot), ())]:
            for words, value in tree.entries():
                spelt.setdefault("".join(words), value)
        sounding: dict[str, Value | None] = {}
        for letters, value in spelt.items():
            sound = sound_of(letters)
            sounding[sound] = value if sounding.get(sound, value) == value else None
        return spelt, sounding


def _mended(letters: str, words: Sequence[str], spelt: dict[str, Value]) -> Value | None:
    typos = 1 + (len(letters) >= tuning.letters_for_two_typos)
    close = process.extract(letters, spelt.keys(), scorer=OSA.distance, score_cutoff=typos, limit=None)
    values = {spelt[each] for each, _, _ in close if each[0] == letters[0] and isinstance(spelt[each].value, str)}
    return values.pop() if len(values) == 1 and not is_english(words) else None


def is_english(words: Sequence[str]) -> bool:
    return all(word in _lexicon() or singular(word) in _lexicon() for word in words)


@cache
def _lexicon() -> frozenset[str]:
    """BERT's vocabulary, which has the 20,000 or so commonest words and names whole."""
    return frozenset(json.loads((SHIPPED / SHIPPED_NAMES["bert"] / TOKENIZER).read_bytes())["model"]["vocab"])
