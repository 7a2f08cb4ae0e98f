"""Loads the speech models."""

import os

from edgedial.asr.whisper.recognizer import WhisperRecognizer
from edgedial.listener import Ears
from edgedial.models.runtime import Network
from edgedial.models.store import speech_models

DEFAULT_THREADS = min(2, os.cpu_count() or 1)  # the robot needs its other cores


def load_ears(threads: int | None = None) -> Ears:
    """The gate and the recognizer. The first call on a machine downloads and prepares them."""
    models = speech_models()
    return Ears(Network(models.gate, 1), WhisperRecognizer(models.whispers, threads or DEFAULT_THREADS))
