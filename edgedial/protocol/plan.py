"""What a robot is asked to do: ordered steps, each a task with slots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

UNLISTED = "unlisted"


@dataclass(frozen=True)
class Value:
    """Two values are equal when they mean the same, however they were said."""

    value: str | int
    kind: str  # the list that holds it, or UNLISTED
    text: str | None = field(default=None, compare=False)  # None when it is a default or implied
    ref: int | None = field(default=None, compare=False)  # the step that a pronoun points to

    @property
    def listed(self) -> bool:
        return self.kind != UNLISTED

    def to_json(self) -> dict[str, Any]:
        fields = {"value": self.value, "kind": self.kind, "text": self.text}
        return fields | ({} if self.ref is None else {"ref": self.ref}) | ({} if self.listed else {"listed": False})


@dataclass(frozen=True)
class Step:
    task: str
    slots: Mapping[str, Value]

    def to_json(self) -> dict[str, Any]:
        return {"task": self.task, "slots": {name: value.to_json() for name, value in self.slots.items()}}
