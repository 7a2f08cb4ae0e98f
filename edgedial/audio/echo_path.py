"""Learns how the loudspeaker's sound reaches the microphone, and so predicts its echo.

Each frequency has a short filter over the spectra that were played, fitted by weighted least squares. That learns a
room within a second, where a gradient filter such as WebRTC's or Speex's needs several prompts.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from edgedial.audio.tuning import echo_tuning as tuning

Spectra = NDArray[np.complex64]  # by frequency and frame
Powers = NDArray[np.float32]
BINS = tuning.window // 2 + 1
_RADIANS = (2 * np.pi * np.arange(BINS, dtype=np.float32) / tuning.window)[:, None]  # per sample, at each frequency
_TINY = 1e-10


class EchoPath:
    def __init__(self) -> None:
        self._played: Spectra = np.zeros((BINS, tuning.taps - 1), np.complex64)
        self._covariance = np.zeros((BINS, tuning.taps, tuning.taps), np.complex64)
        self._correlation = np.zeros((BINS, tuning.taps, 1), np.complex64)
        self._filters = np.zeros((BINS, tuning.taps, 1), np.complex64)
        self._profile = np.ones(tuning.taps)  # how much of the echo comes at each lag, at any frequency
        self._shift = self._drift = 0.0  # in samples, and in samples a block
        self._heard_energy = self._played_energy = 0.0

    def echo_in(self, heard: Spectra, played: Spectra) -> Spectra:
        """Learn from one more block, and estimate the echo in it."""
        self._heard_energy += float(power_of(heard).sum())
        self._played_energy += float(power_of(played).sum())
        if self._played_energy < _TINY:
            return np.zeros_like(heard)
        lagged = self._lagged(played)
        expected = (lagged @ self._filters)[..., 0]
        # Where much is left unexplained, someone else may be speaking. Those places must not teach the filter much.
        unexplained = power_of(heard - expected)
        # Nor may digital silence teach it too much.
        floor = tuning.weight_floor * (power_of(expected) + unexplained.mean()) + _TINY
        floor += tuning.faintest_echo * power_of(self._played).mean()
        weights = 1 / ((unexplained + smoothed(unexplained)) / 2 + floor)
        self._follow_drift(heard, expected, weights)
        self._fit(lagged, heard, weights)
        return (lagged @ self._filters)[..., 0]

    def rewind(self, blocks: int) -> None:
        """Go back to the line's start, that many blocks ago, and keep what has been learnt."""
        self._played = np.zeros_like(self._played)
        self._shift -= self._drift * blocks
        self._covariance *= tuning.rewound_memory
        self._correlation *= tuning.rewound_memory

    def _lagged(self, played: Spectra) -> Spectra:
        """For each frame, the latest spectra that were played, shifted to the microphone's clock."""
        frames = played.shape[1]
        shifts = self._shift + self._drift * np.arange(frames) / frames
        self._shift += self._drift
        recent = np.concatenate([self._played, played], axis=1)
        self._played = recent[:, frames:]
        turns = np.exp(-1j * _RADIANS * shifts).astype(np.complex64)
        lagged: Spectra = sliding_window_view(recent, tuning.taps, axis=1) * turns[..., None]
        return lagged

    def _follow_drift(self, heard: Spectra, expected: Spectra, weights: Powers) -> None:
        """Two sound cards never run at quite one rate. That shows as a phase error which grows with frequency."""
        evidence = float((weights * _RADIANS**2 * power_of(expected)).sum()) + tuning.drift_doubt
        lag = -float((weights * _RADIANS * (heard * expected.conj()).imag).sum()) / evidence
        self._shift += tuning.shift_gain * lag
        self._drift += tuning.drift_gain * lag

    def _fit(self, lagged: Spectra, heard: Spectra, weights: Powers) -> None:
        weighted = (lagged.conj() * weights[..., None]).transpose(0, 2, 1)
        self._covariance = tuning.memory * self._covariance + weighted @ lagged
        self._correlation = tuning.memory * self._correlation + weighted @ heard[..., None]
        # Each tap is held to the strength that its lag has at the other frequencies. So the delay is found at once.
        strengths = self._profile / self._profile.sum() * (self._heard_energy + _TINY) / self._played_energy
        ridge = tuning.ridge / strengths
        system, diagonal = self._covariance.copy(), np.arange(tuning.taps)
        system[:, diagonal, diagonal] = system[:, diagonal, diagonal] * (1 + tuning.loading) + ridge
        self._filters = np.linalg.solve(system, self._correlation)
        profile = np.median(power_of(self._filters[tuning.speech_bins, :, 0]), axis=0)
        self._profile = profile / (profile.max() + _TINY) + tuning.profile_floor


def power_of(spectra: Spectra) -> Powers:
    return spectra.real**2 + spectra.imag**2


def smoothed(powers: Powers) -> Powers:
    """The mean over neighbouring frequencies."""
    padded = np.pad(powers, ((tuning.smoothing_bins // 2,) * 2, (0, 0)), "edge")
    means: Powers = sliding_window_view(padded, tuning.smoothing_bins, axis=0).mean(axis=-1)
    return means
