"""Between text and Whisper's tokens. `tokenizers` takes several times as long to load them."""

import json
import re
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from edgedial.asr.whisper.model import END, Tokens
from edgedial.errors import DamagedModelError

CACHED = 4096
# No token spans two of these. Merging takes the square of a piece's length, so that is bounded.
_PIECE = re.compile(r"'(?:s|t|re|ve|m|ll|d)| ?[^\W\d_]{1,50}| ?\d{1,50}| ?(?:[^\s\w]|_){1,50}|\s")
# The vocabulary writes each byte as a letter, and those that don't print as the letters from U+0100 on.
_LETTER_OF = {byte: 256 + at for at, byte in enumerate([*range(33), *range(127, 161), 173])}
_BYTE_OF = {letter: byte for byte, letter in _LETTER_OF.items()}
# Whisper describes noise in these: "[BLANK_AUDIO]", "(water running)".
_ANNOTATION = tuple("[](){}*♪♫<>")


class Tokenization:
    def __init__(self, path: Path) -> None:
        try:
            # The rest of the file takes longer to parse, and isn't needed: a token's number is the rank of its merge.
            table = path.read_bytes().partition(b'"vocab":')[2].partition(b'"merges":')[0].decode()
            self._numbers: dict[str, int] = json.loads(table.rstrip().removesuffix(","))
        except (OSError, ValueError) as error:
            raise DamagedModelError(path) from error
        self._written = sorted(self._numbers, key=self._numbers.__getitem__)
        self.text = lru_cache(CACHED)(self._text)
        self._piece_tokens = lru_cache(CACHED)(self._merged)

    def tokens(self, text: str) -> Tokens:
        """Never a control token, whatever the text."""
        return tuple(token for piece in _PIECE.findall(text) for token in self._piece_tokens(piece))

    def is_annotation(self, token: int) -> bool:
        return self.text((token,)).lstrip().startswith(_ANNOTATION)

    def _merged(self, piece: str) -> list[int]:
        written, numbers = piece.encode(errors="replace").decode("latin-1").translate(_LETTER_OF), self._numbers
        parts = [written] if written in numbers else list(written)
        while (ranks := [numbers.get(left + right, END) for left, right in pairwise(parts)]) and min(ranks) < END:
            at = ranks.index(min(ranks))
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [numbers[part] for part in parts]

    def _text(self, tokens: Tokens) -> str:
        written = "".join(self._written[token] for token in tokens if token != END)
        return written.translate(_BYTE_OF).encode("latin-1").decode(errors="replace")
