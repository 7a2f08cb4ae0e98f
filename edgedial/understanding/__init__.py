"""What an understander owes the dialogue: text in its context becomes scored user acts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from edgedial.domain.schema import PhraseAct
from edgedial.protocol.plan import Step, Value

# The acts that CopyT5 writes and `parse` gives
Act = Literal["inform", "affirm", "negate", "restart", "repeat", "stop", "greet", "thank", "bye", "none"]
AnyAct = Literal[Act, PhraseAct]


@dataclass(frozen=True)
class AddStep:
    """A step said in full. Unless it is `extra`, it may restate a step that the robot already holds."""

    step: Step
    extra: bool = False
    after: int | None = None  # the key of the step that it follows, if not the last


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

    act: AnyAct
    probability: float
    edits: tuple[Edit, ...] = ()
    addressed: bool = False  # it held the address word
    finished: float = 1  # the chance that no more words follow, if the speaker pauses here
    is_inferred: bool = False  # it is a stop, but holds no phrase that says so
    reservation: str = ""  # in reply to a question of yes or no: the words that keep it from being a plain yes

    @property
    def adds(self) -> bool:
        """Whether it puts more steps beside those in hand."""
        return any(isinstance(edit, AddStep) and edit.extra for edit in self.edits)

    def changes(self, plan: Mapping[int, Step]) -> bool:
        """Whether its edits do more than say again what `plan` holds."""
        return not all(
            (isinstance(edit, SetSlot) and plan[edit.key].slots.get(edit.slot) == edit.value)
            or (isinstance(edit, AddStep) and not edit.extra and edit.step in plan.values())
            for edit in self.edits
        )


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
    question: str = ""  # what a yes would agree to, in the robot's words
    running: Mapping[int, Step] = field(default_factory=dict)  # the steps that were sent, and are not known to be done

    def moved_on(self, carry_over: bool) -> "Context":
        """The context for a request that has nothing to do with the plan in hand."""
        sent = {step.task: step for step in self.plan.values() if self.sent and carry_over}
        return Context(done=(*(step for step in self.done if step.task not in sent), *sent.values()), said=self.said)


class Understander(Protocol):
    def understand(self, text: str, context: Context) -> list[UserAct]:
        """What the probabilities lack of 1 is the chance that the text asks nothing of the robot."""
