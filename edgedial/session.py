"""Audio or text in, events out. No threads, clock or devices."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from edgedial.asr import Expectation
from edgedial.asr.judging import Judge
from edgedial.asr.listener import Ears, Listener, RecordingListener
from edgedial.asr.stream import Caught, Stream
from edgedial.asr.take import Timer
from edgedial.asr.utterance import Residue, Utterance, utterance_of
from edgedial.audio import RATE, Samples
from edgedial.audio.endpointer import MAX_SECONDS
from edgedial.audio.noise import noisiness
from edgedial.audio.talk import Talk
from edgedial.dialogue import transitions
from edgedial.dialogue.attention import Attention
from edgedial.dialogue.belief import Belief
from edgedial.dialogue.conversation import Conversation, Setup
from edgedial.dialogue.cues import Cue
from edgedial.dialogue.interpretation import Circumstances, Turn
from edgedial.dialogue.parsing import Parse, parse
from edgedial.dialogue.questions import opened
from edgedial.dialogue.reader import Reader
from edgedial.domain.loading import Domain
from edgedial.errors import InputError, TooLongError
from edgedial.protocol.calls import (
    MAX_TEXT,
    Call,
    Confirmation,
    Decision,
    Listen,
    Report,
    SessionControl,
    SetLists,
    Speak,
    Subscribe,
    Transcripts,
)
from edgedial.protocol.controls import Controls
from edgedial.protocol.events import Event, Level, Reason
from edgedial.understanding.trackers import Tracker, load_tracker


class UserTurn(NamedTuple):
    utterance: Utterance
    circumstances: Circumstances


Cause = UserTurn | Call | Decision | Report | Reason


class Observer(Protocol):
    def observe(self, session: "Session", cause: Cause, events: list[Event]) -> None:
        """Called after each move of the dialogue."""


class Session(Controls[list[Event]]):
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
        overhears: bool = True,
    ) -> None:
        self.ears = ears
        self.conversation = Conversation(Setup(domain, confirm, overhears))
        self.attention = Attention(timer)
        self.observers: list[Observer] = []
        self._reader = Reader(tracker or load_tracker(domain), self.conversation)
        self._stream = Stream(self._listener)
        self._lists: dict[str, object] = {}  # that the program has set

    @property
    def domain(self) -> Domain:
        return self.conversation.setup.domain

    @property
    def call(self) -> Call | None:
        """The call that is under way."""
        return self.conversation.open_call.call if self.conversation.open_call else None

    @property
    def belief(self) -> Belief:
        return self.conversation.belief

    @property
    def is_hearing(self) -> bool:
        """Whether the stream is in the middle of an utterance."""
        return self._stream.is_hearing

    def warm_up(self) -> None:
        """Do what is otherwise done on first use, so that the first turn is as fast as the rest."""
        self.parse("is anybody there")
        if self.ears:
            self.ears.recognizer.begin(self.expectation())

    def set_domain(self, domain: Domain, tracker: Tracker | None = None) -> None:
        """Go on with another version of the domain, such as its file loaded again. Lists that were set stay."""
        kept = {name: entries for name, entries in self._lists.items() if name in domain.spec.lists}
        domain = domain.with_lists(kept) if kept else domain
        if domain.signature != self.domain.signature:
            if not (tracker and self.conversation.is_fresh and self.call is None):
                raise InputError(f"{domain.path}: has other tasks or slots than this session. Start a new session.")
            self.conversation = replace(self.conversation, execution=self.conversation.execution.without_steps())
        self._reader.tracker = tracker or self._reader.tracker
        self._set_up(domain=domain)

    def control(self, control: SessionControl) -> list[Event]:
        match control:
            case Transcripts():
                utterance, expired = utterance_of(control.alternatives), self.expire()
                return expired + self._answer(utterance, self.attention.circumstances(utterance, control.addressed))
            case SetLists():
                self._set_up(domain=self.domain.with_lists(control.lists))
                self._lists |= control.lists
            case Subscribe():
                self._set_up(subscribed=frozenset(control.events))
            case _:
                return [*self.expire(), *self._step(control.call, control, control)]
        return []

    def recording(self, samples: Samples) -> list[Event]:
        """Take one spoken turn that is known to be meant for the robot."""
        return [*self.expire(), *self.respond(self.hear(samples))]

    def stream(
        self, samples: Samples, *, age: float | None = None, voice: str | Residue | None = None
    ) -> Iterator[Event]:
        """Take the next chunk, of any size, from an open microphone.

        `age` is the seconds since its end was captured, and `voice` what the robot itself is saying in it.
        """
        if "level" in self.conversation.setup.subscribed and len(samples):
            yield Level(min(1.0, float(np.abs(samples).max())))
        chunk = self.attention.clock.chunk(len(samples) / RATE, age)
        for caught in self._stream.feed(samples, voice):
            lag = chunk.reach(self._stream.unread)
            yield from self._overhear(caught, lag) if caught else self.expire()
        chunk.reach(0)

    def end_stream(self) -> list[Event]:
        """The sound is over: answer any utterance that is under way."""
        return [event for caught in self._stream.end() for event in self._overhear(caught)]

    def break_stream(self) -> list[Event]:
        """Sound was lost. An utterance under way can then only stop the robot."""
        return [event for caught in self._stream.cut() for event in self._overhear(caught)]

    def parse(self, given: str | Samples) -> Parse:
        """Understand a sentence or a recording on its own, outside the conversation."""
        reader = self._reader.for_another(Conversation(self.conversation.setup))
        heard = (utterance_of([(given, 1.0)]) if isinstance(given, str) else self.hear(given, reader)).heard
        if heard.ended == "too_long":
            raise TooLongError(
                f"Too long: a turn may have {MAX_TEXT} characters or {MAX_SECONDS} s of speech. Split it."
            )
        return parse(reader.turn(heard.alternatives), self.domain)

    def begin(self, call: Call) -> list[Event]:
        """Start a call. Its one result comes among these or later events. `end` is the caller's timeout."""
        open_call = None if isinstance(call, Speak) else opened(call, self.domain)
        before = self.end("cancelled") if self.call else []
        self.expire()  # its ending is no result of this call
        cue: Cue = "listen" if isinstance(call, Listen) and not call.text else "question" if open_call else "say"
        return before + self._step(cue, open_call or call, call)

    def end(self, reason: Reason = "cancelled") -> list[Event]:
        """Give up the call or dialogue under way, if any. A `listen` outlives a dialogue that has expired."""
        return self._step("expire" if reason == "expired" else "end", reason, reason)

    def expire(self, began_ago: float = 0) -> list[Event]:
        """End a dialogue that had gone stale that many seconds ago."""
        is_stale = self.attention.silence - began_ago > self.conversation.patience
        return self.end("expired") if is_stale and not self.is_hearing else []

    def expectation(self) -> Expectation:
        """What the recognizer should expect of the next utterance."""
        return self._reader.expectation()

    def hear(self, samples: Samples, reader: Reader | None = None) -> Utterance:
        """Recognize a whole recording, without answering it."""
        return RecordingListener(self._needed_ears(), (reader or self._reader).expectation, self._timer).hear(samples)

    def respond(self, utterance: Utterance, circumstances: Circumstances | None = None) -> list[Event]:
        """Answer an utterance, which by default is addressed to the robot."""
        return self._answer(utterance, circumstances or Circumstances())

    def _overhear(self, caught: Caught, lag: float = 0) -> list[Event]:
        utterance, began_ago = caught.utterance, lag + caught.began_ago
        if not (utterance.heard.alternatives or utterance.heard.ended == "too_long"):
            return []  # a cough or a clatter is no turn
        if caught.drowned_by is not None:
            if not self._reader.hears_stop(utterance.heard.alternatives, caught.drowned_by):
                return []
            return self._answer(utterance, Circumstances(addressed=False, clipped=True, is_drowned=True))
        circumstances = self.attention.circumstances(utterance, False, began_ago, lag)
        if circumstances.interrupts and self._reader.may_be_echo(utterance):
            return []
        expired = self.expire(began_ago)
        return expired + self._answer(
            utterance, replace(circumstances, clipped=caught.is_clipped or circumstances.interrupts)
        )

    def _answer(self, utterance: Utterance, circumstances: Circumstances) -> list[Event]:
        began, heard = self._timer(), utterance.heard
        noise = 0 if utterance.samples is None else noisiness(utterance.samples)
        understood = self._reader.turn(heard.alternatives)
        turn = Turn(understood.acts, understood.text, 0, noise, circumstances, heard.ended == "too_long")
        self._move_to(transitions.take_turn(self.conversation, turn))
        self.attention.note_turn(turn, utterance, self.conversation.events)
        heard = replace(heard, timings=replace(heard.timings, understanding_ms=1000 * (self._timer() - began)))
        beliefs = [self.belief.shown()] if "beliefs" in self.conversation.setup.subscribed else []
        return self._observed(UserTurn(utterance, circumstances), [heard, *beliefs, *self.conversation.events])

    def _step(self, cue: Cue, given: object, cause: Cause) -> list[Event]:
        self._move_to(transitions.step(self.conversation, cue, given))
        self.attention.note_move(cue, self.conversation.events)
        return self._observed(cause, list(self.conversation.events))

    def _observed(self, cause: Cause, events: list[Event]) -> list[Event]:
        for observer in self.observers:
            observer.observe(self, cause, events)
        return events

    def _set_up(self, **changes: Any) -> None:
        self._move_to(replace(self.conversation, setup=replace(self.conversation.setup, **changes)))

    def _move_to(self, conversation: Conversation) -> None:
        self.conversation = conversation
        self._reader.follow(conversation)

    def _timer(self) -> float:
        return self.attention.clock.timer()

    def _listener(self, talk: Talk) -> Listener:
        return Listener(self._needed_ears(), Judge(self._reader.expectation, self._reader.turn), self._timer, talk)

    def _needed_ears(self) -> Ears:
        if self.ears is None:
            raise InputError("This session has no speech models. Make it with Session(domain, load_ears()).")
        return self.ears
