"""What a robot's program may ask for. A call takes time and ends in exactly one result. A control acts at once."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from edgedial.errors import InputError
from edgedial.protocol.events import Topic

TIMEOUT = 60.0  # seconds
MAX_TEXT = 2000
Confirmation = Literal["always", "unsure", "never"]
StepStatus = Literal["started", "done", "failed"]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Phrases = tuple[Annotated[str, Field(max_length=200)], ...]
Name = Annotated[str, Field(max_length=100)]
RequestId = int | Name | None
StepIndex = Annotated[int, Field(ge=0)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise invalid(error) from error


class _Call(_Request):
    text: Text = ""  # what the robot says first
    timeout: Annotated[float, Field(gt=0, le=86_400)] = TIMEOUT
    hints: Annotated[Phrases, Field(max_length=100)] = ()


class Listen(_Call):
    """Hold a dialogue until there is a plan."""

    call: Literal["listen"] = "listen"
    confirm: Confirmation | None = None


class Ask(_Call):
    """Ask for a value of a slot, for one of some choices, or for anything."""

    call: Literal["ask"] = "ask"
    slot: str | None = None
    choices: Annotated[Phrases, Field(max_length=10_000)] | None = None
    confirm: Confirmation | None = None


class Confirm(_Call):
    """Ask for a yes or no."""

    call: Literal["confirm"] = "confirm"


class Speak(_Call):
    """Say a line."""

    call: Literal["say"] = "say"


class Accept(_Request):
    """Send the proposal with this id as a plan."""

    call: Literal["accept"] = "accept"
    plan: Name


class Refuse(_Request):
    """Turn a proposal down. The robot says `text`."""

    call: Literal["refuse"] = "refuse"
    plan: Name
    text: Text = ""


class AskAgain(_Request):
    """Keep a proposal but for one slot, which the robot asks for with `text`."""

    call: Literal["ask_again"] = "ask_again"
    plan: Name
    slot: Name
    text: Text = ""
    step: StepIndex | None = None  # by default, the first step that has the slot


class Reply(_Request):
    """Answer an unhandled turn with `text`. With none, the robot says that it didn't understand."""

    call: Literal["reply"] = "reply"
    turn: Name
    text: Text = ""


class Report(_Request):
    """Say how a step of a plan is going. Steps count from 0."""

    call: Literal["report"] = "report"
    plan: Name
    step: StepIndex
    status: StepStatus


class Subscribe(_Request):
    """Get these optional events from now on, and no other optional ones."""

    call: Literal["subscribe"] = "subscribe"
    events: tuple[Topic, ...]


class SetLists(_Request):
    """Replace some of the domain's lists."""

    call: Literal["set_lists"] = "set_lists"
    lists: dict[str, Any]


class Transcripts(_Request):
    """A turn from another recognizer, or a typed one."""

    call: Literal["transcripts"] = "transcripts"
    # The constraint makes pydantic refuse text that is no Unicode. The session answers a turn that is too long.
    alternatives: list[tuple[Annotated[str, Field(min_length=0)], float]]
    addressed: bool = True


class Cancel(_Request):
    """End the sender's call with the id `target`, or else every call and dialogue under way."""

    call: Literal["cancel"] = "cancel"
    target: RequestId = None


class FinishedSpeaking(_Request):
    """The program's own voice has spoken one line."""

    call: Literal["finished_speaking"] = "finished_speaking"


class Missed(_Request):
    """Ask the service for its latest plans, from after the one with the id `after`."""

    call: Literal["missed"] = "missed"
    after: str | None = None


Call = Listen | Ask | Confirm | Speak
Decision = Accept | Refuse | AskAgain | Reply
SessionControl = Decision | Report | Subscribe | SetLists | Transcripts
Control = SessionControl | Cancel | FinishedSpeaking
Request = Call | Control | Missed


def invalid(error: ValidationError) -> InputError:
    """Turn pydantic's findings into an error that names each field."""
    return InputError(
        *(
            f"{'.'.join(map(str, fault['loc'])) or 'request'}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
    )
