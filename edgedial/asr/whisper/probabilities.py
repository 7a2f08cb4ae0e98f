"""Turns the scores of one model's readings into probabilities."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.whisper.search import Hypothesis
from edgedial.models.descriptions import Calibration


def probabilities(hypotheses: Sequence[Hypothesis], seconds: float, calibration: Calibration) -> NDArray[np.float64]:
    """The chance of each hypothesis for `seconds` of sound. What they lack of 1 is the chance of "none of these"."""
    scores = np.array(
        [
            calibration.sharpness * hypothesis.score + calibration.word_reward * len(hypothesis.words)
            for hypothesis in hypotheses
        ]
    )
    unheard_score = calibration.unheard_score + calibration.unheard_score_per_second * seconds
    shares = _shares(scores, unheard_score)
    # A detour makes free wording unlikely beforehand, but says nothing of which free wording it was.
    if (is_open := np.array([hypothesis.strayed for hypothesis in hypotheses], bool)).any():
        refund = calibration.sharpness * min(
            hypothesis.acoustic - hypothesis.score for hypothesis in compress(hypotheses, is_open)
        )
        shares[is_open] = (1 - shares[~is_open].sum()) * _shares(scores[is_open] + refund, unheard_score)
    return shares


def _shares(scores: NDArray[np.float64], unheard_score: float) -> NDArray[np.float64]:
    """The softmax of `scores`, in which `unheard_score` competes too."""
    shares: NDArray[np.float64] = np.exp(scores - np.logaddexp.reduce([*scores, unheard_score]))
    return shares
