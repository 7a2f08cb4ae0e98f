"""Finds the speech that the gate misses in a room that rings, where words smear into one another."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from edgedial.audio import Samples
from edgedial.audio.tuning import tuning


def with_ringing_speech(frames: Samples, chances: Sequence[float]) -> list[float]:
    """The speech probabilities of a recording's first frames, raised where loud sound runs unbroken into speech."""
    is_speech = np.array(chances) >= tuning.continue_probability
    if not is_speech.any():
        return list(chances)
    powers = frames[: len(chances)].var(axis=1)
    least = max(tuning.ringing_share * powers[is_speech].max(), tuning.ringing_over_floor * np.percentile(powers, 10))
    raised = list(chances)
    for is_sound, numbers in groupby(range(len(raised)), (is_speech | (powers > least)).__getitem__):
        if is_sound and is_speech[run := list(numbers)].any():
            raised[run[0] : run[-1] + 1] = (max(chances[at], tuning.continue_probability) for at in run)
    return raised
