"""Finds the robot's own lines in the microphone's sound, and takes them out where it knows what was played."""

import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from edgedial.asr.utterance import Residue
from edgedial.audio import RATE, Samples
from edgedial.audio.echo import Cleaned, EchoCanceller
from edgedial.audio.loudspeaker import Playback
from edgedial.audio.sources import Block
from edgedial.runtime.tuning import tuning


@dataclass
class Line:
    """A text, and when the microphone may have heard it, by time.monotonic."""

    text: str
    start: float
    playback: Playback | None
    end: float = math.inf


class Slice(NamedTuple):
    """A short stretch of sound, as a session takes it."""

    samples: Samples
    ended: float  # when its capture did, or infinity if that isn't known
    voice: str | Residue | None


class OwnVoice:
    def __init__(self) -> None:
        self._lines: deque[Line] = deque()
        self._cleaning: _Cleaning | None = None

    def note(self, line: Line) -> None:
        while self._lines and self._lines[0].end < line.start - tuning.kept_speech:
            self._lines.popleft()
        self._lines.append(line)

    def has_sounded_since(self, moment: float) -> bool:
        return bool(self._lines) and self._lines[-1].end > moment

    def sliced(self, block: Block) -> Iterator[Slice]:
        """Cut a block where lines start and end. It is lazy, since the answer to one slice may start a line."""
        start = 0
        while start < len(block.samples):
            captured = block.captured + start / RATE
            line, until = self._line_at(captured)
            end = start + math.ceil(RATE * min(tuning.slice, until - captured if captured < until else math.inf))
            samples, start = block.samples[start:end], end
            if not (self._cleaning and self._cleaning.line is line):
                yield from self.flush()
            if line and line.playback:
                self._cleaning = self._cleaning or _Cleaning(line, line.playback, captured)
                yield from self._cleaning.feed(samples)
            else:
                yield Slice(samples, captured + len(samples) / RATE, line.text if line else None)

    def flush(self) -> Iterator[Slice]:
        """Give the sound that the echo canceller still holds."""
        cleaning, self._cleaning = self._cleaning, None
        if cleaning:
            yield from cleaning.flush()

    def _line_at(self, moment: float) -> tuple[Line | None, float]:
        """The line in the sound of that moment, if any, and until when that holds."""
        if moment == math.inf and self._lines:
            # Sound with no time of capture may come much faster than the clock, so none of it is given up for the echo.
            last = self._lines[-1]
            is_sounding = last.end == math.inf or (last.playback is not None and time.monotonic() < last.end)
            return last if is_sounding else None, math.inf
        for line in self._lines:
            if moment < line.start:
                return None, line.start
            if moment < line.end:
                return line, line.end
        return None, math.inf


class _Cleaning:
    """Keeps the microphone's samples in step with one playback. Clocks set only the start: then samples are counted."""

    def __init__(self, line: Line, playback: Playback, captured: float) -> None:
        self.line, self._playback, self._canceller = line, playback, EchoCanceller()
        self._captured, self._start = captured, min(captured, time.monotonic())
        self._taken = self._given = 0
        self._waiting: Samples = np.empty(0, np.float32)

    def feed(self, heard: Samples) -> Iterator[Slice]:
        """Until the playback has begun, the latest sound waits. Its timestamps may be early, and then it has echo."""
        self._waiting = np.concatenate([self._waiting, heard])
        kept = round(tuning.playback_lead * RATE) if self._playback.began is None else 0
        return self._cancel(max(0, len(self._waiting) - kept))

    def flush(self) -> Iterator[Slice]:
        yield from self._cancel(len(self._waiting))
        yield from map(self._slice, self._canceller.flush())

    def _cancel(self, count: int) -> Iterator[Slice]:
        heard, self._waiting, began = self._waiting[:count], self._waiting[count:], self._playback.began
        lead = round(tuning.playback_lead * RATE)
        start = -count if began is None else round((self._start - began) * RATE) + lead + self._taken
        if start > 0 and count and not self._taken:
            self._canceller.prime(self._playback.played(start - lead, lead))
        self._taken += count
        return map(self._slice, self._canceller.feed(heard, self._playback.played(start, count)))

    def _slice(self, cleaned: Cleaned) -> Slice:
        self._given += len(cleaned.samples)
        return Slice(cleaned.samples, self._captured + self._given / RATE, Residue(self.line.text, cleaned.has_other))
