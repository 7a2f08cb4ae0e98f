"""Sound from files."""

import re
from pathlib import Path

import numpy as np
import soundfile
import soxr

from edgedial.audio import RATE, Samples
from edgedial.errors import InputError

MAX_MINUTES = 30
MIN_RATE = 4000
_STREAMED = 0x7FFF0000  # a recorder that writes to a pipe states a size at least this large


def read_audio(path: str | Path) -> Samples:
    """A WAV, FLAC or Ogg file of any rate, depth and channel count."""
    try:
        with Path(path).open("rb") as raw, soundfile.SoundFile(raw.fileno(), closefd=False) as file:
            if _is_cut_off(file.extra_info):
                raise InputError(f"{path}: the file is cut off before its end. Record or copy it again.")
            if file.frames > MAX_MINUTES * 60 * file.samplerate or file.samplerate < MIN_RATE:
                raise InputError(f"{path}: audio may last {MAX_MINUTES} minutes at most, at {MIN_RATE} Hz or more.")
            blocks = [block.mean(axis=1) for block in file.blocks(1 << 16, dtype="float32", always_2d=True)]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: empty, damaged or not audio ({error.error_string}) Use WAV, FLAC or Ogg.") from error
    if not blocks or not np.isfinite(samples := np.concatenate(blocks)).all():
        raise InputError(f"{path}: the file holds no valid sound. Record it again.")
    resampled: Samples = soxr.resample(samples, file.samplerate, RATE) if file.samplerate != RATE else samples
    return resampled


def _is_cut_off(log: str) -> bool:
    """libsndfile reads what there is and only logs the loss, but half a command can be a wrong one."""
    sizes = re.search(r"(?m)^\s*(?:data|SSND) : (\d+) \(should be (\d+)\)", log)
    return bool(sizes and int(sizes[2]) < int(sizes[1]) < _STREAMED) or "end-of-stream" in log.lower()
