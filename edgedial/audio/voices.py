"""The ways for the robot to speak: a loudspeaker, a command of the user's, or the robot's own program.

None blocks while it speaks, and each knows when the sound has really ended.
"""

import logging
import subprocess
import tempfile
import time
from typing import Any, Protocol

import numpy as np
import soxr

from edgedial.audio import portaudio
from edgedial.audio.synthesis import Synthesizer
from edgedial.errors import DeviceError

AUDIBLE = 0.01  # of full scale
SLACK_SECONDS, SECONDS_PER_LETTER = 5, 0.15
log = logging.getLogger(__name__)


class Voice(Protocol):
    """Speaks one text at a time, without blocking."""

    def start(self, text: str) -> None:
        """Begin to speak `text`. Raises DeviceError if it can't."""

    @property
    def is_speaking(self) -> bool:
        """Whether the text is still being spoken."""

    def stop(self) -> None:
        """Stop speaking. Call this after each text, finished or not."""

    def close(self) -> None:
        """Stop, and release all that the voice holds."""


class Loudspeaker:
    """A voice that plays a synthesizer's sound on an output device. `name` is a part of the device's name."""

    def __init__(self, synthesizer: Synthesizer, name: str | None = None) -> None:
        self._synthesizer, self._name = synthesizer, name
        self._audio: Any = None
        self._unplayed, self._ends_at = b"", 0.0

    def start(self, text: str) -> None:
        """Synthesize `text`, and begin to play it."""
        samples, rate = self._synthesizer(text)
        # Silence at the end would be time in which the user answers and the robot doesn't listen.
        audible = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not audible.size:
            return
        self._audio = portaudio.start_portaudio()
        device = portaudio.find_device(self._audio, self._name, "Output")
        device_rate = int(device["defaultSampleRate"])
        self._unplayed = soxr.resample(samples[: audible[-1] + 1], rate, device_rate).tobytes()
        self._ends_at, self._rate = time.monotonic() + len(samples) / rate + SLACK_SECONDS, device_rate
        options = {"output": True, "output_device_index": device["index"], "stream_callback": self._next_buffer}
        try:
            with portaudio.hushed():
                self._stream = self._audio.open(device_rate, 1, portaudio.FLOAT32, frames_per_buffer=1024, **options)
        except OSError as error:
            raise DeviceError(f"Can't open the speaker {device['name']} ({error}).") from error

    @property
    def is_speaking(self) -> bool:
        return self._audio is not None and time.monotonic() < self._ends_at

    def stop(self) -> None:
        audio, self._audio = self._audio, None
        portaudio.stop_portaudio(audio)

    def close(self) -> None:
        self.stop()
        self._synthesizer.close()

    def _next_buffer(self, _: None, frames: int, times: dict[str, float], __: int) -> tuple[bytes, int]:
        """Give PortAudio the next `frames` samples, of 4 bytes each. With the last ones, note when they will end."""
        part, self._unplayed = self._unplayed[: 4 * frames], self._unplayed[4 * frames :]
        if part and not self._unplayed:
            delay = min(1, max(0, times["output_buffer_dac_time"] - times["current_time"]))
            self._ends_at = time.monotonic() + delay + len(part) / 4 / self._rate
        return part.ljust(4 * frames, b"\0"), portaudio.CONTINUE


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
