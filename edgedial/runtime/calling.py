"""Runs the program's calls one at a time, and sees that each gets exactly one result."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from typing import NamedTuple

from edgedial.errors import EdgedialError
from edgedial.protocol.calls import Call
from edgedial.protocol.events import Ended, Event, Hush, Reason, Result, Said, Say, Stop
from edgedial.runtime.audience import Audience
from edgedial.runtime.speech import Speech
from edgedial.runtime.tuning import tuning
from edgedial.session import Session


class Pending(NamedTuple):
    call: Call
    future: "Future[Result]"
    made: float  # by time.monotonic


class Caller:
    """All of it runs on the robot's thread. The session's events pass through here, on their way to the audience."""

    def __init__(self, session: Session, speech: Speech, audience: Audience) -> None:
        self._session, self._speech, self._audience = session, speech, audience
        self.waiting: deque[Pending] = deque()
        self.active: Pending | None = None
        self.listening = threading.Event()  # a call waits for the user, and the robot is silent
        self._is_said = False  # the active call is a `say`, whose sound has yet to end

    def advance(self) -> None:
        """Move the speech and the calls on."""
        now = time.monotonic()
        for pending in [pending for pending in self._all() if pending.made + pending.call.timeout < now]:
            self._end(pending, "timeout")
        while self.waiting and not self.active and not self._would_interrupt(self.waiting[0], now):
            self._begin(self.waiting.popleft())
        self._speech.advance()
        self._speech.give_way(self._session.is_hearing)
        if self._speech.is_busy:
            self._session.attention.note_speaking()
        elif self._is_said:
            self._finish(Said())
        else:
            self.emit(self._session.expire())
        is_listening = bool(self.active) and not (self._speech.is_busy or self._session.conversation.awaits_program)
        if is_listening != self.listening.is_set():
            self.listening.set() if is_listening else self.listening.clear()

    def emit(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Hush | Stop) and self._speech.is_busy:
                self._fall_silent()
                if self._is_said:
                    self._finish(Ended("stopped"))
            if isinstance(event, Hush):
                continue
            if isinstance(event, Say):
                self._speech.add(event.text)
            if isinstance(event, Said):
                self._is_said = True
            elif isinstance(event, Result) and not self._is_said:
                self._finish(event)
            else:
                self._audience.tell(event)

    def cancel(self, call: "Future[Result] | None") -> None:
        """End one call, or with None every call and dialogue."""
        for pending in [pending for pending in reversed(self._all()) if call in (None, pending.future)]:
            self._end(pending, "cancelled")
        if call is None:
            self._fall_silent()
            self.emit(self._session.end("cancelled"))

    def close(self) -> None:
        for pending in self._all():
            pending.future.set_result(Ended("closed"))
        self.listening.clear()

    def _all(self) -> list[Pending]:
        return [*filter(None, [self.active]), *self.waiting]

    def _would_interrupt(self, pending: Pending, now: float) -> bool:
        """Whether the call's line should wait, since the user is in the middle of something that may be a "stop"."""
        speaks = bool(pending.call.text and self._speech.voice)
        return speaks and self._session.is_hearing and now < pending.made + tuning.politeness

    def _begin(self, pending: Pending) -> None:
        try:
            events = self._session.begin(pending.call)
        except EdgedialError as error:
            pending.future.set_exception(error)
        else:
            self.active = pending
            self.emit(events)

    def _end(self, pending: Pending, reason: Reason) -> None:
        if pending is not self.active:
            self.waiting.remove(pending)
            pending.future.set_result(Ended(reason))
            return
        self._fall_silent()
        if self._session.call:
            self.emit(self._session.end(reason))
        else:
            self._finish(Ended(reason))

    def _fall_silent(self) -> None:
        if self._speech.is_busy:
            self._speech.interrupt()
            self._audience.tell(Hush())

    def _finish(self, result: Result) -> None:
        pending, self.active, self._is_said = self.active, None, False
        self.listening.clear()
        self._audience.tell(result)
        if pending:
            pending.future.set_result(result)
