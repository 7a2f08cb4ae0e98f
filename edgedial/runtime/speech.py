"""Speaks the robot's prompts one after another, and knows which sound is the robot's own."""

import logging
import time
from collections import deque

from edgedial.audio.voices import ProgramVoice, Voice
from edgedial.errors import DeviceError
from edgedial.language.text import printable

ECHO_SECONDS = 0.1  # for the room to fall quiet; people take longer than this to reply
log = logging.getLogger(__name__)


class Speech:
    def __init__(self, voice: Voice | None) -> None:
        self._voice = voice
        self._waiting: deque[str] = deque()
        self._trouble = ""
        self._deaf_until = 0.0
        self.is_busy = False

    def add(self, text: str) -> None:
        if self._voice and text.strip():
            self._waiting.append(text)

    def advance(self) -> None:
        if self._voice and self.is_busy and not self._voice.is_speaking:
            self._stop(self._voice)
        while self._voice and self._waiting and not self.is_busy:
            try:
                self._voice.start(self._waiting.popleft())
                self.is_busy, self._trouble = True, ""
            except DeviceError as error:
                self._voice.stop()
                if str(error) != self._trouble:
                    log.warning("%s The robot goes on without a voice.", printable(str(error)))
                self._trouble = str(error)

    def drowns(self, captured: float) -> bool:
        """Whether sound from that time may hold the robot's voice."""
        return self.is_busy or captured < self._deaf_until

    def report_finished(self) -> None:
        if isinstance(self._voice, ProgramVoice):
            self._voice.finished = min(self._voice.finished + 1, self.is_busy + len(self._waiting))

    def interrupt(self) -> None:
        """The program's own voice can't be cut off from here, so the microphone stays deaf until it reports."""
        if self._voice and not isinstance(self._voice, ProgramVoice):
            self._waiting.clear()
            self._stop(self._voice)

    def close(self) -> None:
        if self._voice:
            self._voice.close()

    def _stop(self, voice: Voice) -> None:
        if self.is_busy:
            self.is_busy, self._deaf_until = False, time.monotonic() + ECHO_SECONDS
            voice.stop()
