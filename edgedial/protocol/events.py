"""What edgedial tells a robot's program.

Where a field is one of some names `| str`, a later version may add names, and a reader takes them as they come.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field, computed_field

from edgedial.protocol.message import OMITTED_IF_EMPTY, Message, Rounded
from edgedial.protocol.plan import Step, Value

SystemAct = Literal["request", "select", "confirm", "acknowledge", "apologize", "greet", "bye", "inform"]
Reason = Literal["timeout", "cancelled", "stopped", "declined", "gave_up", "expired", "closed"]
Ending = Literal["silence", "talk", "end_of_input", "too_long"]
# The events that come only to a program that subscribes to them
Topic = Literal["proposal", "unhandled", "hush", "level", "beliefs"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


@dataclass(frozen=True)
class Transcript:
    """One text that the user may have said."""

    text: str
    probability: Annotated[Rounded, Field(alias="confidence")]


@dataclass(frozen=True)
class Timings:
    """Seconds of audio since the stream or file began, and milliseconds of computing."""

    speech_start: Rounded = 0
    speech_end: Rounded = 0
    wait: Rounded = 0  # of audio, from the end of speech to the end of the turn
    gate_ms: Rounded = 0
    recognition_ms: Rounded = 0
    understanding_ms: Rounded = 0


@dataclass(frozen=True)
class Heard(Message):
    """A turn of the user's, spoken or typed."""

    event: Literal["heard"] = field(default="heard", kw_only=True, repr=False)
    alternatives: tuple[Transcript, ...]  # best first
    ended: Ending | str = "end_of_input"
    timings: Timings = Timings()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return self.alternatives[0].text if self.alternatives else ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def confidence(self) -> Rounded:
        return self.alternatives[0].probability if self.alternatives else 0


@dataclass(frozen=True)
class Say(Message):
    """A line of the robot's."""

    event: Literal["say"] = field(default="say", kw_only=True, repr=False)
    text: str
    act: SystemAct | str
    slot: Annotated[str | None, OMITTED_IF_EMPTY] = None  # that is asked for
    choices: Annotated[tuple[Value, ...], OMITTED_IF_EMPTY] = ()  # that are offered
    steps: Annotated[tuple[Step, ...], OMITTED_IF_EMPTY] = ()  # that are read back for a yes or no


@dataclass(frozen=True)
class Plan(Message):
    """The only event on which a robot acts."""

    event: Literal["plan"] = field(default="plan", kw_only=True, repr=False)
    steps: tuple[Step, ...]
    confidence: Rounded
    id: str


@dataclass(frozen=True)
class Stop(Message):
    """The robot must stop, and drop every plan that it has."""

    event: Literal["stop"] = field(default="stop", kw_only=True, repr=False)


@dataclass(frozen=True)
class Answer(Message):
    """The result of `ask`."""

    event: Literal["answer"] = field(default="answer", kw_only=True, repr=False)
    value: str | int
    confidence: Rounded
    listed: bool = True  # else it is kept as it was heard


@dataclass(frozen=True)
class Verdict(Message):
    """The result of `confirm`. True only for a yes."""

    event: Literal["verdict"] = field(default="verdict", kw_only=True, repr=False)
    yes: bool
    confidence: Rounded

    def __bool__(self) -> bool:
        return self.yes


@dataclass(frozen=True)
class Said(Message):
    """The result of `say`."""

    event: Literal["said"] = field(default="said", kw_only=True, repr=False)


@dataclass(frozen=True)
class Ended(Message):
    """A call or a dialogue is over, with nothing to show. Always false."""

    event: Literal["ended"] = field(default="ended", kw_only=True, repr=False)
    reason: Reason | str

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True)
class Proposal(Message):
    """A plan that waits for the program's `accept`, `refuse` or `ask_again`. Once accepted, it keeps its id."""

    event: Literal["proposal"] = field(default="proposal", kw_only=True, repr=False)
    steps: tuple[Step, ...]
    confidence: Rounded
    id: str


@dataclass(frozen=True)
class Unhandled(Message):
    """A turn that was said to the robot and not understood. It waits for the program's `reply`."""

    event: Literal["unhandled"] = field(default="unhandled", kw_only=True, repr=False)
    text: str
    id: str


@dataclass(frozen=True)
class Hush(Message):
    """The robot is cut short. A program that speaks its lines should fall silent, and drop those that wait."""

    event: Literal["hush"] = field(default="hush", kw_only=True, repr=False)


@dataclass(frozen=True)
class Level(Message):
    """The peak of the latest sound, from 0 to 1."""

    event: Literal["level"] = field(default="level", kw_only=True, repr=False)
    peak: Rounded


@dataclass(frozen=True)
class SlotBelief(Message):
    """How likely one value is. A step's task is given as its slot "task"."""

    step: int
    slot: str
    value: str | int
    belief: Rounded


@dataclass(frozen=True)
class Beliefs(Message):
    """What the robot believes was asked of it, after a turn."""

    event: Literal["beliefs"] = field(default="beliefs", kw_only=True, repr=False)
    beliefs: tuple[SlotBelief, ...]


Result = Plan | Answer | Verdict | Said | Ended
Event = Heard | Say | Stop | Result | Proposal | Unhandled | Hush | Level | Beliefs
