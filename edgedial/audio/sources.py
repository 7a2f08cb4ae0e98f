"""Where live sound comes from."""

import os
import select
from typing import NamedTuple, Protocol

import numpy as np

from edgedial.audio import Samples


class Block(NamedTuple):
    samples: Samples
    captured: float = float("inf")  # when it began, by time.monotonic
    after_gap: bool = False  # sound was lost just before it


class Source(Protocol):
    is_live: bool  # it comes at the pace of the clock, and waits if it is read late

    def read(self, timeout: float) -> Block | None:
        """None if there is nothing yet. Raises EOFError at the end."""

    def close(self) -> None: ...


class Pipe:
    """16 kHz mono 16-bit samples from a file descriptor, as they arrive."""

    is_live = False

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._odd_byte = descriptor, b""

    def read(self, timeout: float) -> Block | None:
        if not select.select([self._descriptor], [], [], timeout)[0]:
            return None
        if not (fresh := os.read(self._descriptor, 8192)):
            raise EOFError
        data = self._odd_byte + fresh
        self._odd_byte = data[len(data) // 2 * 2 :]
        return Block(np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / np.float32(32768))

    def close(self) -> None:
        """The descriptor is its owner's."""
