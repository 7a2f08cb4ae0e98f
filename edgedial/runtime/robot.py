"""A session with a microphone, a voice and a clock. One thread does all the work, and others post jobs to it."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from queue import Empty, Queue
from typing import Any

from edgedial.audio import RATE
from edgedial.audio.sources import Block, Source
from edgedial.audio.voices import Voice
from edgedial.domain.loading import Domain
from edgedial.errors import EdgedialError
from edgedial.protocol.calls import Call, FinishedSpeaking, SessionControl, Subscribe
from edgedial.protocol.events import Ended, Result, Topic
from edgedial.runtime.api import Calls, running_future
from edgedial.runtime.audience import Audience, Receiver
from edgedial.runtime.calling import Caller, Pending
from edgedial.runtime.own_voice import Slice
from edgedial.runtime.speech import Speech
from edgedial.runtime.tuning import tuning
from edgedial.session import Session
from edgedial.understanding.trackers import Tracker

log = logging.getLogger(__name__)


class Robot(Calls):
    """`open_robot` makes and starts one. It closes its source and its voice when it ends."""

    def __init__(self, session: Session, source: Source | None = None, voice: Voice | None = None) -> None:
        self.session, self._source, self._speech = session, source, Speech(voice)
        session.attention.use_timer(time.monotonic)
        self._audience = Audience()
        self._caller = Caller(session, self._speech, self._audience)
        self.on_event = self._audience.program
        self.on_tick: list[Callable[[], None]] = []
        self.ready = threading.Event()  # sound flows, or none is expected
        self.listening = self._caller.listening
        # Not a SimpleQueue, which on Python 3.10 can wait for ever when given no time.
        self._jobs: Queue[tuple[Callable[[], Any], Future[Any]]] = Queue()
        self._is_stopping = self._is_closed = False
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
        while not self.ready.wait(tuning.busy_wait):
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
                self._take(self._speech.in_sound.flush())
                self._caller.emit(self.session.end_stream())

    def stop(self) -> None:
        """Have the robot end soon. It is safe in a signal handler."""
        self._is_stopping = True

    def close(self) -> None:
        self.stop()
        if self._thread and not self._is_own_thread():
            self._thread.join()

    def submit(self, call: Call) -> "Future[Result]":
        pending = Pending(call, running_future(), time.monotonic())
        queued = self.post(lambda: self._caller.waiting.append(pending))
        queued.add_done_callback(lambda done: pending.future.set_result(Ended("closed")) if done.exception() else None)
        return pending.future

    def submit_control(self, control: SessionControl | FinishedSpeaking) -> "Future[Any]":
        return self.post(lambda: self._carry_out(control))

    def submit_cancel(self, call: "Future[Result] | None") -> "Future[Any]":
        return self.post(lambda: self._caller.cancel(call))

    def attach(self, adapter: Receiver, topics: Iterable[Topic] = ()) -> "Future[Any]":
        """Give an adapter every event, and of the optional ones these. Attaching it again changes its topics."""
        wanted = frozenset(topics)

        def subscribe() -> None:
            self._audience.adapters[adapter] = wanted
            self.session.subscribe(*self._audience.topics)

        return self.post(subscribe)

    def post(self, job: Callable[[], Any]) -> "Future[Any]":
        """Run `job` on the robot's thread, between two blocks of sound."""
        future = running_future()
        with self._lock:
            if self._is_closed:
                future.set_exception(EdgedialError("The robot is closed."))
            else:
                self._jobs.put((job, future))
        return future

    def change_domain(self, domain: Domain, tracker: Tracker) -> None:
        """Take another domain, on the robot's thread. A dialogue goes on, unless the tasks or slots have changed."""
        if domain.signature != self.session.domain.signature:
            self._caller.emit([*self.session.end("cancelled"), *self.session.end("expired")])
        self.session.set_domain(domain, tracker)
        self.session.warm_up()

    def _carry_out(self, control: SessionControl | FinishedSpeaking) -> None:
        if isinstance(control, FinishedSpeaking):
            self._speech.report_finished()
        elif isinstance(control, Subscribe):
            self._audience.program_topics = frozenset(control.events)
            self.session.subscribe(*self._audience.topics)
        else:
            self._caller.emit(self.session.control(control))

    def _is_own_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def _turn_over(self) -> None:
        """Hear what sound there is, and do one job."""
        wait = tuning.busy_wait if self._speech.is_busy else tuning.idle_wait
        if self._source is None:
            self.ready.set()
        else:
            wait = self._read(self._source, wait)
        try:
            job, future = self._jobs.get(timeout=wait)
        except Empty:
            self._caller.advance()
        else:
            self._do(job, future)
        for tick in self.on_tick:
            tick()

    def _read(self, source: Source, wait: float) -> float:
        """Hear the next block, and say for how long the robot may then wait for a job."""
        is_alert = self.session.is_hearing or self._speech.in_sound.has_sounded_since(
            time.monotonic() - tuning.alert_after_speaking
        )
        dozes = source.is_live and not is_alert
        if block := source.read(0 if dozes or not self._jobs.empty() else wait):
            self.ready.set()
            self._hear(block)
        is_behind = block and len(block.samples) > 2 * tuning.doze * RATE
        is_due = self.session.is_hearing or self._caller.waiting or self._speech.is_busy
        return tuning.doze if dozes and not (is_behind or is_due) else 0

    def _do(self, job: Callable[[], Any], future: "Future[Any]") -> None:
        try:
            outcome = job()
        except Exception as error:
            future.set_exception(error)
        else:
            self._caller.advance()
            future.set_result(outcome)

    def _hear(self, block: Block) -> None:
        if block.after_gap:
            self._take(self._speech.in_sound.flush())
            self._caller.emit(self.session.break_stream())
        self._take(self._speech.in_sound.sliced(block))

    def _take(self, slices: Iterable[Slice]) -> None:
        for samples, ended, voice in slices:
            age = max(0, time.monotonic() - ended) if ended < math.inf else None
            self._caller.emit(self.session.stream(samples, age=age, voice=voice))
            self._speech.advance()

    def _shut(self) -> None:
        with self._lock:
            self._is_closed = True
        while not self._jobs.empty():
            self._jobs.get()[1].set_exception(EdgedialError("The robot is closed."))
        self._caller.close()
