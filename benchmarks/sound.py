"""Noise mixing for the benchmarks."""

import numpy as np

from edgedial.audio import Samples
from edgedial.audio.noise import frame_energies


def mixed(speech: Samples, noise: Samples, snr: float, random: np.random.Generator) -> Samples:
    """Picovoice's mix: the loudest frame of speech is `snr` dB over the loudest of a random stretch of noise."""
    start = random.integers(len(noise) - len(speech))
    stretch = noise[start : start + len(speech)]
    loudest, noisiest = (frame_energies(each, 2048).max() for each in (speech, stretch))
    both = speech + stretch * np.sqrt(loudest / noisiest / 10 ** (snr / 10))
    return (both * 0.5 / np.abs(both).max()).astype(np.float32)


def in_room(speech: Samples, impulse_response: Samples) -> Samples:
    length = len(speech) + len(impulse_response)
    return np.fft.irfft(np.fft.rfft(speech, length) * np.fft.rfft(impulse_response, length), length).astype(np.float32)
