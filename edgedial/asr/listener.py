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
from edgedial.errors import InputError
from edgedial.language.text import composed
from edgedial.models.runtime import Network
from edgedial.protocol.calls import MAX_TEXT
from edgedial.protocol.events import Ending, Heard, Timings, Transcript

TICK = 8  # frames
MAX_ALTERNATIVES = 20
Timer = Callable[[], float]


@dataclass(frozen=True)
class Ears:
    """The loaded speech models. Listeners may share them."""

    gate: Network
    recognizer: Recognizer


@dataclass(frozen=True)
class Utterance:
    """What was heard, with its sound unless it was typed or came from another recognizer."""

    heard: Heard
    samples: Samples | None = None


def utterance_of(alternatives: Sequence[tuple[str, float]]) -> Utterance:
    """Make an utterance of typed text, or of another recognizer's texts and their probabilities."""
    if not all(0 <= chance <= 1 for _, chance in alternatives):
        raise InputError("Each transcript must be a text with a probability from 0 to 1.")
    if any(len(text) > MAX_TEXT for text, _ in alternatives):
        return Utterance(Heard((), "too_long"))
    # Some recognizers score each text by itself, so that the scores sum to more than 1.
    total = max(1, sum(chance for _, chance in alternatives))
    best = sorted(alternatives, key=lambda pair: -pair[1])[:MAX_ALTERNATIVES]
    return Utterance(Heard(tuple(Transcript(composed(text).strip(), chance / total) for text, chance in best)))


class Impression(Protocol):
    """What an utterance seems so far: the chances that it is over, and that it tells the robot to stop."""

    @property
    def finished(self) -> float: ...

    @property
    def stopping(self) -> float: ...


class Listener:
    """Finds and recognizes utterances. `expectation` says what is expected when one starts.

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
        self.is_lookout = False  # it listens for nothing but "stop", so a first look will mostly do
        self.unread = 0.0  # the seconds of the latest chunk that it has yet to hear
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

    @property
    def is_pausing(self) -> bool:
        """Whether an utterance is under way, but silent for the moment."""
        return self.is_hearing and self._endpointer.silence > 0

    def hear(self, samples: Samples) -> Utterance:
        """The first utterance of a whole recording, or else an empty one."""
        return next(filter(None, self.feed(samples)), None) or next(self.flush(), Utterance(Heard(())))

    def feed(self, samples: Samples) -> Iterator[Utterance | None]:
        """Give each utterance, and None now and then. It is lazy, so that the answer to one can guide the next."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // FRAME * FRAME
        self._rest = samples[whole:]
        for index, frame in enumerate(samples[:whole].reshape(-1, FRAME), 1):
            self.unread = (len(samples) / FRAME - index) * FRAME_SECONDS
            if heard := self._push(frame):
                yield heard
            elif self._endpointer.frames_seen % TICK == 0:
                yield None

    def flush(self) -> Iterator[Utterance]:
        """The sound has ended."""
        yield from filter(None, self.feed(np.zeros(-len(self._rest) % FRAME, np.float32)))
        if self._recognition:
            yield self._heard("end_of_input")

    def _push(self, frame: Samples) -> Utterance | None:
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
        """Whether to recognize at this pause. To do so at every pause of a long utterance would fall behind."""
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
        elif not rough and (not self.is_lookout or self._may_stop(transcripts)):
            transcripts = self._recognition.transcripts()
        self._recognition_seconds += self._timer() - began
        self._transcripts = None if rough else transcripts
        return transcripts

    def _is_clatter(self, transcripts: list[Transcript]) -> bool:
        """Whether an open microphone's sound is one that the gate doubts, and that means nothing at first look."""
        if not self._impression or self._endpointer.clearest >= tuning.min_speech_probability:
            return False
        meanings = (
            self._expectation().meaning(transcript.text)
            for transcript in transcripts
            if transcript.probability >= tuning.min_faint_text_probability
        )
        return not any(meanings) and not self._may_stop(transcripts)

    def _may_stop(self, transcripts: list[Transcript]) -> bool:
        return (
            self._impression is not None and self._impression(transcripts).stopping >= tuning.min_faint_stop_probability
        )

    def _heard(self, ended: Ending) -> Utterance:
        transcripts, marks = tuple(self._recognized()), self._endpointer
        self._recognition = None
        start, end, wait = (FRAME_SECONDS * frames for frames in (marks.first_speech, marks.last_speech, marks.silence))
        timings = Timings(start, end, wait, 1000 * self._gate_seconds, 1000 * self._recognition_seconds)
        return Utterance(Heard(transcripts, ended, timings), np.concatenate(self._parts))
