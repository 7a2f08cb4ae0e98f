"""Sound in, heard utterances out: gate, endpointer and recognizer in step."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from edgedial.asr import Expectation, Recognition, Recognizer
from edgedial.asr.tuning import tuning
from edgedial.audio import Samples
from edgedial.audio.endpointer import FRAME_SECONDS, Endpointer, Signal
from edgedial.audio.gate import FRAME, Gate
from edgedial.audio.tuning import tuning as audio_tuning
from edgedial.models.runtime import Network
from edgedial.protocol.events import Ending, Heard, Timings, Transcript

TICK = 8  # frames
Timer = Callable[[], float]


@dataclass(frozen=True)
class Ears:
    """The loaded speech models. Listeners may share them."""

    gate: Network
    recognizer: Recognizer


class Impression(Protocol):
    """What an utterance seems so far: the chances that it is over, and that it tells the robot to stop."""

    @property
    def finished(self) -> float: ...

    @property
    def stopping(self) -> float: ...


class Listener:
    """`expectation` says what is expected when an utterance starts.

    Without `impression` the speaker is never cut off, and all sound up to `flush` is one utterance.
    """

    def __init__(
        self,
        ears: Ears,
        expectation: Callable[[], Expectation],
        impression: Callable[[Sequence[Transcript]], Impression] | None,
        timer: Timer,
    ) -> None:
        self._recognizer, self._timer = ears.recognizer, timer
        self._expectation, self._impression = expectation, impression
        self._parts: list[Samples] = []
        self._is_looked_at = False
        self._gate, self._endpointer = Gate(ears.gate), Endpointer()
        self._rest: Samples = np.empty(0, np.float32)
        self._recognition: Recognition | None = None
        self._transcripts: list[Transcript] | None = None
        self._gate_seconds = self._recognition_seconds = self._last_look = 0.0

    @property
    def seconds(self) -> float:
        return self._endpointer.frames_seen * FRAME_SECONDS

    @property
    def is_hearing(self) -> bool:
        return self._recognition is not None

    def feed(self, samples: Samples) -> Iterator[Heard | None]:
        """None now and then, as time passes. Lazy, so that the answer to one utterance can guide the next."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // FRAME * FRAME
        self._rest = samples[whole:]
        for frame in samples[:whole].reshape(-1, FRAME):
            if heard := self._push(frame):
                yield heard
            elif self._endpointer.frames_seen % TICK == 0:
                yield None

    def flush(self) -> Iterator[Heard]:
        """The sound has ended."""
        yield from filter(None, self.feed(np.zeros(-len(self._rest) % FRAME, np.float32)))
        if self._recognition:
            yield self._heard("end_of_input")

    def _push(self, frame: Samples) -> Heard | None:
        began = self._timer()
        frames, signal = self._endpointer.push(frame, self._gate.speech_probability(frame))
        if signal is Signal.START:
            self._gate_seconds = self._recognition_seconds = self._last_look = 0
            self._recognition = self._recognizer.begin(self._expectation())
            self._parts = []
            self._endpointer.wait = audio_tuning.long_wait_frames if self._impression else math.inf
        self._gate_seconds += self._timer() - began
        if frames and self._recognition:
            began = self._timer()
            self._parts.append(np.concatenate(frames))
            self._recognition.feed(self._parts[-1])
            self._transcripts = None
            self._recognition_seconds += self._timer() - began
        if signal is Signal.PAUSE and self._impression:
            self._is_looked_at = self._worth_a_look()
            finished = self._impression(self._recognized(rough=True)).finished if self._is_looked_at else 0
            self._endpointer.expect_end(finished)
        elif (
            self._recognition
            and self._impression
            and self._is_looked_at
            and self._endpointer.silence == tuning.second_look_frames
        ):
            self._endpointer.expect_end(self._impression(self._recognized()).finished)
        if signal is Signal.TOO_LONG:
            self._transcripts = []
            return self._heard("too_long")
        return self._heard("silence") if signal is Signal.END else None

    def _worth_a_look(self) -> bool:
        """Recognizing all of a long utterance again at every pause would fall behind the speaker."""
        seconds = (self._endpointer.last_speech - self._endpointer.first_speech) * FRAME_SECONDS
        if tuning.long_utterance_seconds < seconds < tuning.growth_between_looks * self._last_look:
            return False
        self._last_look = seconds
        return True

    def _recognized(self, rough: bool = False) -> list[Transcript]:
        if self._transcripts is not None:
            return self._transcripts
        assert self._recognition
        began = self._timer()
        transcripts = self._recognition.transcripts(rough=True)
        if self._is_clatter(transcripts):
            transcripts = []
        elif not rough:
            transcripts = self._recognition.transcripts()
        self._recognition_seconds += self._timer() - began
        self._transcripts = None if rough else transcripts
        return transcripts

    def _is_clatter(self, transcripts: list[Transcript]) -> bool:
        """On an open microphone: a sound that the gate doubts, and that means nothing at first look."""
        if not self._impression or self._endpointer.clearest >= tuning.min_speech_probability:
            return False
        meanings = (
            self._expectation().meaning(each.text)
            for each in transcripts
            if each.probability >= tuning.min_faint_text_probability
        )
        return not any(meanings) and self._impression(transcripts).stopping < tuning.min_faint_stop_probability

    def _heard(self, ended: Ending) -> Heard:
        transcripts, marks = tuple(self._recognized()), self._endpointer
        self._recognition = None
        start, end, wait = (FRAME_SECONDS * frames for frames in (marks.first_speech, marks.last_speech, marks.silence))
        timings = Timings(start, end, wait, 1000 * self._gate_seconds, 1000 * self._recognition_seconds)
        return Heard(transcripts, ended, timings, samples=np.concatenate(self._parts))
