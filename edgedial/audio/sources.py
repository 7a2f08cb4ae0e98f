"""Where live sound comes from."""

import os
import select
import stat
import time
from typing import NamedTuple, Protocol

import numpy as np

from edgedial.audio import RATE, Samples


class Block(NamedTuple):
    samples: Samples
    captured: float = float("inf")  # when it began, by time.monotonic, if that is known
    after_gap: bool = False  # sound was lost just before it


class Source(Protocol):
    is_live: bool  # it comes at the pace of the clock, and waits if it is read late

    def read(self, timeout: float) -> Block | None:
        """None if there is nothing yet. Raises EOFError at the end."""

    def close(self) -> None: ...


class Pipe:
    """16 kHz mono 16-bit samples from a file descriptor, as they arrive.

    A pipe has no timestamps. But its sound was captured after the pipe was last seen empty, at the pace of the clock.
    """

    is_live = False

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._odd_byte = descriptor, b""
        self._is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        self._position: float | None = None  # the earliest that the next sample can have been captured

    def read(self, timeout: float) -> Block | None:
        now = time.monotonic()
        if not self._is_readable(0):
            self._position = max(self._position or now, now)
            if not self._is_readable(timeout):
                return None
        if not (fresh := os.read(self._descriptor, 8192)):
            raise EOFError
        data = self._odd_byte + fresh
        self._odd_byte = data[len(data) // 2 * 2 :]
        samples = np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(32768)
        captured = self._position or now
        self._position = captured + len(samples) / RATE
        # Sound that has come faster than the clock can't be a microphone's backlog.
        return Block(samples) if self._is_file or self._position > time.monotonic() else Block(samples, captured)

    def close(self) -> None:
        """The descriptor is its owner's."""

    def _is_readable(self, timeout: float) -> bool:
        return bool(select.select([self._descriptor], [], [], timeout)[0])
