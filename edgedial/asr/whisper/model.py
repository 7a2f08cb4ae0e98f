"""One size of Whisper: sound and a token prefix in, the next token's log probabilities out."""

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
        try:
            self.embeddings: NDArray[np.float16] = np.load(folder / "embeddings.npy", mmap_mode="r")
        except (OSError, ValueError, EOFError) as error:
            raise DamagedModelError(folder / "embeddings.npy") from error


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
        opening = (EARLIER_TEXT, *prompt, *START)
        self._opening = count = len(opening)
        [self._scores[()]] = self._run(opening, np.arange(count), np.tri(count, dtype=bool), np.array([count - 1]))

    def __contains__(self, prefix: Tokens) -> bool:
        return prefix in self._places

    def pop(self, prefix: Tokens) -> NDArray[np.float32]:
        """The log probability of each token after `prefix`."""
        return self._scores.pop(prefix)

    def score(self, sequences: Iterable[Tokens]) -> None:
        """Score every new prefix of `sequences`, in one decoder run."""
        fresh: list[Tokens] = []
        for sequence in sequences:
            for length in range(1, len(sequence) + 1):
                if (prefix := sequence[:length]) not in self._places:
                    self._places[prefix] = [*self._places[prefix[:-1]], len(self._places) - 1]
                    fresh.append(prefix)
        sees = np.zeros((len(fresh), self._opening + len(self._places) - 1), bool)
        sees[:, : self._opening] = True
        for row, prefix in zip(sees[:, self._opening :], fresh, strict=True):
            row[self._places[prefix]] = True
        positions = np.array([self._opening + len(prefix) - 1 for prefix in fresh])
        scores = self._run([prefix[-1] for prefix in fresh], positions, sees, np.arange(len(fresh)))
        self._scores.update(zip(fresh, scores, strict=True))

    def _run(
        self, tokens: Sequence[int], positions: NDArray[np.intp], sees: NDArray[np.bool_], wanted: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        scores, *self._cache = self._model.decoder(
            {
                "embeddings": self._model.embeddings[list(tokens)].astype(np.float32),
                "positions": positions,
                "mask": np.where(sees, np.float32(0), np.float32(-1e9)),
                "wanted": wanted,
                **{f"cache_{index}": part for index, part in enumerate(self._cache)},
                **self._inputs,
            }
        )
        return scores
