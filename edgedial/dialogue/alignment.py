"""Pairs the steps of a reading with steps that are already known, in order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Known = TypeVar("Known")
Heard = TypeVar("Heard")


def aligned(
    known: Sequence[Known], heard: Sequence[Heard], likeness: Callable[[Known, Heard], float]
) -> dict[int, Known]:
    """The partner of each heard index, for the most likeness in all. A likeness of 0 never pairs."""
    row: list[tuple[float, dict[int, Known]]] = [(0, {})] * (len(heard) + 1)
    for old in known:
        above, row = row, [(0, {})]
        for index, new in enumerate(heard):
            total, pairs = above[index]
            gain = likeness(old, new)
            options = [above[index + 1], row[-1], *([(total + gain, pairs | {index: old})] if gain else [])]
            row.append(max(options, key=lambda option: option[0]))
    return row[-1][1]
