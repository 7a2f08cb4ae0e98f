"""Splits text into plain words: lower case, without accents or apostrophes, and with numbers spelt out.

Typed text, transcripts and templates all become the same plain words before they are compared.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

# "1.5", "1,000" and "-2" stay whole, so that they are never read as other numbers.
_WORD = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,:/]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)*|&")
_ABBREVIATIONS = {"&": "and", "oz": "ounce", "ok": "okay", "grey": "gray"}


class Word(NamedTuple):
    """A plain word, and the span of the text that it came from."""

    plain: str
    start: int
    end: int


def split_words(text: str) -> list[Word]:
    """The plain words of `text`, each with its place there."""
    return [Word(plain, *match.span()) for match in _WORD.finditer(text) for plain in _plain_forms(match[0])]


@lru_cache(maxsize=1024)
def plain_words(text: str) -> tuple[str, ...]:
    """The plain words of `text`: "I'd like 2" gives ("id", "like", "two")."""
    return tuple(word.plain for word in split_words(text))


def composed(text: str) -> str:
    """Put each accent inside its letter, so that the accent doesn't split the word."""
    return unicodedata.normalize("NFC", text)


def printable(text: str) -> str:
    """Make `text` safe for a terminal or a log: control characters are shown, not obeyed."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def number_words(number: int) -> str:
    """Spell a number out: 21 gives "twenty-one"."""
    return _number_speller()(number)


@lru_cache(maxsize=16384)
def _plain_forms(written: str) -> tuple[str, ...]:
    """The plain words for one written word. A number may give several."""
    if written.isdecimal() and len(written) < 7:
        return plain_words(number_words(int(written)))
    letters = unicodedata.normalize("NFKD", written).casefold()
    word = "".join(letter for letter in letters if not unicodedata.combining(letter) and letter not in "'’")
    return (_ABBREVIATIONS.get(word, word),)


@cache
def _number_speller() -> Callable[[int], str]:
    engine = RbnfEngine.for_language("en")
    return lambda number: engine.format_number(number).text


def repeats(text: str, line: str) -> bool:
    """Whether over two thirds of the words of `text` stand in `line`."""
    words, known = plain_words(text), set(plain_words(line))
    return 3 * sum(word in known for word in words) > 2 * len(words)
