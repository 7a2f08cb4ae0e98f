"""The options that a settings file or the command line may give."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from edgedial.dialogue.policy import Confirmation
from edgedial.domain.loading import bundled_domains
from edgedial.yaml_file import Section, YamlFile

VERSION = 1
MAX_THREADS = 256


class Settings(Section):
    version: int = VERSION
    domain: str = "home"
    asr: Literal["whisper"] = "whisper"
    tracker: Literal["templates"] = "templates"
    confirm: Confirmation = "unsure"
    threads: Annotated[int, Field(ge=1, le=MAX_THREADS)] | None = None


def load_settings(path: Path) -> Settings:
    """A domain's path counts from the settings file, wherever the command runs."""
    settings = YamlFile(path).validated(Settings, VERSION)
    if settings.domain in bundled_domains():
        return settings
    return settings.model_copy(update={"domain": str(path.parent / Path(settings.domain).expanduser())})
