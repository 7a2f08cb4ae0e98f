"""Simulates rooms and microphones, and puts speech into them."""

import numpy as np
from numpy.typing import NDArray

from edgedial.audio import RATE, Samples

RESPONSE = 30720  # samples of an impulse response
OCTAVES = 62.5 * 2.0 ** np.arange(8)  # the centres of the bands, in Hz


def reflections(decay_seconds: float, random: np.random.Generator) -> Samples:
    """A room's response less the direct sound, with an energy of 1. It fades by 60 dB in about `decay_seconds`.

    Single reflections thicken into noise, and each octave fades at its own rate.
    """
    times = np.arange(RESPONSE) / RATE
    density = np.clip((times / random.uniform(0.01, 0.08)) ** 2, 0.01, 1)
    pulses = random.standard_normal(RESPONSE) * (random.random(RESPONSE) < density) / np.sqrt(density)
    pulses[times < random.uniform(0.001, 0.012)] = 0
    slope = np.linspace(random.uniform(-0.3, 0.3), random.uniform(-0.8, 0), len(OCTAVES))
    decays = decay_seconds * np.exp(slope + random.normal(0, 0.1, len(OCTAVES)))
    bands = np.fft.irfft(np.fft.rfft(pulses) * np.array([_curve(band, RESPONSE) for band in np.eye(len(OCTAVES))]))
    response = (bands * 10 ** (-3 * times / decays[:, None])).sum(axis=0)
    scaled: Samples = (response / np.linalg.norm(response)).astype(np.float32)
    return scaled


def room(echoes: Samples, direct_decibels: float, colour_decibels: float, random: np.random.Generator) -> Samples:
    """An impulse response whose direct sound is `direct_decibels` over `echoes`.

    Walls, speakers and microphones favour some octaves, here at random and by about `colour_decibels`.
    """
    response = echoes.copy()
    response[0] += 10 ** (direct_decibels / 20)
    gains = random.normal(0, colour_decibels, len(OCTAVES))
    gains -= random.uniform(0, colour_decibels) * np.abs(np.arange(len(OCTAVES)) - random.uniform(2, 6))
    # Rolled, so that the filter's ringing before the direct sound doesn't wrap to the end.
    spectrum = np.fft.rfft(np.roll(response, 64)) * 10 ** (_curve(gains, RESPONSE) / 20)
    return np.fft.irfft(spectrum).astype(np.float32)


def in_room(speech: Samples, response: Samples) -> Samples:
    """`speech` as it sounds through an impulse response, with its tail."""
    length = len(speech) + len(response)
    size = -(-length // 16384) * 16384  # one with small factors is much faster
    return np.fft.irfft(np.fft.rfft(speech, size) * np.fft.rfft(response, size))[:length].astype(np.float32)


def with_background(speech: Samples, background: Samples, decibels: float, random: np.random.Generator) -> Samples:
    """`speech` and a random stretch of `background`, whose mean power is `decibels` under that of the speech."""
    start = random.integers(len(background))
    stretch = background.take(np.arange(start, start + len(speech)), mode="wrap")
    gain = np.sqrt(np.square(speech).sum() / (np.square(stretch).sum() + 1e-9) / 10 ** (decibels / 10))
    both: Samples = speech + np.float32(gain) * stretch
    return both


def _curve(by_octave: NDArray[np.float64], length: int) -> NDArray[np.float64]:
    """Spread one value for each octave over the spectrum of `length` samples."""
    frequencies = np.maximum(np.fft.rfftfreq(length, 1 / RATE), 1)
    curve: NDArray[np.float64] = np.interp(np.log(frequencies), np.log(OCTAVES), by_octave)
    return curve
