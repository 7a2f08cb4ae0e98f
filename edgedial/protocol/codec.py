"""What a client may send over the socket, and how it reads events back."""

from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from edgedial.protocol.calls import Ask, Confirm, Listen, Speak
from edgedial.protocol.calls import Request as Section
from edgedial.protocol.events import Event, Heard, Timings, Transcript

VERSION = 1
MAX_LINE = 1_000_000  # bytes
Name = int | Annotated[str, Field(max_length=100)] | None


class Envelope(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)
    id: Name = None


class Cancel(Section):
    call: Literal["cancel"]
    target: Name = None


class SetLists(Section):
    call: Literal["set_lists"]
    lists: dict[str, Any]


class Transcripts(Section):
    call: Literal["transcripts"]
    alternatives: list[tuple[str, float]]
    addressed: bool = True


class FinishedSpeaking(Section):
    call: Literal["finished_speaking"]


class Missed(Section):
    call: Literal["missed"]
    after: str | None = None


Control = Cancel | SetLists | Transcripts | FinishedSpeaking
Request = Listen | Ask | Confirm | Speak | Control | Missed
REQUESTS: TypeAdapter[Request] = TypeAdapter(
    Annotated[Request, Field(discriminator="call")], config=ConfigDict(defer_build=True)
)
_KINDS = {kind.__name__.lower(): kind for kind in get_args(Event)}
_reader = cache(TypeAdapter)


def event_of(fields: dict[str, Any]) -> Event | None:
    """None for a line that is no event, or one of a later version."""
    if (kind := _KINDS.get(fields["event"])) is Heard:
        alternatives = tuple(Transcript(each["text"], each["confidence"]) for each in fields["alternatives"])
        return Heard(alternatives, fields["ended"], _reader(Timings).validate_python(fields["timings"]))
    event: Event | None = kind and _reader(kind).validate_python(fields)
    return event
