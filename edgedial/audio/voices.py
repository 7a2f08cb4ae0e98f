"""Ways for the robot to speak. None blocks while it does, and each knows when the sound has really ended."""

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

AUDIBLE = 0.01
SLACK_SECONDS, SECONDS_PER_LETTER = 5, 0.15
log = logging.getLogger(__name__)


class Voice(Protocol):
    def start(self, text: str) -> None:
        """Raises DeviceError if it can't."""

    @property
    def is_speaking(self) -> bool: ...

    def stop(self) -> None:
        """After each text, finished or not."""

    def close(self) -> None: ...


class Loudspeaker:
    def __init__(self, synthesizer: Synthesizer, name: str | None = None) -> None:
        self._synthesizer, self._name = synthesizer, name
        self._audio: Any = None
        self._sound, self._ends = b"", 0.0

    def start(self, text: str) -> None:
        samples, rate = self._synthesizer(text)
        # Silence at the end would be time in which the user answers and the robot doesn't listen.
        loud = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not loud.size:
            return
        self._audio = portaudio.start_portaudio()
        device = portaudio.find_device(self._audio, self._name, "Output")
        native = int(device["defaultSampleRate"])
        self._sound = soxr.resample(samples[: loud[-1] + 1], rate, native).tobytes()
        self._ends, self._rate = time.monotonic() + len(samples) / rate + SLACK_SECONDS, native
        options = {"output": True, "output_device_index": device["index"], "stream_callback": self._on_need}
        try:
            with portaudio.hushed():
                self._stream = self._audio.open(native, 1, portaudio.FLOAT32, frames_per_buffer=1024, **options)
        except OSError as error:
            raise DeviceError(f"Can't open the speaker {device['name']} ({error}).") from error

    @property
    def is_speaking(self) -> bool:
        return self._audio is not None and time.monotonic() < self._ends

    def stop(self) -> None:
        audio, self._audio = self._audio, None
        portaudio.stop_portaudio(audio)

    def close(self) -> None:
        self.stop()
        self._synthesizer.close()

    def _on_need(self, _: None, frames: int, times: dict[str, float], __: int) -> tuple[bytes, int]:
        part, self._sound = self._sound[: 4 * frames], self._sound[4 * frames :]
        if part and not self._sound:
            delay = min(1, max(0, times["output_buffer_dac_time"] - times["current_time"]))
            self._ends = time.monotonic() + delay + len(part) / 4 / self._rate
        return part.ljust(4 * frames, b"\0"), portaudio.CONTINUE


class Command:
    """A program of the user's, which reads the text from its standard input and ends when it has spoken."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, text: str) -> None:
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
        if self._process:
            if self._process.poll():
                log.warning("The voice command ended with status %d.", self._process.returncode)
            self._process.kill()
            self._process.wait()
        self._process = None

    close = stop


class ProgramVoice:
    """The robot's own program speaks each `say` event, and reports when it has."""

    def __init__(self) -> None:
        self.finished = 0  # reports that no text has used up yet
        self._deadline = 0.0

    def start(self, text: str) -> None:
        self._deadline = _deadline(text)

    @property
    def is_speaking(self) -> bool:
        return not self.finished and _is_in_time(self._deadline)

    def stop(self) -> None:
        self.finished = max(0, self.finished - 1)

    close = stop


def _deadline(text: str) -> float:
    return time.monotonic() + SLACK_SECONDS + SECONDS_PER_LETTER * len(text)


def _is_in_time(deadline: float) -> bool:
    if not (in_time := time.monotonic() < deadline):
        log.warning("The voice has not finished in time. Listening again.")
    return in_time
