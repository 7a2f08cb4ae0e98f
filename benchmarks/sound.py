"""Noise mixing for the benchmarks."""

import numpy as np

from edgedial.audio import Samples


def mixed(speech: Samples, noise: Samples, snr: float, random: np.random.Generator) -> Samples:
    """Picovoice's mix: the loudest frame of speech is `snr` dB over the loudest of a random stretch of noise."""
    start = random.integers(len(noise) - len(speech))
    stretch = noise[start : start + len(speech)]
    both = speech + stretch * np.sqrt(frame_energies(speech).max() / frame_energies(stretch).max() / 10 ** (snr / 10))
    return (both * 0.5 / np.abs(both).max()).astype(np.float32)


def frame_energies(samples: Samples, frame: int = 2048) -> Samples:
    return np.square(samples[: len(samples) // frame * frame].reshape(-1, frame)).sum(axis=1)


def in_room(speech: Samples, impulse_response: Samples) -> Samples:
    length = len(speech) + len(impulse_response)
    return np.fft.irfft(np.fft.rfft(speech, length) * np.fft.rfft(impulse_response, length), length).astype(np.float32)
