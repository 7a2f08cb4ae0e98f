"""Tells systemd how the service is doing. Outside systemd, all of it does nothing."""

import logging
import os
import socket
import time
from contextlib import suppress

PRIORITIES = {logging.ERROR: 3, logging.WARNING: 4}


class Notifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        is_ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 2e6 if is_ours else 0
        self._next_ping = 0.0

    def __bool__(self) -> bool:
        return bool(self._address)

    def send(self, *states: str) -> None:
        if self._address:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
                sender.sendto("\n".join(states).encode(errors="replace"), socket.MSG_DONTWAIT, self._address)

    def ping(self) -> None:
        """Call it from the loop that could hang."""
        if self._interval and time.monotonic() >= self._next_ping:
            self._next_ping = time.monotonic() + self._interval
            self.send("WATCHDOG=1")


class JournalFormatter(logging.Formatter):
    """The journal has its own timestamps, and takes each line's priority from a prefix."""

    @staticmethod
    def is_wanted() -> bool:
        """The variable is inherited, as by a terminal on a desktop, so the stream itself has to match."""
        stream = os.fstat(2)
        return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(f"<{PRIORITIES.get(record.levelno, 6)}>{line}" for line in super().format(record).splitlines())
