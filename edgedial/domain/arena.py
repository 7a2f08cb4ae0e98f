"""Reads the vocabulary of a RoboCup@Home arena from the Markdown tables that the organizers hand out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from edgedial.config.user_files import read_text
from edgedial.errors import InputError
from edgedial.language.text import composed, plain_words

# Each list, and the names that its file goes by
FILES = {
    "name": ("names.md",),
    "room": ("room_names.md", "rooms.md"),
    "location": ("location_names.md", "locations.md"),
    "item": ("objects.md",),
}
_HEADERS = {"name", "names", "objectname", "object name", "object", "objects", "room", "rooms", "location", "locations"}
_TABLE_RULE = re.compile(r"(?=.*--)[\s|:-]*")
_CLASS_HEADING = re.compile(r"#+\s*class\s+([^(]+?)\s*(?:\((.+)\))?\s*$", re.IGNORECASE)


@dataclass
class Arena:
    """An arena's lists of values, and remarks on the faults in its files."""

    lists: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # rows that were mended or left out, by file and line


def read_arena(folder: Path) -> Arena:
    """Read the arena's tables from `folder`, or from the folders directly inside it."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such arena folder.")
    files = [path for pattern in ("*", "*/*") for path in sorted(folder.glob(pattern))]
    arena = Arena()
    for kind, names in FILES.items():
        if path := next((file for file in files if file.name.lower() in names), None):
            _read_table(path, kind, arena)
        else:
            arena.remarks.append(f"{folder}: there is no {names[0]}, so the domain keeps its own {kind} list.")
    if not arena.lists:
        raise InputError(f"{folder}: not an arena. Expected {', '.join(names[0] for names in FILES.values())}.")
    return arena


def _read_table(path: Path, kind: str, arena: Arena) -> None:
    """Add the file's names to `arena` as the list `kind`, and any class headings as the list "category"."""
    lines = composed(read_text(path)).splitlines()
    values: dict[tuple[str, ...], str] = {}
    for line_number, cell in _first_cells(lines):
        name, _, stray = (part.strip() for part in re.sub(r"(?i)\(\s*p\s*\)", "|", cell).partition("|"))
        name, place = _without_markup(name), f"{path}:{line_number}"
        if stray:
            arena.remarks.append(f'{place}: a "|" is missing before "{stray}". Read as "{name}".')
        if not (words := plain_words(name)):
            arena.remarks.append(f"{place}: this row has no name, and is left out.")
        elif words in values:
            arena.remarks.append(f'{place}: "{name}" repeats "{values[words]}", and is left out.')
        else:
            values[words] = name
    if not values:
        raise InputError(f"{path}: no table rows found. Write one a line, such as `| kitchen |`.")
    arena.lists[kind] = list(values.values())
    headings = (_CLASS_HEADING.match(line.strip()) for line in lines)
    if classes := [_without_markup(heading[2] or heading[1]) for heading in headings if heading]:
        arena.lists["category"] = list(dict.fromkeys(classes))


def _first_cells(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each table row's line number and name, after any row number. Headers, rules and prose are passed over."""
    rows = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    for (number, line), (_, following) in zip(rows, [*rows[1:], (0, "")], strict=False):
        if "|" not in line or _TABLE_RULE.fullmatch(line):
            continue
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if len(cells) > 1 and re.fullmatch(r"\d*\.?", cells[0]):
            del cells[0]
        is_header = _TABLE_RULE.fullmatch(following) or " ".join(plain_words(cells[0])) in _HEADERS
        if any(cells) and not is_header:
            yield number, cells[0]


def _without_markup(name: str) -> str:
    """`name` with spaces in place of underscores, Markdown and template syntax."""
    return " ".join(re.sub(r"[][_*`\\(){}<>;]", " ", name).split())
