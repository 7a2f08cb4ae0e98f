"""`edgedial run` on live sound: a robot, its socket, signals and systemd."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from edgedial.adapters.server import Server
from edgedial.adapters.systemd import Notifier
from edgedial.config.settings import Settings
from edgedial.errors import EdgedialError
from edgedial.language.text import printable
from edgedial.runtime.factory import load_understanding
from edgedial.runtime.robot import Robot

log = logging.getLogger(__name__)


class Daemon:
    """Runs a robot as a service. `read_settings` reads them afresh, for a reload."""

    def __init__(self, robot: Robot, read_settings: Callable[[], Settings], notifier: Notifier) -> None:
        self._robot, self._read_settings, self._notifier = robot, read_settings, notifier
        self._is_ready = self._is_reload_due = False

    def run(self, socket: str | None) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._robot.stop())
        signal.signal(signal.SIGHUP, lambda *_: setattr(self, "_is_reload_due", True))
        self._robot.on_tick.append(self._tick)
        with ExitStack() as cleanup:
            if socket:
                cleanup.callback(Server(Path(socket), self._robot).close)
            cleanup.callback(self._notifier.send, "STOPPING=1")
            self._notifier.send("STATUS=Waiting for sound from the microphone")
            self._robot.run()

    def _tick(self) -> None:
        self._notifier.ping()
        if not self._is_ready and self._robot.ready.is_set():
            self._is_ready = True
            self._notifier.send("READY=1", "STATUS=Listening")
        if self._is_reload_due and self._is_ready:
            self._is_reload_due = False
            self._notifier.send("RELOADING=1", f"MONOTONIC_USEC={time.monotonic_ns() // 1000}")
            self._notifier.send("READY=1", f"STATUS={self._reloaded()}")

    def _reloaded(self) -> str:
        try:
            domain, tracker = load_understanding(self._read_settings())
            self._robot.change_domain(domain, tracker)
        except EdgedialError as error:
            log.error("%s\nThe domain was not reloaded. The old one goes on.", "\n".join(map(printable, error.args)))
            return "Listening with the old domain, as the new one has faults"
        log.info("%s", printable(f"Reloaded {domain.path}."))
        return "Listening"
