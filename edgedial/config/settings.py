"""The options that a settings file or the command line may give. docs/commands.md explains each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidationInfo, field_validator, model_validator

from edgedial.config.bundled import bundled_domains
from edgedial.config.yaml_file import Section, YamlFile
from edgedial.errors import InputError
from edgedial.protocol.calls import Confirmation, invalid

VERSION = 1
MAX_THREADS = 256
VOICES = ("espeak-ng", "program", "none")
# Settings are read as text. These are the words that mean something else in YAML.
_NULL = ("", "~", "null")
_OFF = ("off", "no", "false", "none", "never", "disabled")
_ON = ("on", "yes", "true", "always", "enabled")
TrackerName = Literal["templates", "bert", "copyt5"]
Recognizer = Literal["whisper", "vosk"]


class Settings(Section):
    version: int = VERSION
    domain: Annotated[str, Field(min_length=1)] = "home"
    asr: Recognizer = "whisper"
    vosk_model: str | None = None
    arena: str | None = None
    tracker: TrackerName | None = None
    model: str | None = None
    confirm: Confirmation | None = None
    threads: Annotated[int, Field(ge=1, le=MAX_THREADS)] | None = None
    address: str | None = None
    overhear: bool = True
    microphone: str | None = None
    channel: Annotated[int, Field(ge=0)] = 0
    speaker: str | None = None
    voice: str | None = None
    voice_command: str | None = None
    socket: str | None = None
    record: str | None = None
    record_mb: Annotated[float, Field(gt=0)] = 100

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        """A setting that is null has its default."""
        if not isinstance(given, dict):
            return given
        return {
            name: value
            for name, value in given.items()
            if name in ("version", "domain")
            or not (name in cls.model_fields and (value is None or _word(value) in _NULL))
        }

    @field_validator("record", "socket", "address", "arena", "voice", "voice_command", mode="before")
    @classmethod
    def _switched(cls, value: Any, field: ValidationInfo) -> Any:
        """Take `record: off` for a switch, and never for the name of a folder."""
        if _word(value) in _ON:
            raise ValueError(f'"{value}" doesn\'t say which. Give a name or a path, or "off"')
        if _word(value) in _OFF:
            return "none" if field.field_name == "voice" else None
        return value

    def overridden(self, given: Mapping[str, object]) -> "Settings":
        """These settings with some replaced, and checked as a file's are."""
        try:
            return Settings.model_validate({**self.model_dump(exclude_unset=True), **given})
        except ValidationError as error:
            raise invalid(error) from error

    @property
    def vosk_folder(self) -> Path | None:
        if self.asr == "vosk" and not self.vosk_model:
            raise InputError("Vosk needs a model. Unpack one from alphacephei.com/vosk/models, and give --vosk-model.")
        return Path(self.vosk_model) if self.asr == "vosk" and self.vosk_model else None

    def with_paths_from(self, folder: Path) -> "Settings":
        paths = {name: getattr(self, name) for name in ("arena", "model", "vosk_model", "socket", "record")}
        paths["domain"] = self.domain not in bundled_domains() and self.domain
        paths["voice"] = self.voice not in VOICES and self.voice
        return self.model_copy(
            update={name: as_setting(folder / Path(path).expanduser()) for name, path in paths.items() if path}
        )


def load_settings(path: Path) -> Settings:
    """Read a settings file. Paths count from it, wherever the command runs."""
    return YamlFile(path).validated(Settings, VERSION).with_paths_from(path.parent)


def as_setting(path: Path) -> str:
    """Write a path so that it is never taken for a switch such as "off"."""
    return f"./{path}" if _word(path) in (*_NULL, *_OFF, *_ON) else str(path)


def _word(value: object) -> str:
    return str(value).strip().lower()
