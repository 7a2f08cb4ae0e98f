"""What all messages to a robot's program share: they are frozen dataclasses, whose JSON follows from their types."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, TypeAdapter

adapter_for: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

Rounded = Annotated[float, PlainSerializer(lambda number: round(float(number), 4), return_type=float)]
OMITTED_IF_EMPTY = Field(exclude_if=lambda value: not value)
OMITTED_IF_NONE = Field(exclude_if=lambda value: value is None)


class Message:
    def to_json(self) -> dict[str, Any]:
        """The object that stands for this in JSON output and on the socket."""
        fields: dict[str, Any] = adapter_for(type(self)).dump_python(self, mode="json", by_alias=True)
        return fields
