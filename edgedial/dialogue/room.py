"""Whether people in the room are talking among themselves, and whether a turn stands out from that."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from edgedial.dialogue.clock import Clock, Moment
from edgedial.dialogue.interpretation import Prominence
from edgedial.dialogue.tuning import tuning


class _Stray(NamedTuple):
    """Speech that was not for the robot."""

    ended: Moment
    weight: float  # 1 for a sentence
    decibels: float | None  # None for a transcript with no sound


class Room:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._strays: deque[_Stray] = deque(maxlen=tuning.kept_strays)
        self._last_talk = clock.now()
        # The robot has just put a question to someone who may be no louder than the rest.
        self.awaits_faint_reply = False

    @property
    def talk(self) -> float:
        """How many sentences have lately been said that were not for the robot. Older ones count less."""
        ages = ((stray.weight, self._clock.since(stray.ended)) for stray in self._strays)
        return sum(weight * math.exp(-age / tuning.talk_memory_seconds) for weight, age in ages)

    def prominence(self, decibels: float | None, began_ago: float) -> Prominence:
        while self._strays and self._clock.since(self._strays[0].ended) > 2 * tuning.talk_memory_seconds:
            self._strays.popleft()
        talk = self.talk
        if talk < tuning.min_talk:
            return "clear"
        # The longer the talk has gone on, the longer a lull may be without being its end.
        if self._clock.since(self._last_talk) - began_ago > min(tuning.max_lull, tuning.lull_per_sentence * talk):
            return "clear"
        return "clear" if self.stands_out(decibels) else "faint" if self.awaits_faint_reply else "ambient"

    def stands_out(self, decibels: float | None) -> bool:
        """Whether that level is clearly over the talk's."""
        levels = [stray.decibels for stray in self._strays if stray.decibels is not None]
        return (
            decibels is not None
            and bool(levels)
            and decibels >= float(np.percentile(levels, 75)) + tuning.standing_out_decibels
        )

    def note_stray(self, decibels: float | None, seconds: float, was_answered: bool) -> None:
        """Count speech as talk. What the robot apologized for counts less: it may be a user who is hard to hear."""
        if self._clock.is_running:
            weight = max(1, seconds / tuning.sentence_seconds) * (tuning.answered_stray_weight if was_answered else 1)
            self._strays.append(_Stray(self._clock.now(), weight, decibels))
            self.note_more_talk()

    def note_more_talk(self) -> None:
        """The talk goes on, so there is no lull."""
        self._last_talk = self._clock.now()

    def note_success(self, decibels: float | None) -> None:
        """Someone has got through to the robot. Strays as loud as that were most likely the same person."""
        least = None if decibels is None else decibels - tuning.standing_out_decibels / 2
        quieter = [stray for stray in self._strays if least is None or stray.decibels is None or stray.decibels < least]
        self._strays = deque(quieter, tuning.kept_strays)
