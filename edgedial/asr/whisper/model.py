"""One size of Whisper: sound and a token prefix in, the next token's log probabilities out."""

import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edgedial.errors import DamagedModelError
from edgedial.models.runtime import Network

Tokens = tuple[int, ...]
END = 50256
EARLIER_TEXT = 50360
START: Tokens = (50257, 50362)  # start of transcript, no timestamps


class Model:
    def __init__(self, folder: Path, threads: int) -> None:
        self.encoder = Network(folder / "encoder.onnx", threads)
        self.decoder = Network(folder / "decoder.onnx", threads)
        table = folder / "embeddings.npy"
        try:
            layout = np.load(table, mmap_mode="r")
            self._file = table.open("rb", buffering=0)
        except (OSError, ValueError, EOFError) as error:
            raise DamagedModelError(table) from error
        weakref.finalize(self, self._file.close)
        self._offset, self._row_bytes = layout.offset, layout[0].nbytes

    def embeddings(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """Read, because a mapped row brings its neighbours into memory, and over the hours the whole table."""
        size = self._row_bytes
        rows = b"".join(os.pread(self._file.fileno(), size, self._offset + token * size) for token in tokens)
        return np.frombuffer(rows, np.float16).reshape(len(tokens), -1).astype(np.float32)


class TokenTree:
    """The prefixes scored so far for one utterance.

    All share one cache of keys and values, and a mask shows each token its own ancestors. So one decoder
    run takes any mix of rival hypotheses and guessed continuations, and the cache is never reordered.
    """

    def __init__(self, model: Model, sound: Mapping[str, NDArray[Any]], prompt: Tokens) -> None:
        self._model = model
        memory = model.encoder(sound)
        self._inputs = {f"memory_{index}": part for index, part in enumerate(memory)}
        self._inputs["frame_weights"] = sound["frame_weights"]
        # Keys, then values, for each layer
        self._cache = [part[:, :0] if index % 2 else part[..., :0] for index, part in enumerate(memory)]
        self._scores: dict[Tokens, NDArray[np.float32]] = {}
        self._places: dict[Tokens, list[int]] = {(): []}  # in the cache after the opening, of each prefix's tokens
        self._unread: Tokens = (EARLIER_TEXT, *prompt, *START)
        self._opening = len(self._unread)

    def __contains__(self, prefix: Tokens) -> bool:
        return prefix in self._places

    def __getitem__(self, prefix: Tokens) -> NDArray[np.float32]:
        """The log probability of each token after `prefix`."""
        return self._scores[prefix]

    def release(self, shorter_than: int) -> None:
        """Free the scores of prefixes that the search has passed. Each takes 200 kB."""
        self._scores = {prefix: each for prefix, each in self._scores.items() if len(prefix) >= shorter_than}

    def score(self, sequences: Iterable[Tokens]) -> None:
        """Score every new prefix of `sequences`, in one decoder run. The first run reads the prompt too."""
        opening, self._unread = self._unread, ()
        fresh: list[Tokens] = []
        for sequence in sequences:
            for length in range(1, len(sequence) + 1):
                if (prefix := sequence[:length]) not in self._places:
                    self._places[prefix] = [*self._places[prefix[:-1]], len(self._places) - 1]
                    fresh.append(prefix)
        positions = np.array([*range(len(opening)), *(self._opening + len(prefix) - 1 for prefix in fresh)])
        sees = np.zeros((len(positions), self._opening + len(self._places) - 1), bool)
        sees[:, : self._opening] = np.arange(self._opening) <= positions[:, None]
        for row, prefix in zip(sees[len(opening) :, self._opening :], fresh, strict=True):
            row[self._places[prefix]] = True
        scored = [(), *fresh] if opening else fresh
        tokens, wanted = [*opening, *(prefix[-1] for prefix in fresh)], np.arange(len(positions))[-len(scored) :]
        self._scores.update(zip(scored, self._run(tokens, positions, sees, wanted), strict=True))

    def _run(
        self, tokens: Sequence[int], positions: NDArray[np.intp], sees: NDArray[np.bool_], wanted: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        scores, *self._cache = self._model.decoder(
            {
                "embeddings": self._model.embeddings(tokens),
                "positions": positions,
                "mask": np.where(sees, np.float32(0), np.float32(-1e9)),
                "wanted": wanted,
                **{f"cache_{index}": part for index, part in enumerate(self._cache)},
                **self._inputs,
            }
        )
        return scores
