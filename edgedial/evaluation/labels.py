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
_STEP = re.compile(r"([^\s();,][^();,]{0,99})\(([^()]*)\)")
_LABEL_PART = re.compile(r"(?is)none|.*(?:=|\(\)).*")


class Label(NamedTuple):
    line: int
    given: str | Path
    steps: Meaning


class _Value(BaseModel, defer_build=True):
    value: str | int


class _Step(BaseModel, defer_build=True):
    task: str
    slots: dict[str, _Value | str | int] = {}


class _Line(BaseModel, defer_build=True):
    text: str = ""
    file: str = ""
    steps: list[_Step]


def read_labels(path: Path, domain: Domain) -> list[Label]:
    text = read_text(path)
    rows = _json_lines(text, path) if path.suffix.lower() in (".jsonl", ".json") else _table(text, path)
    labels = [
        Label(
            line,
            path.parent / given.replace("\\", "/") if given.lower().endswith(AUDIO_SUFFIXES) else given,
            [_checked(task, slots, domain, f"{path}:{line}") for task, slots in steps],
        )
        for line, given, steps in rows
    ]
    if not labels:
        raise InputError(f"{path}: holds no labelled line. Write each as: go to the kitchen,go(destination=kitchen)")
    return labels


def _json_lines(text: str, path: Path) -> Iterator[tuple[int, str, Meaning]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                row = _Line.model_validate_json(line)
                yield number, row.file or row.text, [(each.task, _values(each)) for each in row.steps]
        except ValidationError as error:
            raise InputError(f'{path}:{number}: expected an object with "text" or "file", and "steps".') from error


def _values(step: _Step) -> dict[str, str]:
    return {slot: str(each.value if isinstance(each, _Value) else each) for slot, each in step.slots.items()}


def _table(text: str, path: Path) -> Iterator[tuple[int, str, Meaning]]:
    """The label is found by its form, so that unquoted commas and further columns do no harm."""
    separator = max("\t;,|", key=lambda each: sum(each in _STEP.sub("", line) for line in text.splitlines()))
    reader, has_begun = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True), False
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells if cell.strip()]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}. Close each quote.") from error
    for number, cells in rows:
        labelling = [at for at, cell in enumerate(cells) if _LABEL_PART.fullmatch(cell)]
        before = [each for each in cells[: labelling[0]] if not each.isdecimal()] if labelling else []
        if not labelling or not (said := before or cells[: labelling[0]] or cells[labelling[-1] + 1 :]):
            # What comes before the first label is a title or a header.
            if has_begun and cells and not cells[0].startswith("#"):
                raise InputError(f"{path}:{number}: expected a sentence or file, and task(slot=value) or none.")
            continue
        has_begun, label = True, ",".join(cells[labelling[0] : labelling[-1] + 1])
        if label.lower() != "none" and _STEP.sub("", label).strip(" ;,"):
            raise InputError(f'{path}:{number}: can\'t read "{label}". Write it as task(slot=value, slot=value).')
        steps = [(task.strip(), _slots(slots)) for task, slots in _STEP.findall(label)]
        yield number, f"{separator} ".join(said), steps


def _slots(text: str) -> dict[str, str]:
    pairs = (each.partition("=") for each in re.split("[,;]", text) if each.strip())
    return {slot.strip(): value.strip() for slot, _, value in pairs}


def _checked(task: str, slots: dict[str, str], domain: Domain, where: str) -> tuple[str, dict[str, str]]:
    def known(name: str, names: list[str], kind: str) -> str:
        if found := next((each for each in names if each.casefold() == name.casefold()), None):
            return found
        raise InputError(f'{where}: there is no {kind} "{name}". {suggestion(name, names)}')

    task = known(task, list(domain.signature), "task")
    given = {known(slot, domain.signature[task], f"slot of {task} called"): value for slot, value in slots.items()}
    filled = (domain.spec.tasks[task].defaults | given).items()
    return task, {
        slot: str((domain.vocabulary.lookup(slot, each) or _Value(value=each)).value) for slot, each in filled
    }
