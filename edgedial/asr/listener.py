"""Sound in, heard utterances out: gate, endpointer and recognizer in step."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from edgedial.asr import Expectation, Recognizer
from edgedial.asr.judging import Judge
from edgedial.asr.take import Take, Timer
from edgedial.asr.tuning import tuning
from edgedial.asr.utterance import Residue, Utterance
from edgedial.audio import Samples
from edgedial.audio.endpointer import FRAME_SECONDS, MAX_LENGTH, Endpointer, Signal
from edgedial.audio.gate import FRAME, Gate
from edgedial.audio.ringing import with_ringing_speech
from edgedial.audio.talk import Nearness, Talk
from edgedial.audio.tuning import tuning as audio_tuning
from edgedial.models.runtime import Network
from edgedial.protocol.events import Ending, Heard, Timings, Transcript

TICK = 8  # frames


@dataclass(frozen=True)
class Ears:
    """The loaded speech models. Listeners may share them."""

    gate: Network
    recognizer: Recognizer


class _Frames:
    """Passes a stream's frames through the gate and the endpointer, and collects those of an utterance."""

    def __init__(self, ears: Ears, expectation: Callable[[], Expectation], timer: Timer) -> None:
        self._recognizer, self._expectation, self._timer = ears.recognizer, expectation, timer
        self._gate, self._marks = Gate(ears.gate), Endpointer()
        self._take: Take | None = None
        self._gate_seconds = 0.0

    def _collect(self, frame: Samples, speech: float, began: float) -> Signal | None:
        """Take a frame with its speech probability. The gate `began` on it at that time."""
        frames, signal = self._marks.push(frame, speech)
        if signal is Signal.START:
            self._start(Take(self._recognizer, self._expectation(), self._timer))
        self._gate_seconds += self._timer() - began
        if frames and self._take:
            self._take.add(dict(enumerate(frames, self._marks.frames_seen - len(frames))))
        return signal

    def _start(self, take: Take) -> None:
        self._take, self._gate_seconds = take, 0

    def _heard(self, take: Take, transcripts: list[Transcript], ended: Ending, last_speech: int) -> Heard:
        start, end, now = (
            FRAME_SECONDS * at for at in (self._marks.first_speech, last_speech, self._marks.frames_seen)
        )
        timings = Timings(start, end, now - end, 1000 * self._gate_seconds, 1000 * take.recognition_seconds)
        return Heard(tuple(transcripts), ended, timings)


class RecordingListener(_Frames):
    """Hears a whole recording as one utterance. Its speaker is never cut off."""

    def hear(self, samples: Samples) -> Utterance:
        self._marks.wait = math.inf
        frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
        began = self._timer()
        chances = with_ringing_speech(frames, self._chances(frames))
        gate_seconds = self._timer() - began
        signals = (self._collect(frame, chance, self._timer()) for frame, chance in zip(frames, chances, strict=False))
        is_too_long = Signal.TOO_LONG in signals
        self._gate_seconds += gate_seconds
        if not (take := self._take):
            return Utterance(Heard(()))
        transcripts = [] if is_too_long else take.transcripts(rough=False)
        heard = self._heard(take, transcripts, "too_long" if is_too_long else "end_of_input", self._marks.last_speech)
        return Utterance(heard, take.samples)

    def _chances(self, frames: Samples) -> list[float]:
        """The speech probability of each frame, up to where there has been more speech than a turn may have."""
        chances, spoken = [], 0
        for frame in frames:
            chances.append(self._gate.speech_probability(frame))
            if (spoken := spoken + (chances[-1] >= audio_tuning.continue_probability)) > 2 * MAX_LENGTH:
                break
        return chances


class Listener(_Frames):
    """Finds and recognizes the utterances of an open microphone."""

    def __init__(self, ears: Ears, judge: Judge, timer: Timer, talk: Talk) -> None:
        super().__init__(ears, judge.expectation, timer)
        self._judge, self._nearness = judge, Nearness(talk)
        self.unread = 0.0  # the seconds of the latest chunk that it has yet to hear
        self._rest: Samples = np.empty(0, np.float32)
        self._residue: Residue | None = None  # of the latest chunk
        self._over_line: str | None = None
        self._is_looked_at = self._starts_cut = self._is_lookout = False
        self._last_look = 0.0  # in seconds of the utterance
        self._last_cut = -math.inf  # the number of the frame

    @property
    def seconds(self) -> float:
        return self._marks.frames_seen * FRAME_SECONDS

    @property
    def is_hearing(self) -> bool:
        """Whether an utterance is under way, the room's talk aside."""
        return self._take is not None and not self._nearness.is_talk

    @property
    def is_pausing(self) -> bool:
        """Whether an utterance is under way, but silent for the moment."""
        return self._take is not None and self._marks.silence > 0

    def become_lookout(self) -> None:
        """Listen for nothing but "stop" from now on. The robot's own voice must not count as the room's talk."""
        self._is_lookout, self._nearness.talk = True, Talk()

    def feed(self, samples: Samples, residue: Residue | None = None) -> Iterator[Utterance | None]:
        """Give each utterance, and None now and then. It is lazy, so that the answer to one can guide the next."""
        samples, self._residue = np.concatenate([self._rest, samples]), residue
        whole = len(samples) // FRAME * FRAME
        self._rest = samples[whole:]
        for index, frame in enumerate(samples[:whole].reshape(-1, FRAME), 1):
            self.unread = (len(samples) / FRAME - index) * FRAME_SECONDS
            if utterance := self._push(frame):
                yield utterance
            elif self._marks.frames_seen % TICK == 0:
                yield None

    def flush(self) -> Iterator[Utterance]:
        """The sound has ended."""
        yield from filter(None, self.feed(np.zeros(-len(self._rest) % FRAME, np.float32)))
        if self._take:
            yield self._finish(self._take, "end_of_input")

    def _speech_probability(self, frame: Samples) -> float:
        speech = self._gate.speech_probability(frame)
        is_own_voice = self._residue is not None and not self._residue.has_other
        return self._nearness.weigh(frame, 0 if is_own_voice else speech, self._take is not None)

    def _start(self, take: Take) -> None:
        super()._start(take)
        marks = self._marks
        self._last_look, self._is_looked_at = 0, False
        self._starts_cut = marks.first_speech - self._last_cut < audio_tuning.long_wait_frames
        self._over_line = self._residue.line if self._residue else None
        marks.wait, marks.is_in_talk = audio_tuning.long_wait_frames, self._nearness.is_near or bool(self._residue)

    def _push(self, frame: Samples) -> Utterance | None:
        began = self._timer()
        signal = self._collect(frame, self._speech_probability(frame), began)
        if not (take := self._take):
            return None
        if signal is Signal.TOO_LONG:
            return self._overrun(take)
        if signal is Signal.END:
            return self._finish(take, "silence")
        return (self._marks.silence == 0 and self._follow_the_speaker(take)) or self._look(take, signal is Signal.PAUSE)

    def _follow_the_speaker(self, take: Take) -> Utterance | None:
        """Cut the utterance where a nearer speaker has begun, or where its speaker has given way to the room's talk."""
        marks, nearness = self._marks, self._nearness
        if frames := nearness.louder_since():
            onset = marks.frames_seen - frames
            has_talk = onset - marks.first_speech > audio_tuning.min_talk_frames
            talk = self._utterance(take.part(0, onset), "talk", onset, is_talk=True) if has_talk else None
            nearness.hand_over(frames)
            marks.restart(max(onset, marks.first_speech))
            self._last_cut = -math.inf
            self._start(take.part(onset - audio_tuning.near_pre_roll_frames))
            return talk
        if frames := nearness.fainter_since():
            end = marks.frames_seen - frames
            utterance = self._utterance(take.part(0, end + audio_tuning.talk_pause_frames), "talk", end, is_talk=False)
            self._cut(last_frames=frames)
            return utterance
        return None

    def _look(self, take: Take, is_at_pause: bool) -> Utterance | None:
        """Recognize what there is so far, to see how long to wait. Talk is cut as soon as it is found to be that."""
        marks, is_talk = self._marks, self._nearness.is_talk
        seconds = (marks.last_speech - marks.first_speech) * FRAME_SECONDS
        has_grown = seconds >= tuning.growth_between_looks * self._last_look
        limit = audio_tuning.talk_seconds if is_talk else audio_tuning.unknown_talk_seconds
        if not is_at_pause and not (has_grown and seconds > (audio_tuning.unbroken_talk_seconds if is_talk else limit)):
            if self._is_looked_at and marks.silence == max(tuning.second_look_frames, marks.pause + 1):
                marks.expect_end(self._judge.impression(self._recognized(take, is_talk)).finished)
            return None
        # To recognize all of a long utterance again at every pause would fall behind the speaker.
        self._is_looked_at = has_grown or seconds <= tuning.long_utterance_seconds
        if not self._is_looked_at:
            marks.expect_end(0)
            return None
        self._last_look, impression = seconds, self._judge.impression(self._judge.first_look(take, self._is_faint))
        # A command may go on. But a "stop" or a "no" need not wait for the talk around it to end.
        says_stop = is_talk and impression.stopping >= audio_tuning.hinted_stop
        if says_stop or (seconds > limit and impression.editing < audio_tuning.min_command_in_talk):
            utterance = self._utterance(take, "talk", marks.last_speech, is_talk=True)
            self._cut(overlap=None if is_at_pause else take)
            return utterance
        if is_at_pause:
            marks.expect_end(impression.finished)
        return None

    def _overrun(self, take: Take) -> Utterance:
        """Refuse a turn that is too long, unless it says to stop. Either way, listening goes on at once."""
        utterance = self._utterance(take, "talk", self._marks.last_speech, is_talk=True)
        self._cut(overlap=take)
        if self._judge.impression(utterance.heard.alternatives).stopping >= tuning.min_faint_text_probability:
            return utterance
        return replace(utterance, heard=replace(utterance.heard, alternatives=(), ended="too_long"))

    def _cut(self, overlap: Take | None = None, last_frames: int | None = None) -> None:
        """End the utterance as talk, though speech goes on. With an overlap, a word across the cut is heard whole."""
        marks = self._marks
        self._nearness.end(is_talk=True, last_frames=last_frames)
        self._take, self._last_cut, marks.speaking = None, marks.frames_seen, False
        if overlap:
            marks.restart(marks.frames_seen - audio_tuning.overlap_frames)
            self._start(overlap.part(marks.first_speech))

    def _finish(self, take: Take, ended: Ending) -> Utterance:
        is_talk = self._nearness.is_talk
        utterance = self._utterance(take, ended, self._marks.last_speech, is_talk)
        transcripts = utterance.heard.alternatives
        is_stray = transcripts and not self._marks.is_in_talk and not self._judge.means_something(transcripts)
        self._nearness.end(is_talk or bool(is_stray))
        self._take = None
        return utterance

    def _utterance(self, take: Take, ended: Ending, last_speech: int, is_talk: bool) -> Utterance:
        transcripts = self._recognized(take, is_talk)
        is_one_word = last_speech - self._marks.first_speech < audio_tuning.one_word_frames
        if is_one_word and self._marks.is_in_talk and not is_talk:
            transcripts = self._judge.as_stop(take, transcripts, self._over_line or "")
        heard = self._heard(take, transcripts, ended, last_speech)
        return Utterance(heard, take.samples, ended == "talk" or self._starts_cut, self._over_line)

    def _recognized(self, take: Take, is_talk: bool) -> list[Transcript]:
        return self._judge.full_look(take, self._is_faint, is_talk, self._is_lookout)

    @property
    def _is_faint(self) -> bool:
        return self._marks.clearest < tuning.min_speech_probability
