"""Reads the small files that users write."""

from pathlib import Path

from charset_normalizer import from_bytes

from edgedial.errors import InputError

MAX_BYTES = 2_000_000


def read_small_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes.")
    return data


def read_text(path: Path) -> str:
    """As Notepad and spreadsheets save it."""
    decoded = from_bytes(read_small_file(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return str(decoded or "").lstrip("\ufeff")
