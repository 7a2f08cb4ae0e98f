"""Takes a room's late reflections out of an utterance, by weighted prediction error (Nakatani et al. 2010).

At each frequency, reverberation is what can be predicted from earlier frames, and speech is what can't. The filter
that predicts it is fitted to the utterance itself, by least squares in which quiet moments count as much as loud ones.
The fit is by conjugate gradients and FFTs, which need neither BLAS, whose threads would spin beside onnxruntime's,
nor a matrix for each frequency.
"""

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.tuning import tuning
from edgedial.audio import Samples

FFT, HOP = 1024, 256
WINDOW = np.hanning(FFT + 1)[:-1].astype(np.float32)
PROBE_DECIMATION = 4
PROBED_BINS = slice(16, 120, 8)  # 250 Hz to 2 kHz
BINS_AT_ONCE = 64  # so that a long utterance takes little memory
Spectrogram = NDArray[np.complex64]  # by frequency, then by frame


def reverberation(samples: Samples) -> float:
    """The share of the sound that its past predicts, beyond what any filter of that length would by chance.

    For speed, it looks at a few low frequencies only.
    """
    whole = len(samples) // PROBE_DECIMATION * PROBE_DECIMATION
    coarse = np.sum([samples[start:whole:PROBE_DECIMATION] for start in range(PROBE_DECIMATION)], axis=0)
    heard = _spectrogram(coarse, PROBE_DECIMATION)
    probed, weights = heard[PROBED_BINS], _weights(heard)[PROBED_BINS]
    rest = _unpredicted(probed, probed, weights, tuning.probing_steps)
    kept = np.mean(_dot(rest, weights * rest) / _dot(probed, weights * probed))
    by_chance = tuning.predicting_frames / (tuning.predicting_frames + heard.shape[1])
    return float(1 - kept - by_chance)


def dereverberated(samples: Samples) -> Samples:
    """`samples` less the room's late reflections."""
    heard = _spectrogram(samples)
    speech = heard.copy()
    for steps in tuning.prediction_steps:
        weights = _weights(speech)
        for start in range(0, len(heard), BINS_AT_ONCE):
            bins = slice(start, start + BINS_AT_ONCE)
            speech[bins] = _unpredicted(speech[bins], heard[bins], weights[bins], steps)
    return _samples(speech)[: len(samples)]


def _weights(speech: Spectrogram) -> NDArray[np.float32]:
    """The inverse of the speech's power, for which a mean over nearby frequencies is a far steadier guess."""
    reach = tuning.smoothing_bins
    padded = np.pad(speech.real**2 + speech.imag**2, ((reach, reach), (0, 0)), "edge")
    power = np.lib.stride_tricks.sliding_window_view(padded, len(speech), axis=0).sum(axis=0).T
    weights: NDArray[np.float32] = 1 / (power + tuning.power_floor * power.mean(axis=1, keepdims=True) + 1e-12)
    return weights


def _unpredicted(rest: Spectrogram, heard: Spectrogram, weights: NDArray[np.float32], steps: int) -> Spectrogram:
    """`rest`, less what earlier frames of `heard` predict of it after some steps of conjugate gradients."""
    frames, reach = heard.shape[1], tuning.early_frames + tuning.predicting_frames
    size = -(-(frames + reach) // 32) * 32
    past = np.fft.fft(heard, size).astype(np.complex64)
    direction, last_slope = np.zeros((len(heard), reach), np.complex64), np.ones((len(heard), 1), np.float32)
    for _ in range(steps):
        gradient = np.fft.ifft(np.fft.fft(weights * rest, size) * past.conj())[:, :reach].astype(np.complex64)
        gradient[:, : tuning.early_frames] = 0
        slope = _dot(gradient, gradient)
        direction, last_slope = gradient + slope / last_slope * direction, slope
        predicted = np.fft.ifft(np.fft.fft(direction, size) * past)[:, :frames].astype(np.complex64)
        rest = rest - slope / _dot(predicted, weights * predicted) * predicted
    return rest


def _dot(first: Spectrogram, second: Spectrogram) -> NDArray[np.float32]:
    """The real part of each row's inner product, as a column that is safe to divide by."""
    products: NDArray[np.float32] = np.einsum("ft,ft->f", first.view(np.float32), second.view(np.float32))
    return products[:, None] + np.float32(1e-20)


def _spectrogram(samples: Samples, decimation: int = 1) -> Spectrogram:
    """The short-time spectra of `samples`, whose rate is ours over `decimation`."""
    size = FFT // decimation
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, size), size)[:: HOP // decimation]
    return np.ascontiguousarray(np.fft.rfft(frames * WINDOW[::decimation]).T, np.complex64)


def _samples(spectrogram: Spectrogram) -> Samples:
    """The inverse of `_spectrogram`, with some silence after it."""
    overlap = FFT // HOP
    parts = (np.fft.irfft(spectrogram.T) * WINDOW).reshape(-1, overlap, HOP)
    hops = np.zeros((len(parts) + overlap - 1, HOP), np.float32)
    for index in range(overlap):
        hops[index : index + len(parts)] += parts[:, index]
    return hops.ravel()[FFT:] / np.float32(np.square(WINDOW).sum() / HOP)
