"""The controls as methods, the same on a session, a robot and a client."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from edgedial.protocol.calls import (
    Accept,
    AskAgain,
    Refuse,
    Reply,
    Report,
    SessionControl,
    SetLists,
    StepStatus,
    Subscribe,
    Transcripts,
)
from edgedial.protocol.events import Plan, Proposal, Topic, Unhandled

Alternatives = Mapping[str, float] | Iterable[tuple[str, float]]
Outcome = TypeVar("Outcome")


class Controls(ABC, Generic[Outcome]):
    """A session returns the events that follow from each. A robot or a client passes them to `on_event`."""

    @abstractmethod
    def control(self, control: SessionControl) -> Outcome:
        """Carry out a control."""

    def text(self, text: str) -> Outcome:
        """Feed a typed turn, in place of speech."""
        return self.transcripts([(text, 1.0)])

    def transcripts(self, alternatives: Alternatives, addressed: bool = True) -> Outcome:
        """Feed a turn from another recognizer: its texts, each with its probability."""
        pairs = list(alternatives.items() if isinstance(alternatives, Mapping) else alternatives)
        return self.control(Transcripts(alternatives=pairs, addressed=addressed))

    def set_lists(self, /, **lists: object) -> Outcome:
        """Replace some of the domain's lists from the next utterance on. After an error, nothing has changed."""
        return self.control(SetLists(lists=lists))

    def subscribe(self, *events: Topic) -> Outcome:
        """Get these optional events from now on, and no others. A "proposal" or an "unhandled" must be answered."""
        return self.control(Subscribe(events=events))

    def accept(self, proposal: Proposal | str) -> Outcome:
        """Have the robot promise the proposal, and send it as a plan."""
        return self.control(Accept(plan=_id(proposal)))

    def refuse(self, proposal: Proposal | str, text: str = "") -> Outcome:
        """Turn the proposal down. The robot says `text`, or else that it can't."""
        return self.control(Refuse(plan=_id(proposal), text=text))

    def ask_again(self, proposal: Proposal | str, slot: str, text: str = "", step: int | None = None) -> Outcome:
        """Have the robot ask for another value of `slot`, in the first step that has it unless `step` is given."""
        return self.control(AskAgain(plan=_id(proposal), slot=slot, text=text, step=step))

    def reply(self, turn: Unhandled | str, text: str = "") -> Outcome:
        """Answer a turn that the robot didn't understand. With no `text`, the robot says so as usual."""
        return self.control(Reply(turn=_id(turn), text=text))

    def report(self, plan: Plan | str, step: int, status: StepStatus) -> Outcome:
        """Say that a step of the plan, counted from 0, is "started", "done" or "failed"."""
        return self.control(Report(plan=_id(plan), step=step, status=status))


def _id(event: Proposal | Unhandled | Plan | str) -> str:
    """An event's id. The id itself will do as well."""
    return event.id if isinstance(event, Proposal | Unhandled | Plan) else event
