"""All that a conversation is at one moment. It never changes: each move makes a new one."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from edgedial.dialogue.belief import Belief
from edgedial.dialogue.draft import Draft
from edgedial.dialogue.execution import Execution
from edgedial.dialogue.phrasing import Prompts, phrase_plan
from edgedial.dialogue.states import (
    AwaitingVerdict,
    Declined,
    Drafting,
    Idle,
    Interrupted,
    Invited,
    ReadingBack,
    Referred,
    Requesting,
    Sent,
    State,
    Vetting,
)
from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.protocol.calls import Ask, Confirm, Confirmation, Listen
from edgedial.protocol.events import Ended, Event, Say, SystemAct, Topic
from edgedial.protocol.plan import Step
from edgedial.understanding import Context


@dataclass(frozen=True)
class Setup:
    """What the robot's program has chosen."""

    domain: Domain
    confirm: Confirmation | None = None
    overhears: bool = True  # else, between calls, the robot can only be halted
    subscribed: frozenset[Topic] = frozenset()


@dataclass(frozen=True)
class OpenCall:
    """A call that waits for the user."""

    call: Listen | Ask | Confirm
    opening: Say  # what the robot asks when it has nothing better to ask
    answers: Domain | None = None  # of an `ask`: a domain of one slot, in which the dialogue is held


@dataclass(frozen=True)
class History:
    """What is remembered of the person in front of the robot."""

    done: tuple[Step, ...] = ()  # sent earlier, in a domain that carries them over
    said: tuple[str, ...] = ()  # by the user and the robot in turn
    last_line: Say | None = None


@dataclass(frozen=True)
class Conversation:
    setup: Setup
    state: State = field(default_factory=Idle)
    execution: Execution = field(default_factory=Execution)
    open_call: OpenCall | None = None
    asked: tuple[Say, ...] = ()  # the questions of this dialogue. The last one is open.
    history: History = field(default_factory=History)
    events: tuple[Event, ...] = ()  # that the latest move has given

    @property
    def domain(self) -> Domain:
        return (self.open_call and self.open_call.answers) or self.setup.domain

    @property
    def prompts(self) -> Prompts:
        return Prompts(self.domain)

    @property
    def opening(self) -> Say:
        return self.open_call.opening if self.open_call else self.prompts.opening

    @property
    def confirm(self) -> Confirmation | None:
        """When the program wants a read-back. What it has chosen for plans doesn't hold for the answers to `ask`."""
        call = self.open_call.call if self.open_call else None
        if isinstance(call, Ask):
            return call.confirm
        return (call.confirm if isinstance(call, Listen) else None) or self.setup.confirm

    @property
    def is_questioning(self) -> bool:
        """Whether the program has a question open, so that what is said is not about any plan."""
        return self.open_call is not None and not isinstance(self.open_call.call, Listen)

    @property
    def is_listening(self) -> bool:
        return self.setup.overhears or self.open_call is not None

    @property
    def awaits_program(self) -> bool:
        return isinstance(self.state, Vetting | Referred)

    @property
    def standing(self) -> State:
        """The state in which the user's next turn is taken."""
        return self.state.back if isinstance(self.state, Referred) else self.state

    @property
    def draft(self) -> Draft | None:
        """The plan in the making, if there is one."""
        return self.standing.draft if isinstance(self.standing, Drafting) else None

    @property
    def belief(self) -> Belief:
        """What the robot believes was asked of it, up to the moment after it has sent the plan."""
        state = self.standing
        if isinstance(state, Idle | AwaitingVerdict | Declined | Referred):
            return Belief()
        return (state.hunch if isinstance(state, Invited) else state.draft).belief

    @property
    def is_fresh(self) -> bool:
        """Whether the next turn owes nothing to earlier ones, but for the plan that may be running."""
        return self.state in (Idle(), Invited()) and not (self.history.done or self.history.said)

    @property
    def patience(self) -> float:
        """The seconds of silence after which this state expires."""
        if self.awaits_program:
            return tuning.decision_seconds
        if self.is_questioning or self.is_fresh:
            return math.inf
        stale = self.domain.spec.thresholds.stale
        return min(stale, tuning.immediate_seconds) if self.draft and not self.draft.is_addressed else stale

    @cached_property
    def context(self) -> Context:
        """What an understander needs to know of all this."""
        history = History() if self.is_questioning else self.history
        running = {} if self.is_questioning else self.execution.steps
        context = Context(done=history.done, said=history.said, running=running)
        match self.standing:
            case Requesting(draft, key, slots, offered):
                return replace(context, plan=draft.plan, requested=(key, slots), offered=offered)
            case ReadingBack(draft) | Vetting(draft):
                return replace(context, plan=draft.plan, question=phrase_plan(draft.plan.values(), self.domain))
            case Interrupted(draft):
                return replace(context, plan=draft.plan)
            case Declined(draft):
                return replace(context, plan=draft.plan, declined=True)
            case Sent():
                return replace(context, plan=running, sent=True)
            case AwaitingVerdict():
                return replace(context, question=self.opening.text)
        return context

    def emit(self, *events: Event) -> "Conversation":
        return replace(self, events=(*self.events, *events)) if events else self

    def say(self, prompt: str, act: SystemAct, **fields: str) -> "Conversation":
        return self.emit(self.prompts.say(prompt, act, **fields))

    def enter(self, state: State) -> "Conversation":
        return replace(self, state=state)

    def rest(self) -> "Conversation":
        """Drop the dialogue in hand. A call that is open goes on waiting."""
        if self.open_call is None:
            return replace(self, state=Idle(), asked=())
        waiting = AwaitingVerdict() if isinstance(self.open_call.call, Confirm) else Invited()
        return replace(self, state=waiting, asked=(self.open_call.opening,))

    def ask(self, question: Say, state: State, *before: Event) -> "Conversation":
        """Put a question after any events `before` it, or give up if asking has led nowhere."""
        is_stuck = self.asked[-tuning.max_repeats :] == (question,) * tuning.max_repeats
        is_lost = isinstance(state, Drafting) and len(state.draft.refused.plans) > tuning.max_repeats
        if is_stuck or is_lost or len(self.asked) >= tuning.max_questions:
            return self.rest().say("give_up", "apologize").emit(Ended("gave_up"))
        return replace(self, state=state, asked=(*self.asked, question), events=(*self.events, *before, question))

    def ask_again(self, *before: Event) -> "Conversation":
        """Repeat the open question. A read-back that was interrupted holds again."""
        state = ReadingBack(self.state.draft) if isinstance(self.state, Interrupted) else self.state
        return self.ask(self.asked[-1], state, *before)

    def start_over(self, remark: Say, is_addressed: bool) -> "Conversation":
        """Drop the draft, and ask what to do. Only someone who has addressed the robot is invited by that."""
        if self.open_call:
            return self.ask(self.opening, self.rest().state, remark)
        return self.rest().enter(Invited() if is_addressed else Idle()).emit(remark, self.opening)

    def moved_on(self) -> "Conversation":
        """Leave a plan that has just been sent behind. Where tasks carry over, it is remembered."""
        if not isinstance(self.state, Sent):
            return self
        sent = Context(self.state.draft.plan, sent=True, done=self.history.done)
        history = replace(self.history, done=sent.moved_on(self.setup.domain.spec.carry_over).done)
        return replace(self, state=Invited() if self.open_call else Idle(), history=history)
