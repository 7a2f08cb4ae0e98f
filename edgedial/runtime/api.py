"""The calls of a robot's program, the same in its own process and over the socket."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from types import TracebackType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from edgedial.errors import InputError
from edgedial.protocol.calls import TIMEOUT, Call, Confirmation, call_of
from edgedial.protocol.events import Answer, Ended, Plan, Result, Said, Verdict
from edgedial.session import Alternatives

if TYPE_CHECKING:
    from edgedial.runtime.aio import AsyncCalls

Self = TypeVar("Self", bound="Calls")


class Calls(ABC):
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
        return cast("Plan | Ended", self._wait("listen", text, timeout, hints, confirm=confirm))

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
        return cast(
            "Answer | Ended", self._wait("ask", text, timeout, hints, slot=slot, choices=choices, confirm=confirm)
        )

    def confirm(self, text: str, *, timeout: float = TIMEOUT, hints: Iterable[str] = ()) -> Verdict | Ended:
        """Ask a question of yes or no. The result is true only for a yes."""
        return cast("Verdict | Ended", self._wait("confirm", text, timeout, hints))

    def say(self, text: str, *, timeout: float = TIMEOUT) -> Said | Ended:
        """Returns when the robot has finished speaking."""
        return cast("Said | Ended", self._wait("say", text, timeout, ()))

    def cancel(self, call: "Future[Result] | None" = None) -> None:
        """End the `call` that `submit` gave, or else every call and dialogue under way."""
        self._control("cancel", call=call)

    def set_lists(self, /, **lists: object) -> None:
        self._control("set_lists", lists=lists)

    def text(self, text: str) -> None:
        """A typed turn, in place of speech."""
        self.transcripts([(text, 1.0)])

    def transcripts(self, alternatives: Alternatives, addressed: bool = True) -> None:
        """A turn from another recognizer: its texts, each with its probability."""
        pairs = list(alternatives.items() if isinstance(alternatives, Mapping) else alternatives)
        self._control("transcripts", alternatives=pairs, addressed=addressed)

    def finished_speaking(self) -> None:
        """With `voice="program"`, call this once for each `say` event, when its sound has ended."""
        self._control("finished_speaking")

    @property
    def aio(self) -> "AsyncCalls":
        from edgedial.runtime.aio import AsyncCalls  # asyncio is slow to import

        return AsyncCalls(self)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @abstractmethod
    def submit(self, call: Call) -> "Future[Result]":
        """Start a call without waiting for it."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _control(self, name: str, **arguments: Any) -> None:
        """Returns once it is done."""

    @abstractmethod
    def _is_own_thread(self) -> bool: ...

    def _wait(self, kind: str, text: str, timeout: float, hints: Iterable[str], **more: Any) -> Result:
        if self._is_own_thread():
            raise InputError(f"`{kind}` would wait for ever inside `on_event`. Call it from another thread.")
        return self.submit(call_of({"call": kind, "text": text, "timeout": timeout, "hints": hints, **more})).result()


def running_future() -> "Future[Any]":
    """One that `Future.cancel` can't touch, so that it always gets its one result."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future
