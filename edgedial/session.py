"""Audio or text in, events out. No threads, clock or devices."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from edgedial.asr import Transcript
from edgedial.audio import Samples
from edgedial.audio.endpointer import MAX_SECONDS
from edgedial.dialogue.interpretation import Parse, Turn, parse
from edgedial.dialogue.manager import Manager
from edgedial.dialogue.policy import Confirmation
from edgedial.domain.guide import GuideState
from edgedial.domain.loading import Domain
from edgedial.errors import InputError, TooLongError
from edgedial.events import Event, Heard
from edgedial.listener import Ears, Listener, Timer
from edgedial.text import composed
from edgedial.understanding.choice import Tracker, load_tracker

MAX_TEXT = 2000
STALE_SECONDS = 30  # of a stream, after which the next speaker starts afresh


class Session:
    """One robot's conversation. Text needs no `ears`. `timer`, such as time.perf_counter, fills in timings."""

    def __init__(
        self,
        domain: Domain,
        ears: Ears | None = None,
        confirm: Confirmation = "unsure",
        timer: Timer = float,
        tracker: Tracker | None = None,
    ) -> None:
        self._domain, self._ears, self._timer = domain, ears, timer
        self._tracker = tracker or load_tracker(domain)
        self._understander = self._tracker(domain)
        self._manager = Manager(domain, confirm)
        self._last_exchange = 0.0

    def set_lists(self, **lists: object) -> None:
        """Replace some of the domain's lists from the next utterance on. After an error, nothing has changed."""
        self.set_domain(self._domain.with_lists(lists))

    def set_domain(self, domain: Domain) -> None:
        """Go on with another version of the domain, such as its file loaded again."""
        if domain.signature != self._domain.signature:
            raise InputError(f"{domain.path}: has other tasks or slots than the session's domain. Start a new session.")
        self._domain = self._manager.domain = domain
        self._understander = self._tracker(domain)

    def text(self, text: str) -> list[Event]:
        """One typed turn."""
        return self._respond(_typed(text), addressed=True)

    def recording(self, samples: Samples) -> list[Event]:
        """One spoken turn that is known to be meant for the robot."""
        return self._respond(self._hear(samples, self._guide()), addressed=True)

    def stream(self, samples: Samples) -> Iterator[Event]:
        """The next chunk, of any size, from an open microphone."""
        return self._overhear(self._listener.feed(samples))

    def end_stream(self) -> list[Event]:
        events = list(self._overhear(self._listener.flush()))
        del self._listener
        self._last_exchange = 0
        return events

    def parse(self, given: str | Samples) -> Parse:
        """Understand a sentence or a recording on its own, outside the conversation."""
        heard = _typed(given) if isinstance(given, str) else self._hear(given, self._domain.guide.start(False))
        if heard.ended == "too_long":
            raise TooLongError(
                f"Too long: a turn may have {MAX_TEXT} characters or {MAX_SECONDS} s of speech. Split it."
            )
        return parse(heard.alternatives, self._understander, self._domain)

    @cached_property
    def _listener(self) -> Listener:
        return Listener(self._needed_ears(), self._stream_guide, lambda each: self._turn(each).finished, self._timer)

    def _hear(self, samples: Samples, guide: GuideState) -> Heard:
        listener = Listener(self._needed_ears(), lambda: guide, None, self._timer)
        return next(listener.feed(samples), None) or next(listener.flush(), Heard(()))

    def _overhear(self, utterances: Iterable[Heard]) -> Iterator[Event]:
        for heard in utterances:
            # A cough or a clatter is no turn.
            if heard.alternatives or heard.ended == "too_long":
                events = self._respond(heard, addressed=False)
                if len(events) > 1:
                    self._last_exchange = heard.timings.speech_end
                yield from events

    def _respond(self, heard: Heard, addressed: bool) -> list[Event]:
        began = self._timer()
        if heard.ended == "too_long":
            response = self._manager.refuse_long(addressed)
        else:
            response = self._manager.respond(self._turn(heard.alternatives), addressed)
        timings = replace(heard.timings, understanding_ms=1000 * (self._timer() - began))
        return [replace(heard, timings=timings), *response]

    def _turn(self, transcripts: Sequence[Transcript]) -> Turn:
        return Turn.of(transcripts, self._understander, self._manager.context)

    def _stream_guide(self) -> GuideState:
        if self._listener.seconds - self._last_exchange > STALE_SECONDS:
            self._manager.forget()
        return self._guide()

    def _guide(self) -> GuideState:
        return self._domain.guide.start(replying=bool(self._manager.context.plan))

    def _needed_ears(self) -> Ears:
        if self._ears is None:
            raise InputError("This session has no speech models. Make it with Session(domain, load_ears()).")
        return self._ears


def _typed(text: str) -> Heard:
    return Heard((), "too_long") if len(text) > MAX_TEXT else Heard((Transcript(composed(text).strip(), 1.0),))
