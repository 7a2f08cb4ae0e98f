"""Reads audio files."""

import re
from pathlib import Path

import numpy as np
import soundfile
import soxr

from edgedial.audio import RATE, Samples
from edgedial.errors import InputError

MAX_MINUTES = 30
MIN_RATE = 4000
_STREAMED_SIZE = 0x7FFF0000  # a recorder that writes to a pipe states a size at least this large


def read_audio(path: str | Path) -> Samples:
    """Read a WAV, FLAC or Ogg file of any rate, depth and channel count, as mono samples at `RATE`."""
    try:
        with Path(path).open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as file:
            if _is_cut_off(file.extra_info):
                raise InputError(f"{path}: the file is cut off before its end. Record or copy it again.")
            if file.frames > MAX_MINUTES * 60 * file.samplerate or file.samplerate < MIN_RATE:
                raise InputError(f"{path}: audio may last {MAX_MINUTES} minutes at most, at {MIN_RATE} Hz or more.")
            # Block by block, so that a high rate takes no more memory than ours.
            resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
            original_blocks = file.blocks(1 << 16, dtype="float32", always_2d=True)
            blocks = [resampler.resample_chunk(block.mean(axis=1)) for block in original_blocks]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: empty, damaged or not audio ({error.error_string}) Use WAV, FLAC or Ogg.") from error
    samples: Samples = np.concatenate([*blocks, resampler.resample_chunk(np.empty(0, np.float32), last=True)])
    if not blocks or not np.isfinite(samples).all():
        raise InputError(f"{path}: the file holds no valid sound. Record it again.")
    return samples


def _is_cut_off(log: str) -> bool:
    """Whether libsndfile's log shows that the file ends early.

    libsndfile reads what there is and only logs the loss, but half a command can be a wrong one.
    """
    sizes = re.search(r"(?m)^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", log)
    return bool(sizes and int(sizes[2]) < int(sizes[1]) < _STREAMED_SIZE) or "end-of-stream" in log.lower()
