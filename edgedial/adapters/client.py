"""The same calls as a `Robot` has, for a service that runs in another process."""

import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from edgedial.errors import EdgedialError, InputError
from edgedial.protocol.calls import Call, Cancel, FinishedSpeaking, Missed, Request, RequestId, SessionControl
from edgedial.protocol.codec import Failure, Hello, Line, MissedPlan, Success, decode_line, encode_request
from edgedial.protocol.events import Ended, Event, Result
from edgedial.runtime.api import Calls, running_future
from edgedial.runtime.audience import deliver

SYSTEM_SOCKET = "/run/edgedial/edgedial.sock"


class Client(Calls):
    """If the service goes away, each call ends as `closed`. Make a new client then."""

    def __init__(self, path: str | Path = SYSTEM_SOCKET, on_event: Callable[[Event], None] | None = None) -> None:
        self._socket, self._on_event = socket.socket(socket.AF_UNIX), on_event
        try:
            self._socket.connect(str(path))
        except OSError as error:
            self._socket.close()
            raise EdgedialError(
                f"{path}: no service answers here ({error.strerror}). Run `edgedial doctor`."
            ) from error
        self._ids, self._lock, self._sending = count(), threading.Lock(), threading.Lock()
        self._pending: dict[RequestId, tuple[Request, Future[Any]]] = {}
        self._is_closed = False
        self._thread = threading.Thread(target=self._receive, name="edgedial", daemon=True)
        self._thread.start()

    def missed(self, after: str | None = None) -> list[MissedPlan]:
        """The service's latest plans, oldest first, from after the one with that id."""
        return list(self._request(Missed(after=after)).result().plans)

    def submit(self, call: Call) -> "Future[Result]":
        return self._request(call)

    def submit_control(self, control: SessionControl | FinishedSpeaking) -> "Future[Any]":
        return self._request(control)

    def submit_cancel(self, call: "Future[Result] | None") -> "Future[Any]":
        with self._lock:
            target = next((name for name, (_, future) in self._pending.items() if future is call), -1)
        return self._request(Cancel(target=None if call is None else target))

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        if not self._is_own_thread():
            self._thread.join()

    def _is_own_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def _request(self, request: Request) -> "Future[Any]":
        future, name = running_future(), next(self._ids)
        line = encode_request(request, name)
        with self._lock:
            if self._is_closed:
                _abandon(request, future)
                return future
            self._pending[name] = request, future
        with self._sending, suppress(OSError):  # the receiver sees the break, and ends the request
            self._socket.sendall(line)
        return future

    def _receive(self) -> None:
        try:
            with self._socket, self._socket.makefile("rb") as lines, suppress(OSError, ValueError):
                for line in lines:
                    self._take(decode_line(line))
        finally:
            with self._lock:
                self._is_closed = True
            for pending in self._pending.values():
                _abandon(*pending)

    def _take(self, message: Line | None) -> None:
        if isinstance(message, Success | Failure):
            with self._lock:
                _, future = self._pending.pop(message.id, (None, running_future()))
            if isinstance(message, Failure):
                future.set_exception(InputError(message.error))
            else:
                future.set_result(message.result)
        elif self._on_event and message is not None and not isinstance(message, Hello):
            deliver(message, self._on_event)


def _abandon(request: Request, future: "Future[Any]") -> None:
    if isinstance(request, Call):
        future.set_result(Ended("closed"))
    else:
        future.set_exception(EdgedialError("The service has closed the connection."))
