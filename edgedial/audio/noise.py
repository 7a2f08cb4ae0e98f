"""Measures how noisy an utterance is."""

import numpy as np

from edgedial.audio import Samples
from edgedial.audio.gate import FRAME
from edgedial.audio.tuning import tuning


def frame_energies(samples: Samples, frame: int = FRAME) -> Samples:
    """The energy of each whole run of `frame` samples."""
    energies: Samples = np.square(samples[: len(samples) // frame * frame].reshape(-1, frame)).sum(axis=1)
    return energies


def noisiness(samples: Samples) -> float:
    """Rate an utterance from 0 (clear) to 1 (drowned in noise), by comparing its loud frames with its quiet ones.

    An utterance comes with a little of the room on both sides, which its quiet frames show.
    """
    energies = frame_energies(samples) + 1e-9
    quiet, loud = np.percentile(energies, [15, 90])
    return float(np.interp(10 * np.log10(loud / quiet), [tuning.drowned_decibels, tuning.clear_decibels], [1, 0]))


def loudness(samples: Samples) -> float:
    """The level of an utterance's loud frames, in dB. Only differences between two such levels mean anything."""
    return float(10 * np.log10(np.percentile(frame_energies(samples), 90) + 1e-9))
