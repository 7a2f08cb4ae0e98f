"""The same calls as a `Robot` has, for a service that runs in another process."""

import json
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, cast

from edgedial.errors import EdgedialError, InputError
from edgedial.protocol.calls import Call
from edgedial.protocol.codec import event_of
from edgedial.protocol.events import Ended, Event, Plan, Result
from edgedial.runtime.api import Calls, running_future

SYSTEM_SOCKET = "/run/edgedial/edgedial.sock"
log = logging.getLogger(__name__)


class MissedPlan(NamedTuple):
    plan: Plan
    age: float  # seconds
    stopped: bool  # the user has said stop since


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
        self._pending: dict[int, tuple[Future[Any], bool]] = {}  # and whether it is a call
        self._is_closed = False
        self._thread = threading.Thread(target=self._receive, name="edgedial", daemon=True)
        self._thread.start()

    def missed(self, after: str | None = None) -> list[MissedPlan]:
        """The service's latest plans, oldest first, from after the one with that id."""
        plans = self._request({"call": "missed", "after": after}, False).result()["plans"]
        return [MissedPlan(cast(Plan, event_of(each["plan"])), each["age"], each["stopped"]) for each in plans]

    def submit(self, call: Call) -> "Future[Result]":
        return self._request(call.model_dump(), True)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        if not self._is_own_thread():
            self._thread.join()

    def _control(self, name: str, **arguments: Any) -> None:
        if call := arguments.pop("call", None):
            with self._lock:
                arguments["target"] = next((at for at, (each, _) in self._pending.items() if each is call), -1)
        done = self._request({"call": name, **arguments}, False)
        if not self._is_own_thread() and not (name == "cancel" and done.exception()):
            done.result()

    def _is_own_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def _request(self, fields: dict[str, Any], is_call: bool) -> "Future[Any]":
        future, name = running_future(), next(self._ids)
        line = json.dumps(fields | {"id": name}).encode() + b"\n"
        with self._lock:
            if self._is_closed:
                _abandon(future, is_call)
                return future
            self._pending[name] = future, is_call
        with self._sending, suppress(OSError):  # the receiver sees the break, and ends the request
            self._socket.sendall(line)
        return future

    def _receive(self) -> None:
        with self._socket, self._socket.makefile("rb") as lines, suppress(OSError, ValueError):
            for line in lines:
                self._take(json.loads(line))
        with self._lock:
            self._is_closed = True
        for pending in self._pending.values():
            _abandon(*pending)

    def _take(self, fields: dict[str, Any]) -> None:
        if fields["event"] in ("result", "error") and fields.get("id") in self._pending:
            with self._lock:
                future, is_call = self._pending.pop(fields["id"])
            if "error" in fields:
                future.set_exception(InputError(fields["error"]))
            else:
                future.set_result(event_of(fields["result"]) if is_call else fields["result"])
        elif self._on_event and (event := event_of(fields)) is not None:
            try:
                self._on_event(event)
            except Exception:
                log.exception("An `on_event` function failed.")


def _abandon(future: "Future[Any]", is_call: bool) -> None:
    if is_call:
        future.set_result(Ended("closed"))
    else:
        future.set_exception(EdgedialError("The service has closed the connection."))
