"""Describes each size of Whisper: where its weights come from, and the constants that were fitted to its scores."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from edgedial.models.bundle import SHIPPED

DESCRIPTIONS = SHIPPED / "whisper" / "models.json"


class Calibration(BaseModel, frozen=True, defer_build=True):
    """The constants that turn one model's scores into probabilities. `python -m export.whisper.fit` fits them."""

    sharpness: float
    word_reward: float
    unheard_score: float  # of "none of these", which wins when all readings fit the sound badly
    unheard_score_per_second: float
    smaller_model_share: float = 0  # the say that a smaller model keeps when this one takes over


class Description(BaseModel, frozen=True, defer_build=True):
    """One size of Whisper."""

    revision: str  # on the hub
    calibration: Calibration


@cache
def descriptions() -> dict[str, Description]:
    """The Whispers of this release by name, smallest first."""
    return TypeAdapter(dict[str, Description]).validate_json(DESCRIPTIONS.read_bytes())


def write_descriptions(described: dict[str, Description], path: Path) -> None:
    """Write a file like the shipped one."""
    path.write_bytes(TypeAdapter(dict[str, Description]).dump_json(described, indent=2, exclude_defaults=True) + b"\n")
