"""Loads the speech models."""

from pathlib import Path

from edgedial.asr.vosk import VoskRecognizer
from edgedial.asr.whisper.recognizer import WhisperRecognizer
from edgedial.listener import Ears
from edgedial.models.runtime import DEFAULT_THREADS, Network
from edgedial.models.store import gate_model, speech_models


def load_ears(threads: int | None = None, vosk_model: str | Path | None = None) -> Ears:
    """The gate, and Whisper or a Vosk model. The first call on a machine downloads and prepares Whisper."""
    if vosk_model:
        return Ears(Network(gate_model(), 1), VoskRecognizer(Path(vosk_model)))
    models = speech_models()
    return Ears(Network(models.gate, 1), WhisperRecognizer(models.whispers, threads or DEFAULT_THREADS))
