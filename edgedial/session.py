"""Audio or text in, events out. No threads, clock or devices."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from edgedial.asr import Expectation
from edgedial.asr.listener import Ears, Listener, Timer
from edgedial.audio import Samples
from edgedial.audio.endpointer import MAX_SECONDS
from edgedial.audio.noise import noisiness
from edgedial.dialogue.belief import Belief
from edgedial.dialogue.interpretation import Parse, Turn, parse
from edgedial.dialogue.manager import Manager
from edgedial.dialogue.questions import Asking, YesOrNo, answer_domain
from edgedial.domain.loading import Domain
from edgedial.errors import InputError, TooLongError
from edgedial.language.text import composed
from edgedial.protocol.calls import MAX_TEXT, Ask, Call, Confirm, Confirmation, Listen
from edgedial.protocol.events import Ended, Event, Heard, Reason, Result, Said, Say, Stop, Transcript
from edgedial.understanding import Context, Understander, UserAct
from edgedial.understanding.replies import SLOT, ReplyUnderstander
from edgedial.understanding.trackers import Tracker, load_tracker

MAX_ALTERNATIVES = 20
MAX_KNOWN = 100  # overheard chatter changes no context, and must not pile up
CLIPPED = 0.1  # seconds after a break, within which speech may be the middle of a sentence
Alternatives = Mapping[str, float] | Iterable[tuple[str, float]]


class Observer(Protocol):
    def observe(self, session: "Session", cause: Heard | Call | Reason, addressed: bool, events: list[Event]) -> None:
        """Called after each turn, call and ending."""


class Session:
    """One robot's conversation. Text needs no `ears`.

    `timer`, such as time.perf_counter, fills in timings, and lets a dialogue go stale between turns.
    """

    def __init__(
        self,
        domain: Domain,
        ears: Ears | None = None,
        confirm: Confirmation | None = None,
        timer: Timer = float,
        tracker: Tracker | None = None,
    ) -> None:
        self.domain, self.ears, self.confirm = domain, ears, confirm
        self.call: Call | None = None  # that is under way
        self.overhears = True  # else, outside a call, the robot heeds nothing but "stop"
        self.observers: list[Observer] = []
        self._timer, self._tracker = timer, tracker or load_tracker(domain)
        self._understander = self._tracker(domain)
        self._manager = self._main = Manager(domain, confirm)
        self._last_exchange = (timer(), 0.0)  # by the timer, and in seconds of the stream
        self._listener: Listener | None = None  # of the stream, since its last break
        self._is_broken = False
        self._known: dict[str, list[UserAct]] = {}  # what texts mean in the present context
        self._known_in: object = None

    @property
    def belief(self) -> Belief:
        return self._manager.belief

    @property
    def is_fresh(self) -> bool:
        """Whether the next turn owes nothing to earlier ones."""
        return self.call is None and self._main.context == Context()

    @property
    def is_hearing(self) -> bool:
        """Whether the stream is in the middle of an utterance."""
        return self._listener is not None and self._listener.is_hearing

    def set_lists(self, /, **lists: object) -> None:
        """Replace some of the domain's lists from the next utterance on. After an error, nothing has changed."""
        self.set_domain(self.domain.with_lists(lists))

    def set_domain(self, domain: Domain, tracker: Tracker | None = None) -> None:
        """Go on with another version of the domain, such as its file loaded again."""
        if domain.signature != self.domain.signature and not (tracker and self.is_fresh):
            raise InputError(f"{domain.path}: has other tasks or slots than the session's domain. Start a new session.")
        self.domain = self._main.domain = domain
        self._tracker = tracker or self._tracker
        self._understander, self._known_in = self._tracker(domain), None

    def warm_up(self) -> None:
        """Do what is otherwise done on first use, so that the first turn is as fast as the rest."""
        self.parse("is anybody there")
        if self.ears:
            self.ears.recognizer.begin(self.expectation())

    def text(self, text: str) -> list[Event]:
        """One typed turn."""
        return self.transcripts([(text, 1.0)])

    def transcripts(self, alternatives: Alternatives, addressed: bool = True) -> list[Event]:
        """One turn from another recognizer: its texts, each with its probability."""
        return [*self.expire(), *self.respond(heard_of(alternatives), addressed)]

    def recording(self, samples: Samples) -> list[Event]:
        """One spoken turn that is known to be meant for the robot."""
        return [*self.expire(), *self.respond(self.hear(samples), addressed=True)]

    def stream(self, samples: Samples) -> Iterator[Event]:
        """The next chunk, of any size, from an open microphone."""
        self._listener = self._listener or Listener(self._needed_ears(), self.expectation, self._turn, self._timer)
        for heard in self._listener.feed(samples):
            yield from self._overhear(heard) if heard else self.expire()

    def end_stream(self) -> list[Event]:
        last = self._listener.flush() if self._listener else ()
        events = [event for heard in last for event in self._overhear(heard)]
        self.break_stream()
        self._is_broken = False
        return events

    def break_stream(self) -> None:
        """Sound was lost. Drop any utterance under way, since part of a command can be a wrong one."""
        self._is_broken |= self._listener is not None
        self._last_exchange, self._listener = (self._last_exchange[0], self._last_exchange[1] - self._streamed), None

    def parse(self, given: str | Samples) -> Parse:
        """Understand a sentence or a recording on its own, outside the conversation."""
        turn_of = partial(Turn.of, understander=self._understander, context=Context(), domain=self.domain, known={})
        anything = Expectation(self.domain.guide.start(False), (), partial(_meaning, turn_of))
        heard = heard_of([(given, 1.0)]) if isinstance(given, str) else self.hear(given, anything)
        if heard.ended == "too_long":
            raise TooLongError(
                f"Too long: a turn may have {MAX_TEXT} characters or {MAX_SECONDS} s of speech. Split it."
            )
        return parse(turn_of(heard.alternatives), self.domain)

    def begin(self, call: Call) -> list[Event]:
        """Start a call. Its one result comes among these or later events. `end` is the caller's timeout."""
        asking = Asking(answer_domain(self.domain, call), call) if isinstance(call, Ask) else None
        before = self.end("cancelled") if self.call else []
        self.expire()  # its ending is no result of this call
        self.call = call
        if isinstance(call, Listen):
            self._main.confirm = call.confirm or self.confirm
            events = self._main.invite(call.text)
        elif asking or isinstance(call, Confirm):
            self._main.give_way()
            self._manager = asking or YesOrNo(self.domain)
            events = self._manager.invite(call.text or (asking.domain.spec.slot(SLOT).ask if asking else ""))
        else:
            events = [Say(call.text, "inform"), Said()]
        return before + self._settled(call, True, events)

    def end(self, reason: Reason = "cancelled") -> list[Event]:
        """Give up the call or dialogue under way, if any. A `listen` outlives a dialogue that has expired."""
        events: list[Event] = [Ended(reason)] if self.call or self._main.is_asking else []
        self._main.forget() if reason == "expired" else self._main.give_way()
        if reason == "expired" and isinstance(self.call, Listen):
            events = self._main.invite("")
        return self._settled(reason, True, events)

    def expire(self) -> list[Event]:
        """End a stale dialogue. The questions of `ask` and `confirm` last until their timeout."""
        then, streamed = self._last_exchange
        idle = max(self._timer() - then, self._streamed - streamed)
        is_stale = idle > self.domain.spec.thresholds.stale and self._manager is self._main and not self.is_hearing
        return self.end("expired") if is_stale and self._main.context != Context() else []

    def touch(self) -> None:
        """The user's time to reply starts now, as when the robot has finished speaking."""
        self._last_exchange = self._timer(), self._streamed

    def expectation(self) -> Expectation:
        manager, context = self._manager, self._manager.context
        asked = context.requested[1] if context.requested else ()
        hints = (*(self.call.hints if self.call else ()), *(str(each.value) for each in context.offered))
        start = manager.domain.guide.start(manager.expects_reply, asked)
        return Expectation(start, hints, partial(_meaning, self._turn))

    def hear(self, samples: Samples, expectation: Expectation | None = None) -> Heard:
        listener = Listener(self._needed_ears(), lambda: expectation or self.expectation(), None, self._timer)
        return next(filter(None, listener.feed(samples)), None) or next(listener.flush(), Heard(()))

    def respond(self, heard: Heard, addressed: bool) -> list[Event]:
        began = self._timer()
        if not (self.overhears or self.call):
            response = self._main.heed_stop(self._turn(heard.alternatives))
        elif heard.ended == "too_long":
            response = self._manager.refuse_long(addressed)
        else:
            noise = 0 if heard.samples is None else noisiness(heard.samples)
            turn = replace(self._turn(heard.alternatives), noisiness=noise, is_clipped=heard.is_clipped)
            response = self._manager.respond(turn, addressed)
        heard = replace(heard, timings=replace(heard.timings, understanding_ms=1000 * (self._timer() - began)))
        return [heard, *self._settled(heard, addressed, response)]

    def _settled(self, cause: Heard | Call | Reason, addressed: bool, events: list[Event]) -> list[Event]:
        if self.call and Stop() in events and not any(isinstance(each, Result) for each in events):
            events = [*events, Ended("stopped")]
        if any(isinstance(each, Result) for each in events):
            self.call, self._manager, self._main.confirm = None, self._main, self.confirm
        if any(not isinstance(each, Ended) for each in events):
            self.touch()
        for observer in self.observers:
            observer.observe(self, cause, addressed, events)
        return events

    @property
    def _streamed(self) -> float:
        return self._listener.seconds if self._listener else 0

    def _overhear(self, heard: Heard) -> list[Event]:
        heard = replace(heard, is_clipped=self._is_broken and heard.timings.speech_start < CLIPPED)
        # A cough or a clatter is no turn.
        return self.respond(heard, addressed=False) if heard.alternatives or heard.ended == "too_long" else []

    def _turn(self, transcripts: Sequence[Transcript]) -> Turn:
        """A spoken text is needed several times: by the recognizer, to see if the turn is over, and to answer it."""
        manager = self._manager
        understander: Understander = (
            ReplyUnderstander(manager.domain) if isinstance(manager, Asking) else self._understander
        )
        if (manager, manager.context) != self._known_in or len(self._known) > MAX_KNOWN:
            self._known, self._known_in = {}, (manager, manager.context)
        return Turn.of(transcripts, understander, manager.context, manager.domain, self._known)

    def _needed_ears(self) -> Ears:
        if self.ears is None:
            raise InputError("This session has no speech models. Make it with Session(domain, load_ears()).")
        return self.ears


def _meaning(turn_of: Callable[[Sequence[Transcript]], Turn], text: str) -> object:
    return turn_of([Transcript(text, 1)]).acts


def heard_of(alternatives: Alternatives) -> Heard:
    pairs = list(alternatives.items() if isinstance(alternatives, Mapping) else alternatives)
    if not all(isinstance(text, str) and math.isfinite(chance) and 0 <= chance <= 1 for text, chance in pairs):
        raise InputError("Each transcript must be a text with a probability from 0 to 1.")
    if any(len(text) > MAX_TEXT for text, _ in pairs):
        return Heard((), "too_long")
    # Some recognizers score each text by itself, so that the scores sum to more than 1.
    total = max(1, sum(chance for _, chance in pairs))
    best = sorted(pairs, key=lambda pair: -pair[1])[:MAX_ALTERNATIVES]
    return Heard(tuple(Transcript(composed(text).strip(), chance / total) for text, chance in best))
