"""Writes and checks the manifest of a prepared speech model, which holds its origin and its files' checksums."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from edgedial.errors import DamagedModelError
from edgedial.models.bundle import MANIFEST, checksum


class _Manifest(BaseModel, defer_build=True):
    """The contents of manifest.json."""

    origin: str  # for people
    sha256: dict[str, str]


def write_manifest(folder: Path, origin: str) -> None:
    """Write the manifest for the files in `folder`."""
    manifest = _Manifest(origin=origin, sha256={path.name: checksum(path) for path in sorted(folder.iterdir())})
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n")


def check_manifest(folder: Path) -> None:
    """Raise an error that names a file which is not as it was written. A folder without a manifest passes."""
    path = folder / MANIFEST
    if not path.exists():
        return
    try:
        for name, expected in _Manifest.model_validate_json(path.read_bytes()).sha256.items():
            if checksum(path := folder / name) != expected:
                raise DamagedModelError(path)
    except (OSError, ValidationError) as error:
        raise DamagedModelError(path) from error
