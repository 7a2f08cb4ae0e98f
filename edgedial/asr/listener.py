"""Sound in, heard utterances out: gate, endpointer and recognizer in step."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from edgedial.asr import Expectation, Recognizer
from edgedial.asr.take import Take, Timer
from edgedial.asr.tuning import tuning
from edgedial.asr.utterance import Residue, Utterance
from edgedial.audio import Samples
from edgedial.audio.endpointer import FRAME_SECONDS, Endpointer, Signal
from edgedial.audio.gate import FRAME, Gate
from edgedial.audio.talk import Nearness, Talk
from edgedial.audio.tuning import tuning as audio_tuning
from edgedial.language.english import STOP_HINTS
from edgedial.models.runtime import Network
from edgedial.protocol.events import Ending, Heard, Timings, Transcript

TICK = 8  # frames


@dataclass(frozen=True)
class Ears:
    """The loaded speech models. Listeners may share them."""

    gate: Network
    recognizer: Recognizer


class Impression(Protocol):
    """What an utterance seems so far: the chances that it is over, that it says to stop, and that it is a command."""

    @property
    def finished(self) -> float: ...

    @property
    def stopping(self) -> float: ...

    @property
    def editing(self) -> float: ...


Impressions = Callable[[Sequence[Transcript]], Impression]


class Listener:
    """Finds and recognizes utterances. `expectation` says what is expected when one starts.

    Without `impression` the speaker is never cut off, and all sound up to `flush` is one utterance.
    """

    def __init__(
        self,
        ears: Ears,
        expectation: Callable[[], Expectation],
        impression: Impressions | None,
        timer: Timer,
        talk: Talk | None = None,
    ) -> None:
        self._recognizer, self._timer = ears.recognizer, timer
        self._expectation, self._impression = expectation, impression
        self.unread = 0.0  # the seconds of the latest chunk that it has yet to hear
        self._gate, self._endpointer, self._nearness = Gate(ears.gate), Endpointer(), Nearness(talk or Talk())
        self._rest: Samples = np.empty(0, np.float32)
        self._take: Take | None = None
        self._residue: Residue | None = None
        self._over_line: str | None = None
        self._is_looked_at = self._starts_cut = self._is_lookout = False
        self._gate_seconds = self._last_look = 0.0
        self._last_cut = -math.inf  # the number of the frame

    @property
    def seconds(self) -> float:
        return self._endpointer.frames_seen * FRAME_SECONDS

    @property
    def is_hearing(self) -> bool:
        """Whether an utterance is under way, the room's talk aside."""
        return self._take is not None and not self._nearness.is_talk

    @property
    def is_pausing(self) -> bool:
        """Whether an utterance is under way, but silent for the moment."""
        return self._take is not None and self._endpointer.silence > 0

    def become_lookout(self) -> None:
        """Listen for nothing but "stop" from now on. The robot's own voice must not count as the room's talk."""
        self._is_lookout, self._nearness.talk = True, Talk()

    def hear(self, samples: Samples) -> Utterance:
        """The first utterance of a whole recording, or else an empty one."""
        return next(filter(None, self.feed(samples)), None) or next(self.flush(), Utterance(Heard(())))

    def feed(self, samples: Samples, residue: Residue | None = None) -> Iterator[Utterance | None]:
        """Give each utterance, and None now and then. It is lazy, so that the answer to one can guide the next."""
        self._residue = residue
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
        if self._take:
            yield self._finish(self._take, "end_of_input")

    def _push(self, frame: Samples) -> Utterance | None:
        began, marks = self._timer(), self._endpointer
        speech = self._gate.speech_probability(frame)
        if self._residue and not self._residue.has_other:
            speech = 0
        if self._impression:
            speech = self._nearness.weigh(frame, speech, self._take is not None)
        frames, signal = marks.push(frame, speech)
        if signal is Signal.START:
            self._start(Take(self._recognizer, self._expectation(), self._timer))
        self._gate_seconds += self._timer() - began
        if not (take := self._take):
            return None
        if frames:
            take.add(dict(enumerate(frames, marks.frames_seen - len(frames))))
        if signal is Signal.TOO_LONG:
            return self._overrun(take)
        if signal is Signal.END:
            return self._finish(take, "silence")
        if not self._impression:
            return None
        return self._follow_the_speaker(take) or self._look(take, self._impression, signal is Signal.PAUSE)

    def _start(self, take: Take) -> None:
        marks = self._endpointer
        self._take, self._gate_seconds, self._last_look, self._is_looked_at = take, 0, 0, False
        self._starts_cut = marks.first_speech - self._last_cut < audio_tuning.long_wait_frames
        marks.wait = audio_tuning.long_wait_frames if self._impression else math.inf
        self._over_line = self._residue.line if self._residue else None
        marks.is_in_talk = self._nearness.is_near or self._residue is not None

    def _follow_the_speaker(self, take: Take) -> Utterance | None:
        """Cut the utterance where a nearer speaker has begun, or where its speaker has given way to the room's talk."""
        marks, nearness = self._endpointer, self._nearness
        if marks.silence == 0 and (frames := nearness.louder_since()):
            onset = marks.frames_seen - frames
            has_talk = onset - marks.first_speech > audio_tuning.min_talk_frames
            talk = self._heard(take.part(0, onset), "talk", onset, is_talk=True) if has_talk else None
            nearness.hand_over(frames)
            marks.restart(max(onset, marks.first_speech))
            self._last_cut = -math.inf
            self._start(take.part(onset - audio_tuning.near_pre_roll_frames))
            return talk
        if marks.silence == 0 and (frames := nearness.fainter_since()):
            end = marks.frames_seen - frames
            utterance = self._heard(take.part(0, end + audio_tuning.talk_pause_frames), "talk", end, is_talk=False)
            self._cut(last_frames=frames)
            return utterance
        return None

    def _look(self, take: Take, impression: Impressions, is_at_pause: bool) -> Utterance | None:
        """Recognize what there is so far, to see how long to wait. Talk is cut as soon as it is found to be that."""
        marks = self._endpointer
        seconds = (marks.last_speech - marks.first_speech) * FRAME_SECONDS
        limit = audio_tuning.talk_seconds if self._nearness.is_talk else audio_tuning.unknown_talk_seconds
        is_overdue = seconds > max(
            2 * limit if self._nearness.is_talk else limit, tuning.growth_between_looks * self._last_look
        )
        if is_at_pause or is_overdue:
            # To recognize all of a long utterance again at every pause would fall behind the speaker.
            self._is_looked_at = (
                not tuning.long_utterance_seconds < seconds < tuning.growth_between_looks * self._last_look
            )
            self._last_look = seconds if self._is_looked_at else self._last_look
            transcripts = self._recognized(take, rough=True) if self._is_looked_at else []
            is_spent = self._is_looked_at and seconds > limit and not self._asks_for_something(transcripts)
            if is_spent:
                utterance = self._heard(take, "talk", marks.last_speech, is_talk=True)
                self._cut(overlap=None if is_at_pause else take)
                return utterance
            if is_at_pause:
                marks.expect_end(impression(transcripts).finished if self._is_looked_at else 0)
        elif self._is_looked_at and marks.silence == max(tuning.second_look_frames, marks.pause + 1):
            marks.expect_end(impression(self._recognized(take, is_talk=self._nearness.is_talk)).finished)
        return None

    def _overrun(self, take: Take) -> Utterance:
        """A turn that is too long is refused whole, unless it says to stop. On a microphone, listening goes on."""
        if not self._impression:
            self._take = None
            return Utterance(Heard((), "too_long", self._timings(take, self._endpointer.last_speech)), take.samples)
        utterance = self._heard(take, "too_long", self._endpointer.last_speech, is_talk=True)
        self._cut(overlap=take)
        if self._impression(utterance.heard.alternatives).stopping >= tuning.min_faint_text_probability:
            return replace(utterance, heard=replace(utterance.heard, ended="talk"))
        return replace(utterance, heard=replace(utterance.heard, alternatives=()))

    def _cut(self, overlap: Take | None = None, last_frames: int | None = None) -> None:
        """End the utterance as talk, though speech goes on. With an overlap, a word across the cut is heard whole."""
        marks = self._endpointer
        self._nearness.end(is_talk=True, last_frames=last_frames)
        self._take, self._last_cut, marks.speaking = None, marks.frames_seen, False
        if overlap:
            marks.restart(marks.frames_seen - audio_tuning.overlap_frames)
            self._start(overlap.part(marks.first_speech))

    def _finish(self, take: Take, ended: Ending) -> Utterance:
        is_talk = self._nearness.is_talk
        utterance = self._heard(take, ended, self._endpointer.last_speech, is_talk)
        transcripts = list(utterance.heard.alternatives)
        is_stray = bool(self._impression and transcripts and not self._over_line) and not self._means_something(
            transcripts
        )
        self._nearness.end(is_talk or (is_stray and not self._nearness.is_near))
        self._take = None
        return utterance

    def _recognized(self, take: Take, rough: bool = False, is_talk: bool = False) -> list[Transcript]:
        """The first look does for clatter, and for talk or the robot's own voice unless it finds something there."""
        transcripts = take.transcripts(rough=True)
        is_faint = self._impression and self._endpointer.clearest < tuning.min_speech_probability
        if is_faint and not self._means_something(transcripts):
            return []
        if rough or (self._is_lookout and not self._may_stop(transcripts)):
            return transcripts
        return transcripts if is_talk and not self._means_something(transcripts) else take.transcripts(False)

    def _means_something(self, transcripts: list[Transcript]) -> bool:
        likely = (heard.text for heard in transcripts if heard.probability >= tuning.min_faint_text_probability)
        return any(map(self._expectation().meaning, likely)) or self._may_stop(transcripts)

    def _asks_for_something(self, transcripts: list[Transcript]) -> bool:
        """Whether it may be a command that goes on. A "stop" or a "no" need not wait for the talk around it to end."""
        return (
            self._impression is not None and self._impression(transcripts).editing >= audio_tuning.min_command_in_talk
        )

    def _may_stop(self, transcripts: list[Transcript]) -> bool:
        stopping = self._impression(transcripts).stopping if self._impression else 0
        return stopping >= tuning.min_faint_stop_probability

    def _heard(self, take: Take, ended: Ending, last_speech: int, is_talk: bool) -> Utterance:
        transcripts = self._recognized(take, is_talk=is_talk)
        is_one_word = last_speech - self._endpointer.first_speech < audio_tuning.one_word_frames
        if self._impression and is_one_word and self._endpointer.is_in_talk and not is_talk:
            transcripts = self._as_stop(take, transcripts, self._impression)
        heard = Heard(tuple(transcripts), ended, self._timings(take, last_speech))
        return Utterance(heard, take.samples, is_cut=ended == "talk" or self._starts_cut, over_line=self._over_line)

    def _as_stop(self, take: Take, transcripts: list[Transcript], impression: Impressions) -> list[Transcript]:
        """Among other voices, Whisper takes one "stop" in eight for another word. So it tries again, with a hint."""
        if transcripts and transcripts[0].probability > audio_tuning.sure_word and self._means_something(transcripts):
            return transcripts
        hinted = take.part(hints=STOP_HINTS).transcripts(rough=False)
        return (
            hinted
            if impression(hinted).stopping > max(impression(transcripts).stopping, audio_tuning.hinted_stop)
            else transcripts
        )

    def _timings(self, take: Take, last_speech: int) -> Timings:
        marks = self._endpointer
        start, end, now = (FRAME_SECONDS * frame for frame in (marks.first_speech, last_speech, marks.frames_seen))
        return Timings(start, end, now - end, 1000 * self._gate_seconds, 1000 * take.recognition_seconds)
