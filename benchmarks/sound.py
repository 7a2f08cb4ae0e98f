"""Synthetic speech and noise mixing for the benchmarks."""

import os
from functools import cache

import numpy as np
import soxr

from edgedial.audio import RATE, Samples

# Piper voices made from public-domain recordings
VOICES = ("ljspeech", "john", "kristin", "norman", "bryce")


def spoken(text: str, voice: str) -> Samples:
    """Synthetic speech, with some silence around it. The same on every run."""
    from piper import SynthesisConfig

    sentences = list(_voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    speech = np.concatenate([each.audio_float_array for each in sentences])
    return np.pad(soxr.resample(speech, sentences[0].sample_rate, RATE) / 2, RATE // 2)


def mixed(speech: Samples, noise: Samples, snr: float, random: np.random.Generator) -> Samples:
    """Picovoice's mix: the loudest frame of speech is `snr` dB over the loudest of a random stretch of noise."""
    start = random.integers(len(noise) - len(speech))
    stretch = noise[start : start + len(speech)]
    both = speech + stretch * np.sqrt(frame_energies(speech).max() / frame_energies(stretch).max() / 10 ** (snr / 10))
    return (both * 0.5 / np.abs(both).max()).astype(np.float32)


def frame_energies(samples: Samples, frame: int = 2048) -> Samples:
    return np.square(samples[: len(samples) // frame * frame].reshape(-1, frame)).sum(axis=1)


@cache
def _voice(name: str):
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    stem = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (stem, f"{stem}.json")))
