"""Prints results to standard output, and errors to standard error."""

import json
import sys
from collections.abc import Mapping
from typing import Any

from edgedial.errors import MAX_FAULTS, EdgedialError
from edgedial.language.text import printable


def print_json(fields: Mapping[str, Any]) -> None:
    """Print `fields` as one line of JSON."""
    print(json.dumps(fields), flush=True)


def report(as_json: bool, fields: Mapping[str, Any], *lines: str) -> None:
    """Print a result: its `fields` as JSON for programs, or its `lines` for people."""
    if as_json:
        print_json(fields)
    else:
        print(*map(printable, lines), sep="\n", flush=True)


def complain(error: EdgedialError) -> None:
    """Print an error's messages to standard error, up to `MAX_FAULTS` of them."""
    more = ["... and more."] if len(error.args) > MAX_FAULTS else []
    print(*map(printable, [*error.args[:MAX_FAULTS], *more]), sep="\n", file=sys.stderr)
