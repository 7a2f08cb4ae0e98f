"""The options that a settings file or the command line may give."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from edgedial.dialogue.policy import Confirmation
from edgedial.domain.loading import bundled_domains
from edgedial.understanding.choice import TrackerName
from edgedial.yaml_file import Section, YamlFile

VERSION = 1
MAX_THREADS = 256


class Settings(Section):
    version: int = VERSION
    domain: str = "home"
    asr: Literal["whisper"] = "whisper"
    arena: str | None = None
    tracker: TrackerName | None = None
    model: str | None = None
    confirm: Confirmation = "unsure"
    threads: Annotated[int, Field(ge=1, le=MAX_THREADS)] | None = None


def load_settings(path: Path) -> Settings:
    """Paths count from the settings file, wherever the command runs."""
    settings = YamlFile(path).validated(Settings, VERSION)
    paths = {"arena": settings.arena, "model": settings.model}
    if settings.domain not in bundled_domains():
        paths["domain"] = settings.domain
    return settings.model_copy(
        update={name: str(path.parent / Path(each).expanduser()) for name, each in paths.items() if each}
    )
