"""Loads the speech models."""

from pathlib import Path

from edgedial.asr.listener import Ears
from edgedial.asr.vosk import VoskRecognizer
from edgedial.asr.whisper.model import Model
from edgedial.asr.whisper.recognizer import WhisperRecognizer
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.models.runtime import DEFAULT_THREADS, Network
from edgedial.models.store import gate_model, speech_models


def load_ears(threads: int | None = None, vosk_model: str | Path | None = None) -> Ears:
    """Load the gate, and Whisper or a Vosk model. The first call on a machine downloads and prepares Whisper."""
    if vosk_model:
        return Ears(Network(gate_model(), 1), VoskRecognizer(Path(vosk_model)))
    stored = speech_models()
    tokenization = Tokenization(stored.whispers[0] / "tokenizer.json")  # the English models share theirs
    models = [Model(folder, threads or DEFAULT_THREADS) for folder in stored.whispers]
    return Ears(Network(stored.gate, 1), WhisperRecognizer(tokenization, models))
