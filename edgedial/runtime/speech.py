"""Speaks the robot's prompts one after another, and knows which sound is the robot's own."""

import logging
import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from edgedial.audio import RATE
from edgedial.audio.sources import Block
from edgedial.audio.voices import ProgramVoice, Voice
from edgedial.errors import DeviceError
from edgedial.language.text import printable
from edgedial.runtime.tuning import tuning

log = logging.getLogger(__name__)


@dataclass
class _Line:
    """A text, and when the microphone may have heard it, by time.monotonic."""

    text: str
    start: float
    end: float = math.inf


class Speech:
    def __init__(self, voice: Voice | None) -> None:
        self.voice = voice
        self._waiting: deque[str] = deque()
        self._spoken: deque[_Line] = deque()
        self._trouble = ""
        self.is_busy = False

    def add(self, text: str) -> None:
        if self.voice and text.strip():
            self._waiting.append(text)

    def advance(self) -> None:
        """Start the next line, if the last one has ended."""
        if self.voice and self.is_busy and not self.voice.is_speaking:
            self._stop(self.voice)
        while self.voice and self._waiting and not self.is_busy:
            self._start(self.voice, self._waiting.popleft())

    def has_spoken_since(self, moment: float) -> bool:
        return bool(self._spoken) and self._spoken[-1].end > moment

    def sliced(self, block: Block) -> Iterator[tuple[Block, str | None]]:
        """Cut a block into short ones, each with any line that the robot says all through it.

        It is lazy, since the answer to one slice may start a line. Sound with no time of capture counts as just heard.
        """
        start = 0
        while start < len(block.samples):
            captured = block.captured + start / RATE
            text, until = self._sounding_at(captured)
            end = start + math.ceil(RATE * min(tuning.slice, until - captured if until < math.inf else math.inf))
            yield Block(block.samples[start:end], captured), text
            start = end

    def report_finished(self) -> None:
        if isinstance(self.voice, ProgramVoice):
            self.voice.finished = min(self.voice.finished + 1, self.is_busy + len(self._waiting))

    def interrupt(self) -> None:
        """Fall silent. The program's own voice can't be cut off from here, so it sounds until it reports."""
        if self.voice and not isinstance(self.voice, ProgramVoice):
            self._waiting.clear()
            self._stop(self.voice)

    def close(self) -> None:
        if self.voice:
            self.voice.close()

    def _sounding_at(self, moment: float) -> tuple[str | None, float]:
        """The line in the sound of that moment, if any, and until when that holds."""
        for line in self._spoken:
            if moment < line.start:
                return None, line.start
            if moment < line.end or line.end == math.inf:
                return line.text, line.end
        return None, math.inf

    def _start(self, voice: Voice, text: str) -> None:
        now = time.monotonic()
        try:
            voice.start(text)
        except DeviceError as error:
            voice.stop()
            if str(error) != self._trouble:
                log.warning("%s The robot goes on without a voice.", printable(str(error)))
            self._trouble = str(error)
            return
        self.is_busy, self._trouble = True, ""
        while self._spoken and self._spoken[0].end < now - tuning.kept_speech:
            self._spoken.popleft()
        self._spoken.append(_Line(text, now))

    def _stop(self, voice: Voice) -> None:
        if self.is_busy:
            self.is_busy, self._spoken[-1].end = False, time.monotonic() + tuning.echo
            voice.stop()
