"""The robot's own voice on a loudspeaker. What it plays is known to the sample, so its echo can be taken out."""

import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import soxr

from edgedial.audio import RATE, Samples, portaudio
from edgedial.audio.synthesis import Synthesizer
from edgedial.errors import DeviceError

AUDIBLE = 0.01  # of full scale
SLACK_SECONDS = 5  # for a device that has stopped asking for sound
BUFFER_FRAMES = 1024


class Playback:
    """One line as it is played, buffer by buffer. A pause is silence in it, so that the sound card's clock runs on.

    The echo canceller reads a little ahead of the sound card. Whichever of them first needs a buffer settles whether it
    is silent, so that both see the same.
    """

    def __init__(self) -> None:
        self.began: float | None = None  # by time.monotonic
        self.is_paused = False
        self._sound: Samples = np.empty(0, np.float32)  # at 16 kHz, with the pauses so far
        self._buffer_samples = 1.0
        self._silent: list[bool] = []
        self._lock = threading.Lock()

    def begin(self, sound: Samples, buffer_seconds: float, now: float) -> None:
        self._sound, self._buffer_samples, self.began = sound, buffer_seconds * RATE, now

    def is_silent(self, buffer: int) -> bool:
        """Whether the buffer of this number is part of a pause."""
        with self._lock:
            while (number := len(self._silent)) <= buffer:
                start, end = (round(edge * self._buffer_samples) for edge in (number, number + 1))
                self._silent.append(self.is_paused and start < len(self._sound))
                if self._silent[-1]:
                    self._sound = np.insert(self._sound, start, np.zeros(end - start, np.float32))
            return self._silent[buffer]

    def played(self, start: int, count: int) -> Samples:
        """These samples of it, with silence before and after the line."""
        if self.began is not None and start + count > 0:
            self.is_silent(int((start + count) / self._buffer_samples))
        part = self._sound[max(0, start) : max(0, start + count)]
        before = min(count, max(0, -start))
        return np.pad(part, (before, count - before - len(part)))


class Loudspeaker:
    """A voice that plays a synthesizer's sound on an output device. `name` is a part of the device's name."""

    def __init__(self, synthesizer: Synthesizer, name: str | None = None) -> None:
        self._synthesizer, self._name = synthesizer, name
        self._worker = ThreadPoolExecutor(1, "edgedial-voice")  # so that the robot hears on while a line is made
        self._synthesis: Future[tuple[Samples, int]] | None = None
        self._audio: Any = None
        self._ends_at = 0.0
        self.playback = Playback()

    def start(self, text: str) -> None:
        self.playback, self._synthesis = Playback(), self._worker.submit(self._synthesizer, text)

    @property
    def is_speaking(self) -> bool:
        """Whether the line is being made or played. This starts the sound once it is made, or raises DeviceError."""
        if self._synthesis and self._synthesis.done():
            synthesis, self._synthesis = self._synthesis, None
            self._play(*synthesis.result())
        return self._synthesis is not None or (self._audio is not None and time.monotonic() < self._ends_at)

    def stop(self) -> None:
        if self._synthesis:
            self._synthesis.cancel()
        audio, self._audio, self._synthesis = self._audio, None, None
        portaudio.stop_portaudio(audio)

    def close(self) -> None:
        self.stop()
        self._worker.shutdown()
        self._synthesizer.close()

    def _play(self, samples: Samples, rate: int) -> None:
        # Silence at the end would be time in which the user answers and the robot thinks that it is still speaking.
        audible = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not audible.size:
            return
        samples = samples[audible[0] : audible[-1] + 1]
        self._audio = portaudio.start_portaudio()
        device = portaudio.find_device(self._audio, self._name, "Output")
        device_rate = int(device["defaultSampleRate"])
        self._ends_at = time.monotonic() + len(samples) / rate + SLACK_SECONDS
        feeder = self._feeder(
            soxr.resample(samples, rate, device_rate), soxr.resample(samples, rate, RATE), device_rate
        )
        options = {"output": True, "output_device_index": device["index"], "stream_callback": feeder}
        try:
            with portaudio.hushed():
                self._audio.open(device_rate, 1, portaudio.FLOAT32, frames_per_buffer=BUFFER_FRAMES, **options)
        except OSError as error:
            raise DeviceError(f"Can't open the speaker {device['name']} ({error}).") from error

    def _feeder(self, sound: Samples, reference: Samples, rate: int) -> Callable[..., tuple[bytes, int]]:
        """The function that gives PortAudio each buffer, on its thread."""
        playback, position, numbers = self.playback, 0, itertools.count()

        def next_buffer(_: None, frames: int, times: dict[str, float], __: int) -> tuple[bytes, int]:
            nonlocal position
            if playback.began is None:
                playback.begin(reference, frames / rate, time.monotonic())
            is_silent = playback.is_silent(next(numbers)) and position < len(sound)
            part = sound[position : position + frames * (not is_silent)]
            position, self._ends_at = position + len(part), self._ends_at + is_silent * frames / rate
            if len(part) and position == len(sound):
                delay = min(1, max(0, times["output_buffer_dac_time"] - times["current_time"]))
                self._ends_at = time.monotonic() + delay + len(part) / rate
            return part.tobytes().ljust(4 * frames, b"\0"), portaudio.CONTINUE

        return next_buffer
