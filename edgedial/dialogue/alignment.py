"""Pairs the steps of a reading with steps that are already known, in order."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Known = TypeVar("Known")
Heard = TypeVar("Heard")


def aligned(
    known: Sequence[Known], heard: Sequence[Heard], likeness: Callable[[Known, Heard], float]
) -> dict[int, Known]:
    """Map indices of `heard` to their partners in `known`, in order and for the most likeness in all.

    A likeness of 0 never pairs.
    """
    row: list[tuple[float, dict[int, Known]]] = [(0, {})] * (len(heard) + 1)
    for known_step in known:
        previous_row, row = row, [(0, {})]
        for index, heard_step in enumerate(heard):
            total, pairs = previous_row[index]
            gain = likeness(known_step, heard_step)
            options = [
                previous_row[index + 1],
                row[-1],
                *([(total + gain, pairs | {index: known_step})] if gain else []),
            ]
            row.append(max(options, key=lambda option: option[0]))
    return row[-1][1]
