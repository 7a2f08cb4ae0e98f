"""Decodes CopyT5's output with a small beam, held to the domain's tasks and slots.

This is the pointer-generator loop of Park et al. (2023).
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgedial.models.bundle import DECODER, ENCODER, Signature
from edgedial.models.runtime import Network
from edgedial.understanding import Act
from edgedial.understanding.copyt5.pieces import MAX_OUTPUT, START, UNKNOWN, WORD_START, Pieces
from edgedial.understanding.copyt5.states import ACTS, EMPTY, EXTRA, REMOVE, STEPS, slot_marker, task_marker
from edgedial.understanding.tuning import tuning

Floats = NDArray[np.float32]


class Output(NamedTuple):
    """One finished output of the model."""

    tokens: tuple[int, ...]
    acts: dict[Act, float]  # the probability of these tokens with each act


class _Place(NamedTuple):
    """Where an output stands, which decides what may follow."""

    last: str = "start"  # start, step, slot, value or closed
    slots: tuple[str, ...] = ()  # the markers that the present step has yet to use
    is_new: bool = True  # the present step is not one of the input's


class _Hypothesis(NamedTuple):
    """An output that is still being written."""

    probability: float
    tokens: tuple[int, ...]
    place: _Place
    parent: int  # its row in the last decoder run


class Decoding:
    """Runs the decoder for one input, one token at a time.

    The encoder runs once, and with it the encoder's side of the copy attention.
    """

    def __init__(self, encoder: Network, decoder: Network, source: Sequence[int]) -> None:
        self._decoder, self._source = decoder, np.array(source)
        memory = encoder({"tokens": self._source, "positions": np.arange(len(source))})
        self._memory = {f"memory_{index}": part for index, part in enumerate(memory)}
        # Keys, then values, for each layer. The last two parts of the memory are for the copy attention.
        self._cache = [
            part[None, :, :0] if index % 2 else part[None, ..., :0] for index, part in enumerate(memory[:-2])
        ]
        self._previous_gate = np.zeros((1, 1), np.float32)
        self._length = 0

    def step(self, tokens: Sequence[int], parents: Sequence[int]) -> Floats:
        """Extend each row in `parents` by its token in `tokens`, and return the next token's probabilities.

        P(w) = p_gen p_vocab(w) + (1 - p_gen) (sum of a over the input positions that hold w)
        """
        rows = slice(None) if list(parents) == list(range(len(self._previous_gate))) else list(parents)
        self._length += 1
        p_vocab, attention, gate, own_gate, *self._cache = self._decoder(
            {
                "tokens": np.array(tokens),
                "distances": np.arange(self._length)[::-1].copy(),
                **{f"cache_{index}": part[rows] for index, part in enumerate(self._cache)},
                **self._memory,
            }
        )
        p_gen = 0.5 + 0.5 * np.tanh((gate + self._previous_gate[rows]) / 2)
        self._previous_gate = own_gate
        mixed: Floats = p_gen * p_vocab
        np.add.at(mixed.T, self._source, ((1 - p_gen) * attention).T)
        return mixed


class Search:
    """Finds the likeliest well-formed outputs of the model in `folder`."""

    def __init__(self, folder: Path, pieces: Pieces, signature: Signature, threads: int) -> None:
        self._encoder, self._decoder = Network(folder / ENCODER, threads), Network(folder / DECODER, threads)
        self._pieces = pieces
        self._slots = {task_marker(task): tuple(map(slot_marker, slots)) for task, slots in signature.items()}
        self._acts = [pieces.markers[marker] for marker in ACTS]
        self._word_pieces = np.array([not name.startswith("<") for name in pieces.names], np.float32)
        self._word_pieces[UNKNOWN] = 1
        self._word_starts = np.array([name.startswith(WORD_START) for name in pieces.names], np.float32)
        self._allowed = lru_cache(256)(self._mask)

    def begin(self, source: Sequence[int]) -> Decoding:
        """Encode `source`, ready for decoding."""
        return Decoding(self._encoder, self._decoder, source)

    def outputs(self, source: Sequence[int], tasks: Sequence[str]) -> list[Output]:
        """The likeliest outputs for `source`, best first. One that doesn't end in time is lost.

        `tasks` are those of the steps in the input.
        """
        decoding, beam = self.begin(source), [_Hypothesis(1, (), _Place(), 0)]
        finished: list[Output] = []
        best_finished = 0.0
        while beam and len(beam[0].tokens) < MAX_OUTPUT:
            rows = decoding.step(
                [(START, *hypothesis.tokens)[-1] for hypothesis in beam], [hypothesis.parent for hypothesis in beam]
            )
            candidates: list[_Hypothesis] = []
            for parent, (hypothesis, row) in enumerate(zip(beam, rows, strict=True)):
                if hypothesis.place.last != "slot":
                    acts = dict(zip(ACTS.values(), (hypothesis.probability * row[self._acts]).tolist(), strict=True))
                    finished.append(Output(hypothesis.tokens, acts))
                    best_finished = max(best_finished, sum(acts.values()))
                row *= self._allowed(hypothesis.place, len(tasks))
                for token in np.flatnonzero(row > tuning.min_share_of_best * row.max()).tolist():
                    place = self._place_after(hypothesis.place, self._pieces.names[token], tasks)
                    candidates.append(
                        _Hypothesis(
                            hypothesis.probability * float(row[token]), (*hypothesis.tokens, token), place, parent
                        )
                    )
            candidates.sort(key=lambda candidate: -candidate.probability)
            beam = [
                candidate
                for candidate in candidates[: tuning.beam]
                if candidate.probability > tuning.min_share_of_best * max(best_finished, candidates[0].probability)
            ]
        likely = (output for output in finished if sum(output.acts.values()) > tuning.min_share_of_best * best_finished)
        return sorted(likely, key=lambda output: -sum(output.acts.values()))[: tuning.beam]

    def _mask(self, place: _Place, step_count: int) -> Floats:
        """A mask over the vocabulary, with 1 for each token that may follow at `place`."""
        if place.last == "slot":
            mask, markers = self._word_starts.copy(), [] if place.is_new else [EMPTY]
        else:
            mask = self._word_pieces * (place.last == "value")
            markers = [*place.slots, *self._slots, *STEPS[:step_count]]
            markers += [EXTRA] * (place.last == "start") + [REMOVE] * (place.last == "step" and not place.is_new)
        mask[[self._pieces.markers[marker] for marker in markers]] = 1
        return mask

    def _place_after(self, place: _Place, name: str, tasks: Sequence[str]) -> _Place:
        """The place that the token called `name` leads to."""
        if name in self._slots:
            return _Place("step", self._slots[name])
        if name in STEPS:
            return _Place("step", self._slots[task_marker(tasks[STEPS.index(name)])], is_new=False)
        if name in place.slots:
            return _Place("slot", tuple(slot for slot in place.slots if slot != name), place.is_new)
        if name in (EXTRA, REMOVE):
            return _Place("closed")
        return place._replace(last="closed" if name == EMPTY else "value")
