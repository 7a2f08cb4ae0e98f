"""Sound in, heard utterances out: gate, endpointer and recognizer in step."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from edgedial.asr import Recognition, Recognizer, Transcript
from edgedial.audio import Samples
from edgedial.audio.endpointer import FRAME_SECONDS, LONG_WAIT, SHORT_WAIT, Endpointer, Signal
from edgedial.audio.gate import FRAME, Gate
from edgedial.domain.guide import GuideState
from edgedial.events import Ending, Heard, Timings
from edgedial.models.runtime import Network

LONG_UTTERANCE = 8  # seconds
GROWTH = 1.5
Timer = Callable[[], float]


@dataclass(frozen=True)
class Ears:
    """The loaded speech models. Listeners may share them."""

    gate: Network
    recognizer: Recognizer


class Listener:
    """`guide` says what is expected when an utterance starts, and `finished` the chance that it is over.

    Without `finished` the speaker is never cut off, and all sound up to `flush` is one utterance.
    """

    def __init__(
        self,
        ears: Ears,
        guide: Callable[[], GuideState],
        finished: Callable[[Sequence[Transcript]], float] | None,
        timer: Timer,
    ) -> None:
        self._recognizer, self._guide, self._finished, self._timer = ears.recognizer, guide, finished, timer
        self._gate, self._endpointer = Gate(ears.gate), Endpointer()
        self._rest: Samples = np.empty(0, np.float32)
        self._recognition: Recognition | None = None
        self._transcripts: list[Transcript] | None = None
        self._gate_seconds = self._recognition_seconds = self._last_look = 0.0

    @property
    def seconds(self) -> float:
        return self._endpointer.frames_seen * FRAME_SECONDS

    def feed(self, samples: Samples) -> Iterator[Heard]:
        """Lazy, so that the answer to one utterance can guide the next in the same chunk."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // FRAME * FRAME
        self._rest = samples[whole:]
        for frame in samples[:whole].reshape(-1, FRAME):
            if heard := self._push(frame):
                yield heard

    def flush(self) -> Iterator[Heard]:
        """The sound has ended."""
        yield from self.feed(np.zeros(-len(self._rest) % FRAME, np.float32))
        if self._recognition:
            yield self._heard("end_of_input")

    def _push(self, frame: Samples) -> Heard | None:
        began = self._timer()
        frames, signal = self._endpointer.push(frame, self._gate.speech_probability(frame))
        if signal is Signal.START:
            self._gate_seconds = self._recognition_seconds = self._last_look = 0
            self._recognition = self._recognizer.begin(self._guide())
            self._endpointer.wait = LONG_WAIT if self._finished else math.inf
        self._gate_seconds += self._timer() - began
        if frames and self._recognition:
            began = self._timer()
            self._recognition.feed(np.concatenate(frames))
            self._transcripts = None
            self._recognition_seconds += self._timer() - began
        if signal is Signal.PAUSE and self._finished:
            finished = self._finished(self._recognized()) if self._worth_a_look() else 0
            self._endpointer.wait = round(LONG_WAIT + (SHORT_WAIT - LONG_WAIT) * finished)
        if signal is Signal.TOO_LONG:
            self._transcripts = []
            return self._heard("too_long")
        return self._heard("silence") if signal is Signal.END else None

    def _worth_a_look(self) -> bool:
        """Recognizing all of a long utterance again at every pause would fall behind the speaker."""
        seconds = (self._endpointer.last_speech - self._endpointer.first_speech) * FRAME_SECONDS
        if LONG_UTTERANCE < seconds < GROWTH * self._last_look:
            return False
        self._last_look = seconds
        return True

    def _recognized(self) -> list[Transcript]:
        if self._transcripts is None:
            assert self._recognition
            began = self._timer()
            self._transcripts = self._recognition.transcripts()
            self._recognition_seconds += self._timer() - began
        return self._transcripts

    def _heard(self, ended: Ending) -> Heard:
        transcripts, marks = tuple(self._recognized()), self._endpointer
        self._recognition = None
        start, end, wait = (FRAME_SECONDS * frames for frames in (marks.first_speech, marks.last_speech, marks.silence))
        return Heard(
            transcripts, ended, Timings(start, end, wait, 1000 * self._gate_seconds, 1000 * self._recognition_seconds)
        )
