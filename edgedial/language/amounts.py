"""The words with which people change a part of an amount."""

from collections.abc import Sequence
from itertools import pairwise

from edgedial.language.english import NUMERALS

LESS = frozenset({"less", "fewer", "minus", "away", "off", "out", "subtract", "lose"})
CHANGES = frozenset(
    {"make", "change", "swap", "switch", "replace", "exchange", "turn", "be", "instead", "rather", "of"}
)
IN_PLACE_OF = ("instead of", "rather than", "in place of")  # after these comes what is given up
LINKS = frozenset({"of", "the", "my", "our", "those", "these", "less", "fewer"})  # as in "one of the lattes"
ADDS = frozenset({"and", "plus", "or"})
UP_TO = "to"  # "drop it to one" names what is left
ALL_WORDS = LESS | CHANGES | LINKS | {"place", "order", "list", "both"}
ONLY = frozenset({"only", "just", "keep"})


def is_reduction(words: Sequence[str]) -> bool:
    """Whether it asks for fewer of something, as "one less latte" does, and so orders nothing."""
    return "fewer" in words or any(word == "less" and before in NUMERALS for before, word in pairwise(words))
