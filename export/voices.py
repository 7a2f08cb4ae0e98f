"""Synthetic speech. Piper is GPL, so only training and benchmarks use it."""

import os
from functools import cache
from typing import Any

import numpy as np
import soxr

from edgedial.audio import RATE, Samples

# Piper voices made from public-domain recordings
TEST_VOICES = ("ljspeech", "john", "kristin")
TRAINING_VOICES = ("norman", "bryce")
VOICES = TEST_VOICES + TRAINING_VOICES


def spoken(text: str, voice: str) -> Samples:
    """Synthetic speech, with some silence around it. The same on every run."""
    from piper import SynthesisConfig

    sentences = list(_voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    speech = np.concatenate([each.audio_float_array for each in sentences])
    padded: Samples = np.pad(soxr.resample(speech, sentences[0].sample_rate, RATE) / 2, RATE // 2)
    return padded


@cache
def _voice(name: str) -> Any:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    stem = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (stem, f"{stem}.json")))
