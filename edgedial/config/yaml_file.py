"""Reads a user's YAML file into a typed model, and remembers lines so that every fault can name one."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from edgedial.config.user_files import MAX_BYTES, read_small_file
from edgedial.errors import InputError

MAX_DEPTH = 12
Place = tuple[str | int, ...]  # the keys and indices that lead to an entry
Fault = tuple[Place, str]


class Section(BaseModel):
    """The base of all models of a YAML file: frozen, and with unknown keys refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


Model = TypeVar("Model", bound=Section)


class YamlFile:
    """A parsed YAML file, with the line of each entry.

    Every scalar is read as text and typed by the model, so `no` and `7:30` stay what was typed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {(): 1}
        data = read_small_file(path)
        try:
            # Text that was pasted from a web page or a chat has no-break spaces and code fences.
            text = yaml.reader.Reader(data).buffer.removesuffix("\0").replace("\N{NO-BREAK SPACE}", " ")
            text = re.sub(r"(?m)^\ufeff?```\w*", "", text)
            self._check_depth(text)
            root = yaml.compose(text, yaml.CBaseLoader)
        except yaml.MarkedYAMLError as error:
            if "nesting" in str(error.problem):  # libyaml's own limit, in the versions that have one
                raise self._too_deep(error.problem_mark) from error
            mark = error.context_mark if "quoted" in str(error.context) else error.problem_mark
            line = min(mark.line + 1 if mark else 1, len(data.splitlines()))  # libyaml adds an empty one
            raise InputError(
                f"{path}:{line}: not valid YAML: {error.problem}. "
                "Indent with spaces, close each bracket and quote, and put templates in quotes."
            ) from error
        except yaml.reader.ReaderError as error:
            line = data.count(b"\n", 0, error.position) + 1
            raise InputError(f"{path}:{line}: not UTF-8 text. Save it as UTF-8.") from error
        if not isinstance(root, yaml.MappingNode):
            raise self.error([((), "expected `key: value` lines, starting with `version: 1`.")])
        self._size = 0
        self._seen_nodes: set[int] = set()
        self.data: dict[str, Any] = self._to_data(root, ())

    def validated(self, model: type[Model], version: int) -> Model:
        """Return the file's contents as a `model`. Raises InputError if they don't fit it, or have another version."""
        stated = self.data.get("version")
        if stated != str(version):
            mend = f"add `version: {version}`" if stated is None else f"this edgedial reads version {version} only"
            raise self.error([(("version",), f"format version {stated or 'missing'}: {mend}.")])
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise self.error((detail["loc"], _explained(detail)) for detail in error.errors()) from error

    def error(self, faults: Iterable[Fault]) -> InputError:
        """Make one error that lists `faults` in order, each with its file and line."""
        located = sorted({(self._line(place), message) for place, message in faults})
        return InputError(*(f"{self.path}:{line}: {_shortened(message)}" for line, message in located))

    def _check_depth(self, text: str) -> None:
        """Refuse deep nesting before anything is built, as it would overflow libyaml's stack."""
        depth = 0
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH + 1:
                raise self._too_deep(event.start_mark)

    def _too_deep(self, mark: Any) -> InputError:
        return InputError(f"{self.path}:{mark.line + 1}: nested more than {MAX_DEPTH} deep.")

    def _line(self, place: Place) -> int:
        """The line of `place`, or else of the nearest entry that holds it."""
        return next(self._lines[place[:end]] for end in range(len(place), -1, -1) if place[:end] in self._lines)

    def _to_data(self, node: yaml.Node, place: Place) -> Any:
        """Turn a node into strings, lists and dicts, and note the line of each entry."""
        self._lines.setdefault(place, node.start_mark.line + 1)
        self._size += len(node.value)
        if isinstance(node, yaml.ScalarNode) and self._size <= MAX_BYTES:
            return node.value
        # Aliases let a few lines grow without bound.
        if id(node) in self._seen_nodes or self._size > MAX_BYTES:
            raise self.error([(place, "YAML aliases (*name) are not supported. Write the entry out.")])
        self._seen_nodes.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            items = [item for item in node.value if item.value != ""]
            return [self._to_data(item, (*place, index)) for index, item in enumerate(items)]
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error([(place, "a key must be plain text. Put templates in quotes.")])
            self._lines[(*place, key.value)] = key.start_mark.line + 1
            if key.value in mapping:
                raise self.error([((*place, key.value), f'"{key.value}" is given twice. Merge the two.')])
            mapping[key.value] = self._to_data(value, (*place, key.value))
        return mapping


def _shortened(message: str) -> str:
    """Cut the middle out of a long message. It may quote a whole template, and ends with the mend."""
    return message if len(message) <= 400 else f"{message[:200]} ... {message[-150:]}"


def _explained(error: Any) -> str:
    """Reword one of pydantic's errors for the user."""
    name = ".".join(part for part in error["loc"] if isinstance(part, str))
    problems = {
        "missing": "is missing. Add it.",
        "extra_forbidden": "is not a known key. Check its spelling and indentation.",
        "string_type": "must be text. Put it in quotes.",
        "model_type": "must hold `key: value` lines.",
        "dict_type": "must hold `key: value` lines.",
    }
    problem = problems.get(error["type"], f"is wrong: {error['msg'].removeprefix('Value error, ')}.")
    return f'"{name}" {problem}'
