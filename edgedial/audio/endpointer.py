"""Finds where an utterance starts and ends, from the gate's speech probability for each frame."""

from collections import deque
from enum import Enum, auto

from edgedial.audio import RATE, Samples
from edgedial.audio.gate import FRAME
from edgedial.audio.tuning import tuning

FRAME_SECONDS = FRAME / RATE
MAX_SECONDS = 28  # Whisper hears 30 at most
MAX_LENGTH = int(MAX_SECONDS / FRAME_SECONDS)  # in frames


class Signal(Enum):
    """What a frame changed about the utterance."""

    START = auto()
    PAUSE = auto()  # the utterance may be over: time to recognize it, and to set `wait`
    END = auto()
    TOO_LONG = auto()


class Endpointer:
    """Cuts a stream of frames into utterances."""

    def __init__(self) -> None:
        self.wait: float = tuning.long_wait_frames  # the frames of silence that end the utterance
        self.speaking = False
        self.is_in_talk = False  # weak sounds of the speaker's are then lost in the talk, and pass for silence
        self.clearest = 0.0  # the utterance's highest speech probability
        self.frames_seen = self.first_speech = self.last_speech = 0
        self._held_frames: deque[Samples] = deque(maxlen=tuning.pre_roll_frames)
        self._onset = self._length = self._faded_tail = self._longest_pause = 0  # in frames
        self._loudest_power = self._previous_speech = 0.0

    @property
    def silence(self) -> int:
        """The number of frames since the last speech."""
        return self.frames_seen - self.last_speech

    @property
    def pause(self) -> int:
        """The frames of silence that make a pause. They still belong to the utterance."""
        return tuning.talk_pause_frames if self.is_in_talk else tuning.pause_frames

    def restart(self, first_speech: int) -> None:
        """Begin an utterance at an earlier frame, since when there has been speech."""
        self.speaking, self._length, self._onset = True, self.frames_seen - first_speech, 0
        self._loudest_power, self._faded_tail, self._longest_pause = 0, 0, 0
        self.first_speech, self.last_speech = first_speech, self.frames_seen

    def push(self, frame: Samples, speech: float) -> tuple[list[Samples], Signal | None]:
        """Take one frame and its speech probability. Return the frames that join the utterance now, and any signal.

        A long pause within the utterance is shortened.
        """
        self.frames_seen += 1
        self._held_frames.append(frame)
        self.clearest = max(speech, self.clearest * bool(self.speaking or self._onset))
        may_be_word_start = speech > max(tuning.rising_probability, tuning.rising_factor * self._previous_speech)
        self._previous_speech = speech
        if not self.speaking:
            self._onset = self._onset + 1 if speech >= tuning.start_probability else 0
            if self._onset < tuning.onset_frames:
                return [], None
            self.restart(self.frames_seen - tuning.onset_frames)
            self._length, self._loudest_power = 0, frame_power(frame)
            return self._release_held_frames(), Signal.START
        if speech >= tuning.continue_probability:
            self._note_speech(frame_power(frame))
        goes_on = may_be_word_start or self.silence + self._faded_tail < self.wait
        if self.silence > self.pause:
            self.speaking = goes_on
            return [], None if self.speaking else Signal.END
        frames = self._release_held_frames()
        if self._length > MAX_LENGTH:
            return [], Signal.TOO_LONG
        return frames, Signal.PAUSE if self.silence == self.pause else None

    def expect_end(self, finished: float) -> None:
        """Set how much silence ends the utterance, from the chance `finished` that no more words follow.

        A speaker who has paused already is likely to pause longer, and gets more time.
        """
        doubt = (1 - finished) * (1 + self._longest_pause / tuning.halting_pause_frames)
        short_wait = tuning.talk_wait_frames if self.is_in_talk else tuning.short_wait_frames
        self.wait = round(short_wait + (tuning.long_wait_frames - short_wait) * min(doubt, 1))

    def _note_speech(self, power: float) -> None:
        """Record a frame of speech: the pause that it ends, and whether it is only the faded tail of a word."""
        if self.silence > 1:
            self._longest_pause = max(self._longest_pause, self.silence - 1 + self._faded_tail)
        self.last_speech, self._loudest_power = self.frames_seen, max(self._loudest_power, power)
        self._faded_tail = (
            min(self._faded_tail + 1, tuning.max_tail_frames)
            if power < tuning.faded_power_share * self._loudest_power
            else 0
        )

    def _release_held_frames(self) -> list[Samples]:
        frames = list(self._held_frames)
        self._held_frames.clear()
        self._length += len(frames)
        return frames


def frame_power(frame: Samples) -> float:
    """The frame's energy, less any constant offset. `var` would take several times as long."""
    return float(frame @ frame) - float(frame.sum()) ** 2 / FRAME
