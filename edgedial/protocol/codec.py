"""Between messages and the socket's lines of JSON, in both directions. docs/service.md has the protocol."""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from edgedial.errors import InputError
from edgedial.protocol.calls import Request, RequestId, invalid
from edgedial.protocol.events import Ended, Event, Plan, Result
from edgedial.protocol.message import Message, Rounded, adapter_for

VERSION = 1
MAX_LINE = 1_000_000  # bytes


@dataclass(frozen=True)
class MissedPlan:
    """A plan that was sent earlier."""

    plan: Plan
    age: Rounded  # seconds
    stopped: bool  # the user has said stop since


@dataclass(frozen=True)
class MissedPlans:
    """The result of `missed`, oldest first."""

    plans: tuple[MissedPlan, ...]


@dataclass(frozen=True)
class Hello(Message):
    """The service's first line."""

    event: Literal["hello"] = field(default="hello", kw_only=True, repr=False)
    protocol: int = VERSION


@dataclass(frozen=True)
class Success(Message):
    """The result of the request with this id."""

    event: Literal["result"] = field(default="result", kw_only=True, repr=False)
    id: RequestId
    result: Annotated[Result, Field(discriminator="event")] | MissedPlans | None


@dataclass(frozen=True)
class Failure(Message):
    """Why the request with this id was refused, or with no id, a line or the connection."""

    event: Literal["error"] = field(default="error", kw_only=True, repr=False)
    id: RequestId = None
    error: str = ""


Line = Event | Hello | Success | Failure
_TaggedLine: Any = Annotated[Line, Field(discriminator="event")]
_TaggedRequest: Any = Annotated[Request, Field(discriminator="call")]


def encode_line(message: Line, **more: object) -> bytes:
    """Write what the service sends, with any `more` fields."""
    return json.dumps(message.to_json() | more).encode() + b"\n"


def decode_line(line: bytes) -> Line | None:
    """Read what the service sent. What only a later version understands is None, but a result still ends its call."""
    fields = json.loads(line)
    try:
        message: Line = adapter_for(_TaggedLine).validate_python(fields)
    except ValidationError:
        return Success(fields.get("id"), Ended("unknown")) if fields.get("event") == "result" else None
    return message


def encode_request(request: Request, name: RequestId) -> bytes:
    """Write a request. One that can't be written, or that the service would drop the client for, is an error."""
    try:
        line = json.dumps(request.model_dump(mode="json") | {"id": name}).encode() + b"\n"
    except ValueError as error:
        raise InputError(f"{request.call}: this can't be sent as JSON ({error}).") from error
    if len(line) > MAX_LINE:
        raise InputError(f"{request.call}: a request may have {MAX_LINE:,} bytes. Send less.")
    return line


def decode_request(line: bytes) -> tuple[RequestId, Request | InputError]:
    """Read a request's id, and the request or what is wrong with it. So even a refusal finds its caller."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        return None, InputError("request: a line must be one JSON object, in UTF-8.")
    name = None
    try:
        name = adapter_for(RequestId).validate_python(fields.pop("id", None))
        return name, adapter_for(_TaggedRequest).validate_python(fields)
    except ValidationError as error:
        return name, invalid(error)
    except InputError as error:
        return name, error


def json_schema() -> dict[str, Any]:
    """The JSON Schema of every line. `python -m edgedial.protocol` prints it."""
    sides: list[tuple[str, Any, TypeAdapter[Any]]] = [
        ("FromService", "serialization", adapter_for(_TaggedLine)),
        ("ToService", "validation", adapter_for(_TaggedRequest)),
    ]
    schemas, whole = TypeAdapter.json_schemas(sides, title=f"edgedial's socket protocol, version {VERSION}")
    definitions = whole["$defs"]
    for definition in definitions.values():
        properties = definition["properties"]
        if "call" in properties:
            properties["id"] = adapter_for(RequestId).json_schema()
        if tags := [name for name in ("event", "call") if name in properties]:
            definition["required"] = [*tags, *definition.get("required", ())]
    definitions |= {side: schema for (side, _), schema in schemas.items()}
    either = [{"$ref": f"#/$defs/{side}"} for side, _ in schemas]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "oneOf": either, **whole}
