"""A session with a microphone, a voice and a clock. One thread does all the work, and others post jobs to it."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from queue import Empty, Queue
from typing import Any, NamedTuple

import numpy as np

from edgedial.audio import RATE
from edgedial.audio.sources import Block, Source
from edgedial.audio.voices import Voice
from edgedial.domain.loading import Domain
from edgedial.errors import EdgedialError
from edgedial.protocol.calls import Call
from edgedial.protocol.events import Ended, Event, Reason, Result, Said, Say
from edgedial.runtime.api import Calls, running_future
from edgedial.runtime.speech import Speech
from edgedial.session import Session
from edgedial.understanding.trackers import Tracker

IDLE_WAIT, BUSY_WAIT, DOZE = 0.05, 0.01, 0.2  # seconds
log = logging.getLogger(__name__)


class _Pending(NamedTuple):
    call: Call
    future: "Future[Result]"
    deadline: float


class Robot(Calls):
    """`open_robot` makes and starts one. It closes its source and its voice when it ends."""

    def __init__(self, session: Session, source: Source | None = None, voice: Voice | None = None) -> None:
        self.session, self._source, self._speech = session, source, Speech(voice)
        self.on_event: list[Callable[[Event], object]] = []
        self.on_tick: list[Callable[[], None]] = []
        self.ready = threading.Event()  # sound flows, or none is expected
        self.listening = threading.Event()  # a call waits for the user, and the robot is silent
        self.level = 0.0  # the latest peak of the sound, from 0 to 1
        # Not a SimpleQueue, which on Python 3.10 can wait for ever when given no time.
        self._jobs: Queue[tuple[Callable[[], Any], Future[Any]]] = Queue()
        self._waiting: deque[_Pending] = deque()
        self._active: _Pending | None = None
        self._is_said = self._is_stopping = self._is_closed = False
        self._lock = threading.RLock()
        self._thread: threading.Thread | None = None

    def start(self) -> "Robot":
        """Work in the background. Raises if the microphone can't be opened."""
        outcome = running_future()

        def work() -> None:
            try:
                self.run()
                outcome.set_result(None)
            except Exception as error:
                if self.ready.is_set():
                    log.exception("The robot has stopped listening.")
                outcome.set_exception(error)

        self._thread = threading.Thread(target=work, name="edgedial", daemon=True)
        self._thread.start()
        while not self.ready.wait(BUSY_WAIT):
            if outcome.done():
                outcome.result()
                break
        return self

    def run(self) -> None:
        """Work in this thread, until `stop` or the end of the sound."""
        self._thread = threading.current_thread()
        with ExitStack() as cleanup:
            cleanup.callback(self._speech.close)
            cleanup.callback(self._source.close if self._source else lambda: None)
            cleanup.callback(self._shut)
            try:
                while not self._is_stopping:
                    self._turn_over()
            except EOFError:
                self._emit(self.session.end_stream())

    def stop(self) -> None:
        """Safe in a signal handler."""
        self._is_stopping = True

    def close(self) -> None:
        self.stop()
        if self._thread and not self._is_own_thread():
            self._thread.join()

    def submit(self, call: Call) -> "Future[Result]":
        pending = _Pending(call, running_future(), time.monotonic() + call.timeout)
        queued = self.post(lambda: self._waiting.append(pending))
        queued.add_done_callback(lambda done: pending.future.set_result(Ended("closed")) if done.exception() else None)
        return pending.future

    def post(self, job: Callable[[], Any]) -> "Future[Any]":
        """Run `job` on the robot's thread, between two blocks of sound."""
        future = running_future()
        with self._lock:
            if self._is_closed:
                future.set_exception(EdgedialError("The robot is closed."))
            else:
                self._jobs.put((job, future))
        return future

    def control(self, name: str, **arguments: Any) -> "Future[None]":
        jobs: dict[str, Callable[..., None]] = {
            "cancel": self._cancel,
            "set_lists": lambda lists: self.session.set_lists(**lists),
            "transcripts": lambda **turn: self._emit(self.session.transcripts(**turn)),
            "finished_speaking": self._speech.report_finished,
        }
        return self.post(lambda: jobs[name](**arguments))

    def change_domain(self, domain: Domain, tracker: Tracker) -> None:
        """On the robot's thread. A dialogue goes on, unless the tasks or slots have changed."""
        if domain.signature != self.session.domain.signature:
            self._emit([*self.session.end("cancelled"), *self.session.end("expired")])
        self.session.set_domain(domain, tracker)
        self.session.warm_up()

    def _control(self, name: str, **arguments: Any) -> None:
        done = self.control(name, **arguments)
        if not self._is_own_thread() and not (name == "cancel" and done.exception()):
            done.result()

    def _is_own_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def _turn_over(self) -> None:
        wait = BUSY_WAIT if self._speech.is_busy else IDLE_WAIT
        if self._source is None:
            self.ready.set()
        else:
            # Waking up costs more than the gate does, and it is only the end of an utterance that is urgent.
            is_busy = self.session.is_hearing or self._speech.drowns(time.monotonic() - 1)
            dozes = self._source.is_live and not is_busy
            if block := self._source.read(0 if dozes or not self._jobs.empty() else wait):
                self.ready.set()
                self._hear(block)
            is_behind = block and len(block.samples) > 2 * DOZE * RATE
            wait = DOZE if dozes and not (is_behind or self.session.is_hearing or self._waiting) else 0
        try:
            job, future = self._jobs.get(timeout=wait)
        except Empty:
            self._advance()
        else:
            self._do(job, future)
        for tick in self.on_tick:
            tick()

    def _do(self, job: Callable[[], Any], future: "Future[Any]") -> None:
        try:
            outcome = job()
        except Exception as error:
            future.set_exception(error)
        else:
            self._advance()
            future.set_result(outcome)

    def _hear(self, block: Block) -> None:
        self.level = float(np.abs(block.samples).max(initial=0))
        if block.after_gap:
            self.session.break_stream()
        if not self._speech.drowns(block.captured):
            for event in self.session.stream(block.samples):
                self._emit([event])

    def _advance(self) -> None:
        """Move the speech and the calls on."""
        now = time.monotonic()
        for pending in [each for each in (self._active, *self._waiting) if each and each.deadline < now]:
            self._end(pending, "timeout")
        while self._waiting and not self._active:
            self._begin(self._waiting.popleft())
        was_speaking = self._speech.is_busy
        self._speech.advance()
        if self._speech.is_busy and not was_speaking:
            self.session.break_stream()
        if self._speech.is_busy:
            self.session.touch()
        elif self._is_said:
            self._finish(Said())
        else:
            self._emit(self.session.expire())
        is_listening = bool(self._active) and not self._speech.is_busy
        if is_listening != self.listening.is_set():
            self.listening.set() if is_listening else self.listening.clear()

    def _begin(self, pending: _Pending) -> None:
        try:
            events = self.session.begin(pending.call)
        except EdgedialError as error:
            pending.future.set_exception(error)
        else:
            self._active = pending
            self._emit(events)

    def _cancel(self, call: "Future[Result] | None" = None) -> None:
        for pending in [each for each in (*self._waiting, self._active) if each and call in (None, each.future)]:
            self._end(pending, "cancelled")
        if call is None:
            self._speech.interrupt()
            self._emit(self.session.end("cancelled"))

    def _end(self, pending: _Pending, reason: Reason) -> None:
        if pending is self._active:
            self._speech.interrupt()
            self._emit(self.session.end(reason)) if self.session.call else self._finish(Ended(reason))
        else:
            self._waiting.remove(pending)
            pending.future.set_result(Ended(reason))

    def _emit(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Said):
                self._is_said = True  # but not yet in sound
                continue
            if isinstance(event, Say):
                self._speech.add(event.text)
            self._finish(event) if isinstance(event, Result) and not self._is_said else self._tell(event)

    def _finish(self, result: Result) -> None:
        pending, self._active, self._is_said = self._active, None, False
        self.listening.clear()
        self._tell(result)
        if pending:
            pending.future.set_result(result)

    def _tell(self, event: Event) -> None:
        for receiver in self.on_event:
            try:
                receiver(event)
            except BrokenPipeError:
                raise
            except Exception:
                log.exception("An `on_event` function failed.")

    def _shut(self) -> None:
        with self._lock:
            self._is_closed = True
        while not self._jobs.empty():
            self._jobs.get()[1].set_exception(EdgedialError("The robot is closed."))
        for pending in filter(None, (self._active, *self._waiting)):
            pending.future.set_result(Ended("closed"))
        self.listening.clear()
