"""What a robot's program may ask for. Each call ends in exactly one result."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from edgedial.errors import InputError

TIMEOUT = 60.0  # seconds
MAX_TEXT = 2000
Confirmation = Literal["always", "unsure", "never"]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Phrases = tuple[Annotated[str, Field(max_length=200)], ...]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Call(Request):
    text: Text = ""  # what the robot says first
    timeout: Annotated[float, Field(gt=0, le=86_400)] = TIMEOUT
    hints: Annotated[Phrases, Field(max_length=100)] = ()


class Listen(_Call):
    call: Literal["listen"] = "listen"
    confirm: Confirmation | None = None


class Ask(_Call):
    call: Literal["ask"] = "ask"
    slot: str | None = None
    choices: Annotated[Phrases, Field(max_length=10_000)] | None = None
    confirm: Confirmation | None = None


class Confirm(_Call):
    call: Literal["confirm"] = "confirm"


class Speak(_Call):
    call: Literal["say"] = "say"


Call = Annotated[Listen | Ask | Confirm | Speak, Field(discriminator="call")]
_CALLS: TypeAdapter[Call] = TypeAdapter(Call, config=ConfigDict(defer_build=True))


def call_of(fields: dict[str, Any]) -> Call:
    try:
        return _CALLS.validate_python(fields)
    except ValidationError as error:
        raise invalid(error) from error


def invalid(error: ValidationError) -> InputError:
    return InputError(*(f"{'.'.join(map(str, each['loc'])) or 'request'}: {each['msg']}." for each in error.errors()))
