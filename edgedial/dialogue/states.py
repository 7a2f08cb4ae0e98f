"""The states of a dialogue. transitions.py says how one leads to the next."""

from dataclasses import dataclass, field

from edgedial.dialogue.draft import Draft
from edgedial.protocol.events import Proposal, Say
from edgedial.protocol.plan import Value


@dataclass(frozen=True)
class Idle:
    """Nobody is talking with the robot."""


@dataclass(frozen=True)
class Invited:
    """The robot has asked what it can do, or has been greeted, or its program waits for a plan or an answer."""

    hunch: Draft = field(default_factory=Draft)  # a command too faint to ask about. It counts if it is heard again.


@dataclass(frozen=True)
class Requesting:
    """The robot has asked for a slot of one step, or offered two values for it."""

    draft: Draft
    key: int
    slots: tuple[str, ...]  # any one of them will do
    offered: tuple[Value, ...] = ()


@dataclass(frozen=True)
class ReadingBack:
    """The robot's last line was the whole plan, as a question. Only here can a yes send it."""

    draft: Draft


@dataclass(frozen=True)
class Interrupted:
    """The robot has said something else since its read-back, so a yes may be about that."""

    draft: Draft


@dataclass(frozen=True)
class Declined:
    """The user or the program has said no. The draft is kept aside, since "the bedroom" may yet follow."""

    draft: Draft


@dataclass(frozen=True)
class Vetting:
    """The user wants the plan, and the program has yet to accept it."""

    draft: Draft
    proposal: Proposal


@dataclass(frozen=True)
class Sent:
    """The plan has just gone out, so a bare "no" is about it."""

    draft: Draft


@dataclass(frozen=True)
class AwaitingVerdict:
    """The program has asked a question of yes or no."""


@dataclass(frozen=True)
class Referred:
    """The program has been handed a turn that was not understood. Then the dialogue goes back to where it was."""

    id: str
    apology: Say  # if the program has nothing to say
    back: "State"


Drafting = Requesting | ReadingBack | Interrupted | Declined | Vetting
State = Idle | Invited | Drafting | Sent | AwaitingVerdict | Referred
