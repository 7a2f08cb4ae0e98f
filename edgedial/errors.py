"""Failures that a user can mend. Each message says where, what, and the mend."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

MAX_FAULTS = 20  # that are shown at once


class EdgedialError(Exception):
    """Any failure that edgedial can explain. Each argument is one fault, on a line of its own."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class InputError(EdgedialError):
    """A bad call, file or domain."""


class TooLongError(InputError):
    """A turn past the limit. It is refused whole, since part of a command can be a wrong one."""


class ModelError(EdgedialError):
    """A model that is missing or damaged."""


class DamagedModelError(ModelError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: this model file can't be loaded. Run `edgedial setup` to make it again.")


class DeviceError(EdgedialError):
    """A microphone that can't be used."""


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """The sentence that ends a message about a name that doesn't exist."""
    names = sorted(choices)
    if close := get_close_matches(wrong, names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}." if names else "Define it first."
