"""Converts between text and Whisper's tokens."""

from functools import lru_cache
from pathlib import Path

from edgedial.asr.whisper.model import END, Tokens
from edgedial.models.tokenizer import load_tokenizer

CACHED = 4096
# Whisper describes noise in these: "[BLANK_AUDIO]", "(water running)".
_ANNOTATION_MARKS = tuple("[](){}*♪♫<>")


class Tokenization:
    """Whisper's tokenizer: `tokens` encodes, and `text` decodes."""

    def __init__(self, path: Path) -> None:
        self._tokenizer = load_tokenizer(path)
        self.text = lru_cache(CACHED)(self._text)

    def tokens(self, text: str) -> Tokens:
        """The tokens of `text`, less any control token that it spells out."""
        encoded = self._tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)
        return tuple(token for token in encoded.ids if token < END)

    def is_annotation(self, token: int) -> bool:
        """Whether `token` is a bracket or a like sign, with which Whisper describes noise."""
        return self.text((token,)).lstrip().startswith(_ANNOTATION_MARKS)

    def _text(self, tokens: Tokens) -> str:
        return str(self._tokenizer.decode([token for token in tokens if token != END]))
