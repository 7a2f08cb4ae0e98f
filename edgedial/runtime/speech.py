"""Speaks the robot's lines one after another. It pauses while someone speaks over it, and can be cut short."""

import logging
import time
from collections import deque

from edgedial.audio.voices import KnownVoice, ProgramVoice, Voice
from edgedial.errors import DeviceError
from edgedial.language.text import printable
from edgedial.runtime.own_voice import Line, OwnVoice
from edgedial.runtime.tuning import tuning

log = logging.getLogger(__name__)


class Speech:
    def __init__(self, voice: Voice | None) -> None:
        self.voice, self.in_sound = voice, OwnVoice()
        self._is_known = isinstance(voice, KnownVoice)
        self._waiting: deque[str] = deque()
        self._line: Line | None = None  # that is being spoken
        self._pauses, self._paused_at = 0, 0.0
        self.trouble = ""  # with the latest line

    @property
    def is_busy(self) -> bool:
        return self._line is not None or bool(self._waiting)

    def add(self, text: str) -> None:
        if self.voice and text.strip():
            self._waiting.append(text)

    def advance(self) -> None:
        """Start the next line, if the last one has ended."""
        while self.voice and self.is_busy:
            try:
                if not self._go_on(self.voice):
                    return
            except DeviceError as error:
                self._stop(self.voice)
                if str(error) != self.trouble:
                    log.warning("%s The robot goes on without a voice.", printable(str(error)))
                self.trouble = str(error)

    def give_way(self, is_spoken_over: bool) -> None:
        """Pause while someone else speaks. It does so only so often, or a noisy room would keep it silent."""
        playback, now = self._line and self._line.playback, time.monotonic()
        if not playback:
            return
        if is_spoken_over and not playback.is_paused and self._pauses < tuning.max_pauses:
            playback.is_paused, self._pauses, self._paused_at = True, self._pauses + 1, now
        elif playback.is_paused and now > self._paused_at + tuning.max_pause:
            playback.is_paused, self._pauses = False, tuning.max_pauses
        elif not is_spoken_over:
            playback.is_paused = False

    def report_finished(self) -> None:
        if isinstance(self.voice, ProgramVoice):
            self.voice.finished = min(self.voice.finished + 1, bool(self._line) + len(self._waiting))

    def interrupt(self) -> None:
        """Fall silent. The program's own voice can't be cut off from here, so it sounds until it reports."""
        if self.voice and not isinstance(self.voice, ProgramVoice):
            self._waiting.clear()
            if self._line:
                self._stop(self.voice)

    def close(self) -> None:
        if self.voice:
            self.voice.close()

    def _go_on(self, voice: Voice) -> bool:
        """End a line or start one, and say whether either was due."""
        if self._line:
            if not voice.is_speaking:
                self._stop(voice)
                self.trouble = ""
            return self._line is None
        now = time.monotonic()
        if self._is_known and self.in_sound.has_sounded_since(now - tuning.playback_lead):
            return False  # one echo canceller can't follow two lines
        # For the same reason, the lines that wait become one.
        text = " ".join(self._waiting.popleft() for _ in range(len(self._waiting) if self._is_known else 1))
        voice.start(text)
        playback = voice.playback if isinstance(voice, KnownVoice) else None
        self._line, self._pauses = Line(text, now - tuning.playback_lead if playback else now, playback), 0
        self.in_sound.note(self._line)
        return True

    def _stop(self, voice: Voice) -> None:
        if line := self._line:
            is_silent = line.playback is not None and line.playback.began is None
            line.end = time.monotonic() + (0 if is_silent else tuning.known_echo if line.playback else tuning.echo)
        self._line = None
        voice.stop()
