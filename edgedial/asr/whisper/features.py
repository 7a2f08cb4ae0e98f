"""Computes Whisper's input, for a window fitted to the utterance.

Whisper was trained on 30 s, padded with silence, and loops or drops words when that padding is cut off.
But neighbouring frames of padding are nearly alike. So a few of them stand in for the rest, and attention
counts each as often as the frames that it replaces.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edgedial.audio import RATE, Samples

FFT, HOP, BANDS = 400, 160, 80
FILTER_GROUPS = 4
POSITIONS = 1500  # of the encoder, one for two hops
NEAR_PADDING = 12  # frames right after the sound, all kept
FAR_PADDING = 56  # frames that stand in for the rest
LAST_PADDING = 4  # the window's last frames draw much attention, so they are kept too
MAX_SAMPLES = (POSITIONS - NEAR_PADDING - FAR_PADDING - LAST_PADDING) * 2 * HOP


def encoder_inputs(samples: Samples) -> dict[str, NDArray[Any]]:
    """The encoder's inputs: the utterance's spectrogram, and the frames to encode with their places and weights."""
    kept = -(-len(samples) // (2 * HOP)) + NEAR_PADDING
    far_end = POSITIONS - LAST_PADDING
    far_edges = np.unique(np.rint(kept + (far_end - kept) * np.linspace(0, 1, FAR_PADDING + 1) ** 2).astype(int))
    far_positions = (far_edges[:-1] + far_edges[1:]) // 2
    return {
        "mel": log_mel(samples, 2 * (kept + LAST_PADDING))[None],
        "frames": np.r_[:kept, np.full_like(far_positions, kept), kept : kept + LAST_PADDING],
        "positions": np.r_[:kept, far_positions, far_end:POSITIONS],
        "frame_weights": np.r_[np.zeros(kept), np.log(np.diff(far_edges)), np.zeros(LAST_PADDING)].astype(np.float32),
    }


def log_mel(samples: Samples, hops: int) -> NDArray[np.float32]:
    """Whisper's log-mel spectrogram of `samples`, padded with silence to a length of `hops`."""
    padded = np.pad(np.pad(samples, (0, hops * HOP - len(samples))), FFT // 2, "reflect")
    frames = np.lib.stride_tricks.sliding_window_view(padded, FFT)[: hops * HOP : HOP]
    spectrum = np.fft.rfft(frames * np.hanning(FFT + 1)[:-1].astype(np.float32))
    power = spectrum.real**2 + spectrum.imag**2
    # einsum, because a BLAS call would leave its own threads spinning beside onnxruntime's.
    bands = [np.einsum("bf,tf->bt", filters, power[:, bins]) for bins, filters in _filter_groups()]
    level = np.log10(np.maximum(np.concatenate(bands), 1e-10))
    scaled: NDArray[np.float32] = ((np.maximum(level, level.max() - 8) + 4) / 4).astype(np.float32)
    return scaled


@cache
def _filter_groups() -> list[tuple[slice, NDArray[np.float32]]]:
    """The mel filters in groups of neighbours, each cut to the few frequency bins where it isn't zero."""
    groups = []
    for filters in np.split(_mel_filters(), FILTER_GROUPS):
        used = np.flatnonzero(filters.any(axis=0))
        bins = slice(used[0], used[-1] + 1)
        groups.append((bins, filters[:, bins].copy()))
    return groups


def _mel_filters() -> NDArray[np.float32]:
    """The mel filter bank: triangles of equal area on Slaney's scale.

    That scale is linear up to 1 kHz (15 mel) and logarithmic above.
    """
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / log_step, BANDS + 2)
    corners = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(log_step * (mels - 15)))
    bins = np.fft.rfftfreq(FFT, 1 / RATE)
    bands = np.lib.stride_tricks.sliding_window_view(corners, 3)
    return np.array([np.interp(bins, band, [0, 2 / (band[2] - band[0]), 0]) for band in bands], np.float32)
