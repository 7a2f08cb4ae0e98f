"""Draws labelled words from templates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from hassil.expression import ListReference

from edgedial.domain import templates
from edgedial.domain.loading import Domain
from edgedial.domain.sampling import random_walk
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import FUNCTION_WORDS, plural, with_articles_mended
from edgedial.language.text import plain_words
from edgedial.understanding.tagging import NEXT
from export.wordings import NOVEL, Wordings, label_of

UNLISTED_SHARE = 0.3
_ONSETS = ("b", "br", "ch", "d", "f", "g", "gr", "h", "j", "k", "l", "m", "n", "p", "pl", "r", "s", "sh", "t", "v", "z")
_RHYMES = ("a", "an", "ar", "e", "el", "en", "i", "ik", "in", "o", "on", "os", "u", "um", "y")


@dataclass(frozen=True)
class Words:
    words: tuple[str, ...]
    slot: str = ""


@dataclass(frozen=True)
class Opening:
    """A new stretch starts here."""

    kind: str
    link: int = NEXT


Piece = Words | Opening


class Phraser:
    def __init__(self, domain: Domain, wordings: Wordings, random: Random) -> None:
        self._domain, self._wordings, self._random = domain, wordings, random
        self._slots = {slot for task in domain.spec.tasks.values() for slot in task.slots}

    def draw(self, choices: Sequence[str], from_domain: bool = False) -> list[Piece]:
        """One of the templates, filled in. The domain's own use its rules alone."""
        rules = self._domain.spec.rules if from_domain else self._domain.spec.rules | self._wordings.rules
        pieces: list[Piece] = []
        text = ""
        for part in random_walk(templates.parse(self._random.choice(choices)), rules, self._random, left_out=0.45):
            if isinstance(part, str):
                text += part
                continue
            piece = self._referred(part)
            if isinstance(piece, Words) and piece.words:
                text = with_articles_mended(f"{text} {piece.words[0]}".replace("  ", " ")).removesuffix(piece.words[0])
            pieces += Words(plain_words(text)), piece
            text = ""
        return self._padded([*pieces, Words(plain_words(text))])

    def value(self, slot: str) -> Words:
        return Words(plain_words(self._slot_text(slot)), slot)

    def _referred(self, reference: ListReference) -> Piece:
        if reference.is_capture:
            return Opening(reference.list_name)
        if label := label_of(reference):
            return Words(plain_words(label[1]), label[0])
        name, only, number = templates.reference_parts(reference)
        if only == PRONOUN:
            text = self._random.choice(self._domain.spec.slot(name).pronouns or [self._slot_text(name)])
        else:
            text = self._slot_text(name) if name in self._slots and not only else self._list_text(only or name)
        if number == templates.PLURAL or (number and self._random.random() < 0.5):
            text = plural(text)
        return Words(plain_words(text), name if name in self._slots else "")

    def _slot_text(self, slot: str) -> str:
        lists = [each for each in self._domain.vocabulary.phrases(slot, None) if each]
        is_number = all(
            phrase.isdecimal() or not set(plain_words(phrase)) - FUNCTION_WORDS for each in lists for phrase in each[:3]
        )
        if lists and (is_number or self._random.random() > UNLISTED_SHARE):
            return self._random.choice(self._random.choice(lists))
        if slot in self._wordings.unlisted:
            return self._text(self._wordings.unlisted[slot])
        return (
            self._novel()
            if not lists or self._random.random() < 0.4
            else self._random.choice(self._random.choice(lists))
        )

    def _list_text(self, name: str) -> str:
        if name == NOVEL:
            return self._novel()
        if name in self._wordings.values:
            return self._text(self._wordings.values[name])
        return self._random.choice(self._domain.vocabulary.list_phrases(name) or [self._novel()])

    def _text(self, choices: Sequence[str]) -> str:
        return " ".join(words_of(self.draw(choices)))

    def _novel(self) -> str:
        syllables = range(self._random.randint(2, 3))
        return "".join(self._random.choice(_ONSETS) + self._random.choice(_RHYMES) for _ in syllables)

    def _padded(self, pieces: list[Piece]) -> list[Piece]:
        """Widen each value over its slot's padding, so that "person wearing a red shirt" is always one span."""
        for at, piece in enumerate(pieces):
            if isinstance(piece, Words) and piece.slot and (padding := self._domain.spec.slot(piece.slot).padding):
                before, after = pieces[at - 1], pieces[at + 1]
                assert isinstance(before, Words) and isinstance(after, Words)
                left = len(before.words) - _padding_length(before.words[::-1], padding)
                right = _padding_length(after.words, padding)
                widened = replace(piece, words=before.words[left:] + piece.words + after.words[:right])
                pieces[at - 1 : at + 2] = Words(before.words[:left]), widened, Words(after.words[right:])
        return pieces


def words_of(pieces: Iterable[Piece]) -> list[str]:
    return [word for piece in pieces if isinstance(piece, Words) for word in piece.words]


def _padding_length(words: Sequence[str], padding: Sequence[str]) -> int:
    """How far padding runs from the start of `words`, short of any article or preposition at its end."""
    run = next((at for at, word in enumerate(words) if word not in padding), len(words))
    return next((end for end in range(run, 0, -1) if words[end - 1] not in FUNCTION_WORDS), 0)
