"""One utterance in the making: its sound so far, and what the recognizer makes of it."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from edgedial.asr import Expectation, Recognizer
from edgedial.audio import Samples
from edgedial.protocol.events import Transcript

Timer = Callable[[], float]


class Take:
    def __init__(self, recognizer: Recognizer, expectation: Expectation, timer: Timer) -> None:
        self._recognizer, self._expectation, self._timer = recognizer, expectation, timer
        self._recognition = recognizer.begin(expectation)
        self.frames: dict[int, Samples] = {}  # by their numbers in the stream, since long pauses are left out
        self.recognition_seconds = 0.0

    @property
    def samples(self) -> Samples:
        return np.concatenate(list(self.frames.values()))

    def add(self, frames: dict[int, Samples]) -> None:
        began = self._timer()
        self.frames |= frames
        self._recognition.feed(np.concatenate(list(frames.values())))
        self.recognition_seconds += self._timer() - began

    def transcripts(self, rough: bool) -> list[Transcript]:
        began = self._timer()
        transcripts = self._recognition.transcripts(rough)
        self.recognition_seconds += self._timer() - began
        return transcripts

    def part(self, start: float = 0, end: float = math.inf, hints: tuple[str, ...] = ()) -> "Take":
        """A take of the frames from the number `start` up to `end`, with any other hints."""
        expectation = replace(self._expectation, hints=hints or self._expectation.hints)
        part = Take(self._recognizer, expectation, self._timer)
        part.add({number: frame for number, frame in self.frames.items() if start <= number < end})
        part.recognition_seconds += self.recognition_seconds
        return part
