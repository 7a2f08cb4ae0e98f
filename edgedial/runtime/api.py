"""The calls and controls of a robot's program, the same in its own process and over the socket."""

import logging
from abc import abstractmethod
from collections.abc import Iterable
from concurrent.futures import Future
from types import TracebackType
from typing import Any, TypeVar, cast

from edgedial.errors import InputError
from edgedial.language.text import printable
from edgedial.protocol.calls import (
    TIMEOUT,
    Ask,
    Call,
    Confirm,
    Confirmation,
    FinishedSpeaking,
    Listen,
    SessionControl,
    Speak,
)
from edgedial.protocol.controls import Controls
from edgedial.protocol.events import Answer, Ended, Plan, Result, Said, Verdict
from edgedial.runtime.aio import AsyncCalls

Self = TypeVar("Self", bound="Calls")
log = logging.getLogger(__name__)


class Calls(Controls[None]):
    """Any thread may call. Calls run one at a time, in order. A `timeout`, in seconds, counts from the call."""

    def listen(
        self,
        text: str = "",
        *,
        timeout: float = TIMEOUT,
        hints: Iterable[str] = (),
        confirm: Confirmation | None = None,
    ) -> Plan | Ended:
        """Say `text`, if any, and hold a dialogue until there is a plan."""
        return cast("Plan | Ended", self._wait(Listen, text=text, timeout=timeout, hints=hints, confirm=confirm))

    def ask(
        self,
        text: str = "",
        *,
        slot: str | None = None,
        choices: Iterable[str] | None = None,
        timeout: float = TIMEOUT,
        hints: Iterable[str] = (),
        confirm: Confirmation | None = None,
    ) -> Answer | Ended:
        """Ask for a value of `slot`, for one of `choices`, or with neither for anything, such as a name."""
        result = self._wait(Ask, text=text, timeout=timeout, hints=hints, slot=slot, choices=choices, confirm=confirm)
        return cast("Answer | Ended", result)

    def confirm(self, text: str, *, timeout: float = TIMEOUT, hints: Iterable[str] = ()) -> Verdict | Ended:
        """Ask a question of yes or no. The result is true only for a yes."""
        return cast("Verdict | Ended", self._wait(Confirm, text=text, timeout=timeout, hints=hints))

    def say(self, text: str, *, timeout: float = TIMEOUT) -> Said | Ended:
        """Say a line, and return when the robot has finished speaking."""
        return cast("Said | Ended", self._wait(Speak, text=text, timeout=timeout))

    def cancel(self, call: "Future[Result] | None" = None) -> None:
        """End the `call` that `submit` gave, or else every call and dialogue under way."""
        done = self.submit_cancel(call)
        if not self._is_own_thread():
            done.exception()  # once closed, there is nothing left to cancel

    def finished_speaking(self) -> None:
        """With `voice="program"`, call this once for each `say` event, when its sound has ended."""
        self.control(FinishedSpeaking())

    def control(self, control: SessionControl | FinishedSpeaking) -> None:
        """Carry out a control. Inside `on_event` it is done just afterwards, and a fault in it is logged."""
        done = self.submit_control(control)
        if self._is_own_thread():
            done.add_done_callback(_log_fault)
        else:
            done.result()

    @property
    def aio(self) -> AsyncCalls:
        return AsyncCalls(self.submit, self.cancel)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @abstractmethod
    def submit(self, call: Call) -> "Future[Result]":
        """Start a call without waiting for it."""

    @abstractmethod
    def submit_control(self, control: SessionControl | FinishedSpeaking) -> "Future[Any]":
        """Start a control without waiting for it."""

    @abstractmethod
    def submit_cancel(self, call: "Future[Result] | None") -> "Future[Any]":
        """Start to cancel without waiting for it."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _is_own_thread(self) -> bool: ...

    def _wait(self, kind: type[Call], **fields: Any) -> Result:
        call = kind(**fields)
        if self._is_own_thread():
            raise InputError(f"`{call.call}` would wait for ever inside `on_event`. Call it from another thread.")
        return self.submit(call).result()


def running_future() -> "Future[Any]":
    """Make a future that `Future.cancel` can't touch, so that it always gets its one result."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


def _log_fault(done: "Future[Any]") -> None:
    if error := done.exception():
        log.error("A control inside `on_event` failed: %s", printable(str(error)))
