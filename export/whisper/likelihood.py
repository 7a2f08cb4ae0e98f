"""Finds the constants under which what was really said is likeliest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.whisper.probabilities import probabilities
from edgedial.asr.whisper.search import Hypothesis
from edgedial.models.descriptions import Calibration

# Each constant's first step, which is then halved a few times
STEPS = {"sharpness": 0.16, "word_reward": 0.16, "unheard_score": 1.6, "unheard_score_per_second": 0.32}
HALVINGS = 4
SHARES = [step / 20 for step in range(11)]
MIN_CHANCE = 1e-3  # so that a few wrong labels don't decide the fit


class Outcome(NamedTuple):
    """One model's readings of one sound, and which of them mean what was said."""

    hypotheses: list[Hypothesis]
    is_right: NDArray[np.bool_]
    seconds: float
    means_nothing: bool  # what was said asks nothing of the robot

    def chance(self, calibration: Calibration) -> float:
        """The probability that the model gives to the truth, which is "none of these" if no reading is right."""
        shares = probabilities(self.hypotheses, self.seconds, calibration)
        is_unheard_right = self.means_nothing or not self.is_right.any()
        return float(shares[self.is_right].sum() + is_unheard_right * (1 - shares.sum()))

    def right_share(self, calibration: Calibration) -> float:
        """The probability that the model gives to right readings."""
        return float(probabilities(self.hypotheses, self.seconds, calibration)[self.is_right].sum())


def loss(outcomes: Sequence[Outcome], calibration: Calibration) -> float:
    """The mean negative log-likelihood."""
    return _surprise(np.array([outcome.chance(calibration) for outcome in outcomes]))


def fitted(outcomes: Sequence[Outcome], start: Calibration) -> Calibration:
    """The constants with the least loss, by a search along one at a time."""
    best, least = start, loss(outcomes, start)
    for halving in range(HALVINGS + 1):
        moves = [(name, sign * step / 2**halving) for name, step in STEPS.items() for sign in (1, -1)]
        is_improving = True
        while is_improving:
            is_improving = False
            for name, move in moves:
                trial = best.model_copy(update={name: round(getattr(best, name) + move, 2)})
                if (trial_loss := loss(outcomes, trial)) < least - 1e-5:
                    best, least, is_improving = trial, trial_loss, True
    return best


def fitted_share(smaller: Sequence[float], larger: Sequence[float]) -> float:
    """The smaller model's share of the pool with the least loss, from the chances that each gave to the truth."""
    return min(SHARES, key=lambda share: _surprise(share * np.array(smaller) + (1 - share) * np.array(larger)))


def _surprise(chances: NDArray[np.float64]) -> float:
    return float(-np.log(np.maximum(chances, 0) + MIN_CHANCE).mean())
