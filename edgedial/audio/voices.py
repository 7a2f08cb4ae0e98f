"""What a voice owes the robot, and the voices that others make: a command of the user's, or the robot's program.

None blocks while it speaks, and each knows when the sound has really ended.
"""

import logging
import subprocess
import tempfile
import time
from typing import Protocol, runtime_checkable

from edgedial.audio.loudspeaker import Playback
from edgedial.errors import DeviceError

SLACK_SECONDS, SECONDS_PER_LETTER = 5, 0.15
log = logging.getLogger(__name__)


class Voice(Protocol):
    """Speaks one text at a time, without blocking."""

    def start(self, text: str) -> None:
        """Begin to speak `text`. Raises DeviceError if it can't."""

    @property
    def is_speaking(self) -> bool:
        """Whether the text is still being spoken. Raises DeviceError if it turns out that it can't be."""

    def stop(self) -> None:
        """Stop speaking. Call this after each text, finished or not."""

    def close(self) -> None:
        """Stop, and release all that the voice holds."""


@runtime_checkable
class KnownVoice(Protocol):
    """A voice whose sound is known. It can be paused, and the robot can hear others over it."""

    playback: Playback  # of the latest text


class Command:
    """A voice that runs a program of the user's, which reads the text on standard input and ends when it has spoken."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, text: str) -> None:
        """Start the program, with `text` as its input."""
        with tempfile.TemporaryFile() as file:
            file.write(f"{text}\n".encode(errors="replace"))
            file.seek(0)
            try:
                self._process = subprocess.Popen(self._command, stdin=file, stdout=subprocess.DEVNULL)
            except OSError as error:
                raise DeviceError(f"Can't run the voice command {self._command[0]} ({error.strerror}).") from error
        self._deadline = _deadline(text)

    @property
    def is_speaking(self) -> bool:
        return self._process is not None and self._process.poll() is None and _is_in_time(self._deadline)

    def stop(self) -> None:
        """End the program, with a warning if it had failed."""
        if self._process:
            if self._process.poll():
                log.warning("The voice command ended with status %d.", self._process.returncode)
            self._process.kill()
            self._process.wait()
        self._process = None

    close = stop


class ProgramVoice:
    """A voice that leaves speaking to the robot's own program, which gets each `say` event and reports when done."""

    def __init__(self) -> None:
        self.finished = 0  # reports that no text has used up yet
        self._deadline = 0.0

    def start(self, text: str) -> None:
        """Begin to wait for the program's report."""
        self._deadline = _deadline(text)

    @property
    def is_speaking(self) -> bool:
        return not self.finished and _is_in_time(self._deadline)

    def stop(self) -> None:
        """Use up one report, if any has come."""
        self.finished = max(0, self.finished - 1)

    close = stop


def _deadline(text: str) -> float:
    """The time by which even a slow voice should have spoken `text`."""
    return time.monotonic() + SLACK_SECONDS + SECONDS_PER_LETTER * len(text)


def _is_in_time(deadline: float) -> bool:
    """Whether `deadline` is still ahead. Logs a warning if not."""
    if not (in_time := time.monotonic() < deadline):
        log.warning("The voice has not finished in time. Listening again.")
    return in_time
