"""Recognizes speech with Whisper: the smallest model first, and a larger one when that is unsure."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from edgedial.asr import Expectation
from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.drafts import Drafter, habits_of
from edgedial.asr.whisper.features import encoder_inputs
from edgedial.asr.whisper.model import Model, Tokens, TokenTree
from edgedial.asr.whisper.prompt import hint_tokens, prompt_for, sample_sentences
from edgedial.asr.whisper.search import Hypothesis, search
from edgedial.asr.whisper.spelling import Speller
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.audio import RATE, Samples
from edgedial.domain.guide import Guide
from edgedial.protocol.events import Transcript

Readings = dict[tuple[str, ...], Transcript]  # by their plain words


class WhisperRecognizer:
    """A recognizer that uses one or more sizes of Whisper. `models` are given smallest first."""

    def __init__(self, tokenization: Tokenization, models: Iterable[Model]) -> None:
        self._tokenization, self._models = tokenization, list(models)
        self._prepared = lru_cache(8)(self._prepare)

    def begin(self, expectation: Expectation) -> "_Recognition":
        """Start to recognize one utterance."""
        self._prepared(expectation.guide.guide)  # while the user is still speaking
        return _Recognition(self, expectation)

    def attempts(self, samples: Samples, expectation: Expectation, likely: list[int]) -> Iterator[list[Transcript]]:
        """Yield the transcripts after each model in turn, until one is sure.

        `likely` holds the tokens of the latest reading of this utterance, and is updated in place.
        """
        sound = encoder_inputs(samples * np.float32(tuning.peak / max(float(np.abs(samples).max()), 1e-6)))
        speller, prompt, habits = self._prepared(expectation.guide.guide)
        prompt += hint_tokens(expectation.hints, self._tokenization)
        seconds = len(samples) / RATE
        readings: Readings = {}
        for model in self._models:
            start = speller.cursor(expectation.guide, ())
            drafter = Drafter(speller, habits, tuple(likely))
            hypotheses = search(TokenTree(model, sound, prompt), drafter, start, seconds)
            likely[:] = hypotheses[0].tokens[:-1] if hypotheses and hypotheses[0].words else ()
            own_readings = self._readings_of(hypotheses, seconds)
            readings = own_readings if model is self._models[0] else _pooled(readings, own_readings)
            kept = (
                transcript
                for transcript in readings.values()
                if transcript.probability > tuning.min_transcript_probability
            )
            yield sorted(kept, key=lambda transcript: -transcript.probability)[: tuning.max_transcripts]
            if model is self._models[-1] or _is_sure(hypotheses, readings, expectation.meaning):
                return

    def _prepare(self, guide: Guide) -> tuple[Speller, Tokens, dict[int, int]]:
        """What the search needs for one guide: its speller, its prompt and its usual pairs of tokens."""
        samples = sample_sentences(guide.sampler, self._tokenization)
        prompt = prompt_for(samples, guide.sampler, self._tokenization)
        return Speller(self._tokenization, guide), prompt, habits_of(samples)

    def _readings_of(self, hypotheses: list[Hypothesis], seconds: float) -> Readings:
        """Turn the hypotheses' scores into probabilities, leaving a share for "none of these"."""
        scores = np.array(
            [
                tuning.sharpness * hypothesis.score + tuning.word_reward * len(hypothesis.words)
                for hypothesis in hypotheses
            ]
        )
        unheard_score = tuning.unheard_score + tuning.unheard_score_per_second * seconds
        shares = _shares(scores, unheard_score)
        # A detour makes free wording unlikely beforehand, but says nothing of which free wording it was.
        if (is_open := np.array([hypothesis.strayed for hypothesis in hypotheses], bool)).any():
            refund = tuning.sharpness * min(
                hypothesis.acoustic - hypothesis.score for hypothesis in compress(hypotheses, is_open)
            )
            shares[is_open] = (1 - shares[~is_open].sum()) * _shares(scores[is_open] + refund, unheard_score)
        return {
            hypothesis.words: Transcript(self._tokenization.text(hypothesis.tokens).strip(), float(share))
            for hypothesis, share in zip(hypotheses, shares, strict=True)
            if hypothesis.words
        }


def _is_sure(hypotheses: list[Hypothesis], readings: Readings, meaning: Callable[[str], object]) -> bool:
    """Whether the best reading follows the templates, and its meaning is so likely that no larger model is needed.

    Free wording may be the smaller model's mistake, however sure it is. "Give me" for "get me" does no harm.
    """
    if not hypotheses or not hypotheses[0].words or hypotheses[0].strayed:
        return False
    best, *others = (
        readings[hypothesis.words] for hypothesis in hypotheses if hypothesis.words and not hypothesis.strayed
    )
    same_meaning = (
        other
        for other in others
        if other.probability > tuning.min_transcript_probability and meaning(other.text) == meaning(best.text)
    )
    return (
        best.probability >= tuning.sure_probability
        or best.probability + sum(other.probability for other in same_meaning) >= tuning.sure_probability
    )


def _shares(scores: NDArray[np.float64], unheard_score: float) -> NDArray[np.float64]:
    """The softmax of `scores`, in which `unheard_score` competes too."""
    shares: NDArray[np.float64] = np.exp(scores - np.logaddexp.reduce([*scores, unheard_score]))
    return shares


def _pooled(smaller: Readings, larger: Readings) -> Readings:
    """The weighted mean of two models' readings."""
    shares = (tuning.smaller_model_share, smaller), (1 - tuning.smaller_model_share, larger)
    return {
        words: Transcript(
            transcript.text, sum(share * readings[words].probability for share, readings in shares if words in readings)
        )
        for words, transcript in (smaller | larger).items()
    }


class _Recognition:
    """One utterance. Its sound is collected, and decoded only when transcripts are asked for."""

    def __init__(self, recognizer: WhisperRecognizer, expectation: Expectation) -> None:
        self._recognizer, self._expectation = recognizer, expectation
        self._parts: list[Samples] = []
        self._likely: list[int] = []
        self._attempts: Iterator[list[Transcript]] | None = None

    def feed(self, samples: Samples) -> None:
        self._parts.append(samples)
        self._attempts = None

    def transcripts(self, rough: bool = False) -> list[Transcript]:
        """The readings of the sound so far, best first. With `rough`, no larger model is run."""
        if self._attempts is None:
            self._attempts = self._recognizer.attempts(np.concatenate(self._parts), self._expectation, self._likely)
            self._latest = next(self._attempts)
        if not rough:
            self._latest = [self._latest, *self._attempts][-1]
        return self._latest
