"""Loads the speech models. It imports little beforehand, so that the graphs can load while Python imports the rest."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from edgedial.asr.whisper.model import Model
from edgedial.models.runtime import DEFAULT_THREADS, Network
from edgedial.models.store import gate_model, missing_models, speech_models
from edgedial.settings import Settings

if TYPE_CHECKING:
    from edgedial.listener import Ears

LoadingEars = Callable[[], "Ears"]  # waits for the rest


def load_ears(threads: int | None = None, vosk_model: str | Path | None = None) -> "Ears":
    """The gate, and Whisper or a Vosk model. The first call on a machine downloads and prepares Whisper."""
    return _begin_loading(threads, vosk_model)()


def loading_ears(settings: Settings) -> LoadingEars:
    return _begin_loading(settings.threads, settings.vosk_folder)


def _begin_loading(threads: int | None, vosk_model: str | Path | None) -> LoadingEars:
    if vosk_model:
        return partial(_vosk_ears, Path(vosk_model))
    if missing_models(with_whisper=True):  # a fault in the domain should show before a long download
        return lambda: _whisper_ears(_loading_whispers(threads))
    return partial(_whisper_ears, _loading_whispers(threads))


def _loading_whispers(threads: int | None) -> Iterable[Model]:
    aside = ThreadPoolExecutor(1)
    models = aside.map(partial(Model, threads=threads or DEFAULT_THREADS), speech_models().whispers)
    aside.shutdown(wait=False)
    return models


def _whisper_ears(models: Iterable[Model]) -> "Ears":
    from edgedial.asr.whisper.recognizer import WhisperRecognizer
    from edgedial.asr.whisper.tokenization import Tokenization
    from edgedial.listener import Ears

    stored = speech_models()
    tokenization = Tokenization(stored.whispers[0] / "tokenizer.json")  # the English models share theirs
    return Ears(Network(stored.gate, 1), WhisperRecognizer(tokenization, models))


def _vosk_ears(folder: Path) -> "Ears":
    from edgedial.asr.vosk import VoskRecognizer
    from edgedial.listener import Ears

    return Ears(Network(gate_model(), 1), VoskRecognizer(folder))
