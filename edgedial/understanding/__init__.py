"""What an understander owes the dialogue: text in its context becomes scored user acts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from edgedial.protocol.plan import Step, Value

Act = Literal["inform", "affirm", "negate", "restart", "repeat", "stop", "greet", "thank", "bye", "none"]


@dataclass(frozen=True)
class AddStep:
    """A step said in full. Unless it is `extra`, it may restate a step that the robot already holds."""

    step: Step
    extra: bool = False


@dataclass(frozen=True)
class SetSlot:
    key: int
    slot: str
    value: Value


@dataclass(frozen=True)
class DenyValue:
    key: int
    slot: str
    value: Value


@dataclass(frozen=True)
class RemoveStep:
    key: int


Edit = AddStep | SetSlot | DenyValue | RemoveStep


@dataclass(frozen=True)
class UserAct:
    """One reading of a turn. A `negate` with edits is a correction, and denies nothing else."""

    act: Act
    probability: float
    edits: tuple[Edit, ...] = ()
    addressed: bool = False  # it held the address word
    finished: float = 1  # the chance that no more words follow, if the speaker pauses here


@dataclass(frozen=True)
class Context:
    """What the robot last put to the user."""

    plan: Mapping[int, Step] = field(default_factory=dict)  # by the steps' keys
    requested: tuple[int, tuple[str, ...]] | None = None  # a step's key, and the slots that would answer
    sent: bool = False  # the plan is already on its way
    declined: bool = False  # the user said no to the plan
    offered: tuple[Value, ...] = ()  # as a choice for the requested slot
    done: tuple[Step, ...] = ()  # sent earlier, in a domain that carries them over
    said: tuple[str, ...] = ()  # by the user and the robot in turn, the robot last

    def moved_on(self, carry_over: bool) -> "Context":
        """For a request that has nothing to do with the plan in hand."""
        sent = {step.task: step for step in self.plan.values() if self.sent and carry_over}
        return Context(done=(*(step for step in self.done if step.task not in sent), *sent.values()), said=self.said)


class Understander(Protocol):
    def understand(self, text: str, context: Context) -> list[UserAct]:
        """What the probabilities lack of 1 is the chance that the text asks nothing of the robot."""
