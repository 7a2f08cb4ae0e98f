"""Converts between words and CopyT5's tokens."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from edgedial.models.tokenizer import load_tokenizer

START, END, UNKNOWN = 0, 1, 2  # as in T5, where padding starts the output
WORD_START = "▁"
MAX_INPUT, MAX_OUTPUT = 256, 96


class Pieces:
    """CopyT5's vocabulary of word pieces.

    Markers are entries of the vocabulary too. A plain word holds no "<", so no user can say one.
    """

    def __init__(self, path: Path) -> None:
        self._tokenizer = load_tokenizer(path)
        self.names: list[str] = [name for name, _ in json.loads(path.read_bytes())["model"]["vocab"]]
        self.markers = {name: token for token, name in enumerate(self.names) if name.startswith("<")}
        self._word_tokens = lru_cache(1 << 16)(self._split)

    def tokens(self, words: Iterable[str]) -> list[int]:
        """The tokens of some words and markers."""
        return [token for word in words for token in self._word_tokens(word)]

    def fitted(self, parts: Sequence[Sequence[str]]) -> list[int] | None:
        """The input's tokens, less the oldest history if there are too many.

        None if the state and this turn alone are too long.
        """
        state, *history, turn = map(self.tokens, parts)
        if (room := MAX_INPUT - len(state) - len(turn) - 1) < 0:
            return None
        earlier = [token for said in history for token in said]
        return [*state, *earlier[max(0, len(earlier) - room) :], *turn, END]

    def words(self, tokens: Iterable[int], said: Iterable[str]) -> list[str]:
        """Join tokens into words. A word with letters that the vocabulary lacks gets them back from what was `said`."""
        groups: list[list[int]] = []
        for token in tokens:
            if not groups or (token != UNKNOWN and self.names[token].startswith((WORD_START, "<"))):
                groups.append([])
            groups[-1].append(token)
        originals = {self._word_tokens(word): word for word in said}
        spelt = (
            originals.get(tuple(group))
            or "".join(self.names[token] for token in group if token != UNKNOWN).replace(WORD_START, "")
            for group in groups
        )
        return list(filter(None, spelt))

    def _split(self, word: str) -> tuple[int, ...]:
        if word in self.markers:
            return (self.markers[word],)
        return tuple(self._tokenizer.encode(word, add_special_tokens=False).ids)
