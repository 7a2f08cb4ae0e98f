"""What a robot is asked to do: ordered steps, each a task with slots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import computed_field

from edgedial.protocol.message import OMITTED_IF_NONE, Message

UNLISTED = "unlisted"


@dataclass(frozen=True)
class Value(Message):
    """What fills a slot. Two values are equal when they mean the same, however they were said."""

    value: str | int
    kind: str  # the list that holds it, or UNLISTED
    text: str | None = field(default=None, compare=False)  # None when it is a default or implied
    ref: Annotated[int | None, OMITTED_IF_NONE] = field(default=None, compare=False)  # the step of a pronoun

    @computed_field(exclude_if=bool)  # type: ignore[prop-decorator]
    @property
    def listed(self) -> bool:
        return self.kind != UNLISTED


@dataclass(frozen=True)
class Step(Message):
    """One task, with the values of its slots."""

    task: str
    slots: Mapping[str, Value]
