"""The options that a settings file or the command line may give. docs/commands.md explains each."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from edgedial.config.bundled import bundled_domains
from edgedial.config.yaml_file import Section, YamlFile
from edgedial.errors import InputError
from edgedial.protocol.calls import Confirmation

VERSION = 1
MAX_THREADS = 256
VOICES = ("espeak-ng", "program", "none")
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
            update={name: str(folder / Path(each).expanduser()) for name, each in paths.items() if each}
        )


def load_settings(path: Path) -> Settings:
    """Paths count from the settings file, wherever the command runs."""
    return YamlFile(path).validated(Settings, VERSION).with_paths_from(path.parent)
