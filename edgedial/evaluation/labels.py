"""Reads a user's labelled sentences or recordings: a table of two columns, or JSON lines as `parse` prints them."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from edgedial.config.user_files import read_text
from edgedial.domain.loading import Domain
from edgedial.errors import InputError, suggestion

AUDIO_SUFFIXES = (".wav", ".flac", ".ogg")
Meaning = list[tuple[str, dict[str, str]]]  # each step's task and slots
_STEP = re.compile(r"([^\s();,][^();,]{0,99})\(([^()]*)\)")  # task(slots)
_LABEL_PART = re.compile(r"(?is)none|.*(?:=|\(\)).*")


class Label(NamedTuple):
    """One labelled line: its number, the sentence or recording that it gives, and the steps that this means."""

    line: int
    given: str | Path
    steps: Meaning


class _Value(BaseModel, defer_build=True):
    """A slot's value in a JSON line."""

    value: str | int


class _Step(BaseModel, defer_build=True):
    """A step in a JSON line."""

    task: str
    slots: dict[str, _Value | str | int] = {}


class _Line(BaseModel, defer_build=True):
    """A JSON line: a sentence or a file, and its steps."""

    text: str = ""
    file: str = ""
    steps: list[_Step]


def read_labels(path: Path, domain: Domain) -> list[Label]:
    """Read a file of labels, and check their tasks and slots against `domain`."""
    text = read_text(path)
    rows = _json_lines(text, path) if path.suffix.lower() in (".jsonl", ".json") else _table_rows(text, path)
    labels = [
        Label(
            line,
            path.parent / given.replace("\\", "/") if given.lower().endswith(AUDIO_SUFFIXES) else given,
            [_canonical_step(task, slots, domain, f"{path}:{line}") for task, slots in steps],
        )
        for line, given, steps in rows
    ]
    if not labels:
        raise InputError(f"{path}: holds no labelled line. Write each as: go to the kitchen,go(destination=kitchen)")
    return labels


def _json_lines(text: str, path: Path) -> Iterator[tuple[int, str, Meaning]]:
    """Yield the number, the sentence or file, and the meaning of each JSON line."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                row = _Line.model_validate_json(line)
                yield number, row.file or row.text, [(step.task, _slot_values(step)) for step in row.steps]
        except ValidationError as error:
            raise InputError(f'{path}:{number}: expected an object with "text" or "file", and "steps".') from error


def _slot_values(step: _Step) -> dict[str, str]:
    return {slot: str(value.value if isinstance(value, _Value) else value) for slot, value in step.slots.items()}


def _table_rows(text: str, path: Path) -> Iterator[tuple[int, str, Meaning]]:
    """Yield the line number, the sentence or file, and the meaning of each row of a table.

    The label is found by its form, so that unquoted commas and further columns do no harm.
    """
    separator = max("\t;,|", key=lambda mark: sum(mark in _STEP.sub("", line) for line in text.splitlines()))
    reader, has_begun = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True), False
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells if cell.strip()]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}. Close each quote.") from error
    for number, cells in rows:
        label_columns = [index for index, cell in enumerate(cells) if _LABEL_PART.fullmatch(cell)]
        before = [cell for cell in cells[: label_columns[0]] if not cell.isdecimal()] if label_columns else []
        if not label_columns or not (said := before or cells[: label_columns[0]] or cells[label_columns[-1] + 1 :]):
            # What comes before the first label is a title or a header.
            if has_begun and cells and not cells[0].startswith("#"):
                raise InputError(f"{path}:{number}: expected a sentence or file, and task(slot=value) or none.")
            continue
        has_begun, label = True, ",".join(cells[label_columns[0] : label_columns[-1] + 1])
        if label.lower() != "none" and _STEP.sub("", label).strip(" ;,"):
            raise InputError(f'{path}:{number}: can\'t read "{label}". Write it as task(slot=value, slot=value).')
        steps = [(task.strip(), _parse_slots(slots)) for task, slots in _STEP.findall(label)]
        yield number, f"{separator} ".join(said), steps


def _parse_slots(text: str) -> dict[str, str]:
    """Parse "slot=value, slot=value"."""
    pairs = (pair.partition("=") for pair in re.split("[,;]", text) if pair.strip())
    return {slot.strip(): value.strip() for slot, _, value in pairs}


def _canonical_step(task: str, slots: dict[str, str], domain: Domain, where: str) -> tuple[str, dict[str, str]]:
    """Put a step in the domain's own spelling, with its defaults. Raises InputError at an unknown task or slot."""

    def known(name: str, names: list[str], kind: str) -> str:
        if found := next((candidate for candidate in names if candidate.casefold() == name.casefold()), None):
            return found
        raise InputError(f'{where}: there is no {kind} "{name}". {suggestion(name, names)}')

    task = known(task, list(domain.signature), "task")
    given = {known(slot, domain.signature[task], f"slot of {task} called"): value for slot, value in slots.items()}
    filled = (domain.spec.tasks[task].defaults | given).items()
    return task, {
        slot: str((domain.vocabulary.lookup(slot, value) or _Value(value=value)).value) for slot, value in filled
    }
