"""One size of Whisper: sound and a token prefix in, the next token's log probabilities out."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edgedial.models.runtime import Network

Tokens = tuple[int, ...]
END = 50256
START: Tokens = (50257, 50362)  # start of transcript, no timestamps


class Model:
    def __init__(self, folder: Path, threads: int) -> None:
        self.encoder = Network(folder / "encoder.onnx", threads)
        self.decoder = Network(folder / "decoder.onnx", threads)
        self.embeddings: NDArray[np.float16] = np.load(folder / "embeddings.npy", mmap_mode="r")


class TokenTree:
    """The prefixes scored so far for one utterance.

    All share one cache of keys and values, and a mask shows each token its own ancestors. So one decoder
    run takes any mix of rival hypotheses and guessed continuations, and the cache is never reordered.
    """

    def __init__(self, model: Model, sound: Mapping[str, NDArray[Any]], start: Tokens = START) -> None:
        self._model = model
        self._start = start
        memory = model.encoder(sound)
        self._inputs = {f"memory_{index}": part for index, part in enumerate(memory)}
        self._inputs["frame_weights"] = sound["frame_weights"]
        self._cache = [part[:, :0] if index % 2 else part[..., :0] for index, part in enumerate(memory)]
        self._paths: dict[Tokens, list[int]] = {(): []}
        self._scores: dict[Tokens, NDArray[np.float32]] = {}

    def __contains__(self, prefix: Tokens) -> bool:
        return self._start + prefix in self._scores

    def pop(self, prefix: Tokens) -> NDArray[np.float32]:
        """The log probability of each token after `prefix`."""
        return self._scores.pop(self._start + prefix)

    def score(self, sequences: Iterable[Tokens]) -> None:
        """Score every new prefix of `sequences`, in one decoder run."""
        fresh: list[Tokens] = []
        for sequence in sequences:
            self._add(self._start + sequence, fresh)
        mask = np.full((len(fresh), len(self._paths) - 1), -1e9, np.float32)
        for row, prefix in zip(mask, fresh, strict=True):
            row[self._paths[prefix]] = 0
        scores, *self._cache = self._model.decoder(
            {
                "embeddings": self._model.embeddings[[prefix[-1] for prefix in fresh]].astype(np.float32),
                "positions": np.array([len(prefix) - 1 for prefix in fresh]),
                "mask": mask,
                **{f"cache_{index}": part for index, part in enumerate(self._cache)},
                **self._inputs,
            }
        )
        self._scores.update(zip(fresh, scores, strict=True))

    def _add(self, prefix: Tokens, fresh: list[Tokens]) -> None:
        if prefix not in self._paths:
            self._add(prefix[:-1], fresh)
            self._paths[prefix] = [*self._paths[prefix[:-1]], len(self._paths) - 1]
            fresh.append(prefix)
