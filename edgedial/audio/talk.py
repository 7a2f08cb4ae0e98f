"""Tells a near speaker from the talk of a room, by level.

To the gate, talk is speech that never ends. So a turn starts when someone stands out from the talk, and ends when the
sound falls back to it. The talk's level is learnt from utterances that were drowned out, or that meant nothing.
"""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import numpy as np

from edgedial.audio import Samples
from edgedial.audio.endpointer import frame_power
from edgedial.audio.tuning import tuning


class Talk:
    """The level of the room's talk, as a power. It is forgotten soon after the talk has stopped."""

    def __init__(self) -> None:
        self.level: float | None = None
        self._powers: deque[float] = deque(maxlen=tuning.talk_frames)
        self._frames_left = 0

    def note(self, powers: Sequence[float]) -> None:
        """Count these frames as talk."""
        self._powers.extend(powers)
        self.level, self._frames_left = level_of(self._powers), tuning.talk_lull_frames

    def note_silent_frame(self) -> None:
        self._frames_left -= 1
        if self._frames_left == 0:
            self.level = None
            self._powers.clear()


class Nearness:
    """Follows the level of one stream, and of the utterance that is under way in it."""

    def __init__(self, talk: Talk) -> None:
        self.talk = talk
        self.is_near = False  # the utterance stands out from the talk
        self._recent = deque([0.0], tuning.smoothing_frames)
        self._powers: list[float] = []  # of the utterance's frames so far, smoothed
        self._own_level: float | None = None  # of those, but for the latest

    @property
    def is_talk(self) -> bool:
        """Whether the utterance is no louder than the talk that came before it."""
        return self.talk.level is not None and not self.is_near

    def weigh(self, frame: Samples, speech: float, is_in_utterance: bool) -> float:
        """Take a frame and its speech probability. Give the probability that it is the utterance's own speaker."""
        self._recent.append(frame_power(frame))
        if not is_in_utterance:
            self.talk.note_silent_frame()
            return speech
        self._powers.append(power := sum(self._recent) / len(self._recent))
        settled = len(self._powers) - tuning.onset_search_frames
        if settled >= tuning.min_level_frames and settled % tuning.level_update_frames == 0:
            self._own_level = level_of(self._powers[max(0, settled - tuning.talk_frames) : settled])
        if self.is_near and self.talk.level is not None and power < tuning.over_talk * self.talk.level:
            return 0.0
        # The gate bridges the short gaps between a talker's sentences, which are the best places to cut.
        is_gap = self.is_talk and self._recent[-1] < tuning.talk_gap * (self.talk.level or 0)
        return 0.0 if is_gap else speech

    def louder_since(self) -> int | None:
        """If someone has just begun to drown out the utterance, how many frames ago."""
        level = self._own_level or (self.talk.level if self.is_talk else None)
        if level is None or not self._powers or self._powers[-1] < tuning.standing_out * level:
            return None
        onset = 0
        for back, power in enumerate(islice(reversed(self._powers), tuning.onset_search_frames), 1):
            if back - onset > tuning.onset_gap_frames:
                break
            onset = back if power > tuning.over_talk * level else onset
        return onset + tuning.smoothing_frames

    def fainter_since(self) -> int | None:
        """If the speaker has long since given way to fainter talk, how many frames ago."""
        count = tuning.fading_frames
        if self.is_near or len(self._powers) <= count or len(self._powers) % tuning.level_update_frames:
            return None
        faint, before = max(self._powers[-count:]), self._powers[:-count]
        if tuning.fading * faint > level_of(before):
            return None
        last_loud = max(index for index, power in enumerate(before) if power > tuning.over_talk * faint)
        return len(self._powers) - last_loud

    def hand_over(self, frames: int) -> None:
        """The latest frames are a near speaker's, and begin a new utterance. Those before them were talk."""
        if before := self._powers[:-frames]:
            self.talk.note(before)
        self._powers, self._own_level, self.is_near = self._powers[-frames:], None, True

    def end(self, is_talk: bool, last_frames: int | None = None) -> None:
        """The utterance is over. If it was talk, or these last frames of it were, that is learnt."""
        if is_talk and self._powers:
            self.talk.note(self._powers[-last_frames:] if last_frames else self._powers)
        self._powers, self._own_level, self.is_near = [], None, False


def level_of(powers: Sequence[float]) -> float:
    """The level that nearly all of these frames stay under."""
    return float(np.percentile(powers, tuning.level_percentile))
