"""Where an utterance starts and ends, from the gate's verdict on each frame."""

from collections import deque
from enum import Enum, auto

from edgedial.audio import RATE, Samples
from edgedial.audio.gate import FRAME

FRAME_SECONDS = FRAME / RATE
STARTS, GOES_ON = 0.5, 0.65  # speech probabilities; noise keeps the gate half open for a while after speech
FADED = 10**-2.5  # of the loudest frame's power. The gate stays open on such a tail, but it is silence already.
STIRRING, RISE = 0.1, 1.2  # a speech probability over the first, and this many times the last, may be a word starting
MAX_SECONDS = 28  # Whisper hears 30 at most
# In frames of 32 ms
ONSET = 3  # the speech that starts an utterance; a clatter is shorter
PRE_ROLL = 14
PAUSE = 5  # the silence after which recognition starts
MAX_TAIL = 3  # a longer one is quiet speech
SHORT_WAIT = 9
LONG_WAIT = 28
HALTING = 5  # an earlier pause of this length doubles any extra wait
MAX_LENGTH = int(MAX_SECONDS / FRAME_SECONDS)


class Signal(Enum):
    START = auto()
    PAUSE = auto()  # the utterance may be over: time to recognize it, and to set `wait`
    END = auto()
    TOO_LONG = auto()


class Endpointer:
    def __init__(self) -> None:
        self.wait: float = LONG_WAIT  # the frames of silence that end the utterance
        self.speaking = False
        self.clearest = 0.0  # the utterance's highest speech probability
        self.frames_seen = self.first_speech = self.last_speech = 0
        self._held: deque[Samples] = deque(maxlen=PRE_ROLL)
        self._onset = self._length = self._tail = self._longest_pause = 0
        self._loudest = self._previous = 0.0

    @property
    def silence(self) -> int:
        return self.frames_seen - self.last_speech

    def push(self, frame: Samples, speech: float) -> tuple[list[Samples], Signal | None]:
        """The frames that join the utterance now, and any news. A long pause in it is shortened."""
        self.frames_seen += 1
        self._held.append(frame)
        self.clearest = max(speech, self.clearest * bool(self.speaking or self._onset))
        is_stirring, self._previous = speech > max(STIRRING, RISE * self._previous), speech
        if not self.speaking:
            self._onset = self._onset + 1 if speech >= STARTS else 0
            if self._onset < ONSET:
                return [], None
            self.speaking, self._length, self._onset = True, 0, 0
            self._loudest, self._tail, self._longest_pause = _power(frame), 0, 0
            self.first_speech, self.last_speech = self.frames_seen - ONSET, self.frames_seen
            return self._release(), Signal.START
        if speech >= GOES_ON:
            self._note_speech(_power(frame))
        goes_on = is_stirring or self.silence + self._tail < self.wait
        if self._length > MAX_LENGTH:
            # The rest is dropped too: heard alone, the tail of a command would pass for a whole one.
            self.speaking = goes_on
            return [], None
        if self.silence > PAUSE:
            self.speaking = goes_on
            return [], None if self.speaking else Signal.END
        frames = self._release()
        if self._length > MAX_LENGTH:
            return [], Signal.TOO_LONG
        return frames, Signal.PAUSE if self.silence == PAUSE else None

    def expect_end(self, finished: float) -> None:
        """Set the wait by the chance that the words so far are all. Who has paused already will pause longer."""
        doubt = (1 - finished) * (1 + self._longest_pause / HALTING)
        self.wait = round(SHORT_WAIT + (LONG_WAIT - SHORT_WAIT) * min(doubt, 1))

    def _note_speech(self, power: float) -> None:
        if self.silence > 1:
            self._longest_pause = max(self._longest_pause, self.silence - 1 + self._tail)
        self.last_speech, self._loudest = self.frames_seen, max(self._loudest, power)
        self._tail = min(self._tail + 1, MAX_TAIL) if power < FADED * self._loudest else 0

    def _release(self) -> list[Samples]:
        frames = list(self._held)
        self._held.clear()
        self._length += len(frames)
        return frames


def _power(frame: Samples) -> float:
    """Less any offset. `var` takes several times as long."""
    return float(frame @ frame) - float(frame.sum()) ** 2 / FRAME
