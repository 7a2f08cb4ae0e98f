"""Captures sound from a microphone, and opens it again whenever it is lost."""

import logging
import time
from queue import Empty, Queue
from typing import Any

import numpy as np
import soxr

from edgedial.audio import RATE, portaudio
from edgedial.audio.sources import Block
from edgedial.errors import DeviceError
from edgedial.language.text import printable

BLOCK_SECONDS = 0.048  # shorter ones cost over 1% of a core behind a sound server
QUEUE_SECONDS = 30
STALL_SECONDS = 2
ZEROS_SECONDS = 30
RETRY_SECONDS = 1
MAX_READ = 1 << 20  # bytes
log = logging.getLogger(__name__)


class Microphone:
    """A live source of sound from one channel of an input device. Capture goes on while the caller computes.

    `name` is a part of the device's name, and `channel` counts from 0. Unless it is `patient`, a device that can't be
    opened the first time is an error.
    """

    is_live = True

    def __init__(self, name: str | None = None, channel: int = 0, patient: bool = False) -> None:
        self.name, self._channel, self._patient = name, channel, patient
        self.dropped_seconds = 0.0
        self.description = self._trouble = ""
        self._audio: Any = None
        self._retry_at = self._last_block_at = self._last_sound_at = 0.0
        self._is_newly_opened = True

    def read(self, timeout: float) -> Block | None:
        """Return the sound captured since the last read, or None if none comes within `timeout` seconds."""
        if self._audio is None and not self._try_to_open(timeout):
            return None
        try:
            data, captured, lost_seconds = self._blocks.get(timeout=timeout)
        except Empty:
            if time.monotonic() - self._last_block_at > STALL_SECONDS:
                self._report(f"{self.name} has stopped sending sound. Check its cable. Trying again.")
                self.close()
            return None
        while not self._blocks.empty() and len(data) < MAX_READ and not lost_seconds:
            # After a gap, what came before it is of no use.
            next_data, next_captured, lost_seconds = self._blocks.get()
            data, captured = (next_data, next_captured) if lost_seconds else (data + next_data, captured)
        if lost_seconds:
            self.dropped_seconds += lost_seconds
            log.warning(
                "%.2f s of sound were lost, as the CPU fell behind (%.1f s in all).", lost_seconds, self.dropped_seconds
            )
        samples = np.nan_to_num(np.frombuffer(data, np.float32)[self._channel :: self._channels])
        block = Block(self._resampler.resample_chunk(samples), captured, self._is_newly_opened or bool(lost_seconds))
        self._is_newly_opened, self._last_block_at = False, time.monotonic()
        if samples.any():
            self._last_sound_at, self._trouble = captured, ""
        elif captured - self._last_sound_at > ZEROS_SECONDS:
            self._report(f"{self.name} sends only zeros. Is it muted? Opening it again now and then.")
            self.close()
        return block

    def close(self) -> None:
        """Release the device. The next `read` opens it again."""
        audio, self._audio = self._audio, None
        portaudio.stop_portaudio(audio)

    def _try_to_open(self, timeout: float) -> bool:
        """Open the device unless it is too soon to try again, and return whether it is open."""
        if time.monotonic() < self._retry_at:
            time.sleep(timeout)
            return False
        self._audio = portaudio.start_portaudio()
        try:
            self._open()
        except (OSError, DeviceError) as error:
            self.close()
            trouble = str(error) if isinstance(error, DeviceError) else f"Can't open the microphone ({error})."
            if not self._patient:
                raise DeviceError(trouble) from error
            self._report(f"{trouble} Trying again.")
            self._retry_at = time.monotonic() + RETRY_SECONDS
        return self._audio is not None

    def _open(self) -> None:
        device = portaudio.find_device(self._audio, self.name, "Input")
        rate, available = int(device["defaultSampleRate"]), int(device["maxInputChannels"])
        if self._channel >= available:
            raise DeviceError(f"{device['name']} has channels 0 to {available - 1}, not {self._channel}. Choose one.")
        self._channels = self._channel + 1
        self._blocks: Queue[tuple[bytes, float, float]] = Queue()
        self._lost_seconds = self._latency = 0.0
        with portaudio.hushed():
            stream = self._audio.open(
                rate,
                self._channels,
                portaudio.FLOAT32,
                input=True,
                input_device_index=device["index"],
                frames_per_buffer=round(rate * BLOCK_SECONDS),
                stream_callback=self._on_block,
            )
        self._latency, self._resampler = stream.get_input_latency(), soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        self._last_block_at = self._last_sound_at = time.monotonic()
        # From now on it is this device or none: another one may not face the user.
        self.name = self.name or portaudio.lasting_name(device["name"])
        self._patient = self._is_newly_opened = True
        self.description = printable(f"{device['name']}, channel {self._channel} of {available}, at {rate} Hz")
        if "zeros" not in self._trouble:
            log.info("Listening on %s.", self.description)

    def _on_block(self, data: bytes, _: int, __: object, status: int) -> tuple[None, int]:
        """Queue a captured block. This runs on PortAudio's thread, so it does no more."""
        if status & portaudio.OVERFLOW:
            self._lost_seconds += BLOCK_SECONDS
        if self._blocks.qsize() * BLOCK_SECONDS >= QUEUE_SECONDS:
            self._lost_seconds += BLOCK_SECONDS
        else:
            self._blocks.put((data, time.monotonic() - BLOCK_SECONDS - self._latency, self._lost_seconds))
            self._lost_seconds = 0
        return None, portaudio.CONTINUE

    def _report(self, trouble: str) -> None:
        """Log a warning, unless it repeats the last one."""
        if trouble != self._trouble:
            log.warning("%s", printable(trouble))
        self._trouble = trouble
