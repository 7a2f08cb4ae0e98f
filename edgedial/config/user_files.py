"""Reads the small files that users write."""

from pathlib import Path

from charset_normalizer import from_bytes

from edgedial.errors import InputError

MAX_BYTES = 2_000_000


def read_small_file(path: Path) -> bytes:
    """Read a file's bytes. Raises InputError if it can't be read, or is larger than `MAX_BYTES`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes.")
    return data


def read_text(path: Path) -> str:
    """Read a text file as Notepad and spreadsheets save it: in UTF-8, UTF-16 or Windows-1252."""
    decoded = from_bytes(read_small_file(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return str(decoded or "").lstrip("\ufeff")
