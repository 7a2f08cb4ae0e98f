"""Runs one size of Whisper: sound and a token prefix in, the next token's log probabilities out."""

import os
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edgedial.errors import DamagedModelError
from edgedial.models.descriptions import descriptions
from edgedial.models.runtime import Network

Tokens = tuple[int, ...]
END = 50256
EARLIER_TEXT = 50360  # starts a prompt
START: Tokens = (50257, 50362)  # start of transcript, no timestamps


class Model:
    """The encoder, decoder, token embeddings and fitted constants of one size of Whisper."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.calibration = descriptions()[folder.name].calibration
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
        """Read the embeddings of `tokens` from their file.

        The file isn't mapped, because a mapped row brings its neighbours into memory, and over the hours the whole
        table.
        """
        size = self._row_bytes
        rows = b"".join(os.pread(self._file.fileno(), size, self._offset + token * size) for token in tokens)
        return np.frombuffer(rows, np.float16).reshape(len(tokens), -1).astype(np.float32)


class TokenTree:
    """Scores prefixes of tokens for one utterance, and keeps the scores.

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
        # Where each prefix's tokens lie in the cache, counted from the end of the opening
        self._cache_indices: dict[Tokens, list[int]] = {(): []}
        self._unread_opening: Tokens = (EARLIER_TEXT, *prompt, *START)
        self._opening_length = len(self._unread_opening)

    def __contains__(self, prefix: Tokens) -> bool:
        return prefix in self._cache_indices

    def __getitem__(self, prefix: Tokens) -> NDArray[np.float32]:
        """The log probability of each token after `prefix`."""
        return self._scores[prefix]

    def release(self, shorter_than: int) -> None:
        """Free the scores of prefixes that the search has passed. Each takes 200 kB."""
        self._scores = {prefix: scores for prefix, scores in self._scores.items() if len(prefix) >= shorter_than}

    def score(self, sequences: Iterable[Tokens]) -> None:
        """Score every new prefix of `sequences`, in one decoder run. The first run reads the prompt too."""
        opening, self._unread_opening = self._unread_opening, ()
        new_prefixes: list[Tokens] = []
        for sequence in sequences:
            for length in range(1, len(sequence) + 1):
                if (prefix := sequence[:length]) not in self._cache_indices:
                    self._cache_indices[prefix] = [*self._cache_indices[prefix[:-1]], len(self._cache_indices) - 1]
                    new_prefixes.append(prefix)
        positions = np.array(
            [*range(len(opening)), *(self._opening_length + len(prefix) - 1 for prefix in new_prefixes)]
        )
        visible = np.zeros((len(positions), self._opening_length + len(self._cache_indices) - 1), bool)
        visible[:, : self._opening_length] = np.arange(self._opening_length) <= positions[:, None]
        for row, prefix in zip(visible[len(opening) :, self._opening_length :], new_prefixes, strict=True):
            row[self._cache_indices[prefix]] = True
        scored = [(), *new_prefixes] if opening else new_prefixes
        tokens, wanted = [*opening, *(prefix[-1] for prefix in new_prefixes)], np.arange(len(positions))[-len(scored) :]
        self._scores.update(zip(scored, self._run(tokens, positions, visible, wanted), strict=True))

    def _run(
        self, tokens: Sequence[int], positions: NDArray[np.intp], visible: NDArray[np.bool_], wanted: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """Run the decoder on `tokens`, add them to the cache, and return the scores that follow the `wanted` ones."""
        scores, *self._cache = self._model.decoder(
            {
                "embeddings": self._model.embeddings(tokens),
                "positions": positions,
                "mask": np.where(visible, np.float32(0), np.float32(-1e9)),
                "wanted": wanted,
                **{f"cache_{index}": part for index, part in enumerate(self._cache)},
                **self._inputs,
            }
        )
        return scores
