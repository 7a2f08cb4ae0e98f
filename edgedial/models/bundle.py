"""Reads and writes bundles, the folders that hold trained models.

A bundle has the model's files, and a manifest that says what it is for and holds their checksums.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from edgedial.errors import InputError

FORMAT = 1
MANIFEST, NETWORK, TOKENIZER = "manifest.json", "model.onnx", "tokenizer.json"
ENCODER, DECODER = "encoder.onnx", "decoder.onnx"
FILES = {"bert": (NETWORK, TOKENIZER), "copyt5": (ENCODER, DECODER, TOKENIZER)}
SHIPPED = Path(__file__).parents[1] / "bundles"
SHIPPED_NAMES = {"bert": "nlu", "copyt5": "copyt5"}
BundleKind = Literal["bert", "copyt5"]
Record = dict[str, str | int | float]
Signature = dict[str, list[str]]  # the slots of each task


class _Header(BaseModel, defer_build=True):
    """The format's version alone. It is read first, since another version may have other fields."""

    edgedial_bundle: int


class Manifest(_Header):
    """The contents of manifest.json."""

    tracker: BundleKind
    domains: dict[str, Signature]
    temperature: float = 1
    familiar_words: str = ""  # those that stood around the values of commands in training
    sha256: dict[str, str]
    record: Record  # how it was made and what it scored, for people


@dataclass(frozen=True)
class Bundle:
    """A model's folder, with its manifest."""

    folder: Path
    manifest: Manifest

    def domain_like(self, signature: Signature, path: Path) -> str:
        """The name of the trained domain that has all the tasks and slots of the domain at `path`."""

        def untrained(name: str) -> list[str]:
            """The tasks and slots of `signature` that the trained domain `name` lacks."""
            trained = self.manifest.domains[name]
            return [f'task "{task}"' for task in signature if task not in trained] + [
                f'slot "{slot}" of task "{task}"'
                for task, slots in signature.items()
                for slot in slots
                if slot not in trained.get(task, slots)
            ]

        def distance(name: str) -> tuple[int, int, bool]:
            return len(signature.keys() - self.manifest.domains[name].keys()), len(untrained(name)), name != path.stem

        name = min(self.manifest.domains, key=distance)
        if missing := untrained(name):
            raise InputError(
                f"{self.folder}: this model was not trained for {missing[0]} in {path}. "
                "Train one with `python -m export.train`, or use --tracker templates."
            )
        return name


def open_bundle(folder: Path) -> Bundle:
    """Read the bundle in `folder`, and check its format and its files' checksums."""
    try:
        text = (folder / MANIFEST).read_bytes()
        if (version := _Header.model_validate_json(text).edgedial_bundle) != FORMAT:
            raise InputError(f"{folder}: a bundle of format {version}, but this edgedial reads {FORMAT}. Upgrade it.")
        manifest = Manifest.model_validate_json(text)
    except (OSError, ValidationError) as error:
        raise InputError(
            f"{folder}: not a model bundle, for lack of a valid {MANIFEST}. `python -m export.quantize` makes one."
        ) from error
    for name in FILES[manifest.tracker]:
        if not (folder / name).is_file() or checksum(folder / name) != manifest.sha256.get(name):
            raise InputError(f"{folder / name}: missing or damaged. Copy or export the bundle again.")
    return Bundle(folder, manifest)


def write_manifest(
    folder: Path, tracker: BundleKind, domains: dict[str, Signature], record: Record, **more: Any
) -> None:
    """Write the manifest for the model files in `folder`. `more` gives further fields of `Manifest`."""
    checksums = {name: checksum(folder / name) for name in FILES[tracker]}
    manifest = Manifest(
        edgedial_bundle=FORMAT, tracker=tracker, domains=domains, sha256=checksums, record=record, **more
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2, exclude_unset=True) + "\n")


def checksum(path: Path) -> str:
    """The SHA-256 of a file, in hexadecimal."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            digest.update(block)
    return digest.hexdigest()
