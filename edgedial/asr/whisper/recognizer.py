"""Whisper as a recognizer: the smallest model first, and a larger one when that is unsure."""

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

Readings = dict[tuple[str, ...], Transcript]


class WhisperRecognizer:
    def __init__(self, tokenization: Tokenization, models: Iterable[Model]) -> None:
        self._tokenization, self._models = tokenization, list(models)
        self._prepared = lru_cache(8)(self._prepare)

    def begin(self, expectation: Expectation) -> "_Recognition":
        self._prepared(expectation.guide.guide)  # while the user is still speaking
        return _Recognition(self, expectation)

    def attempts(self, samples: Samples, expectation: Expectation, likely: list[int]) -> Iterator[list[Transcript]]:
        """By each model that is needed. `likely` holds the latest reading of this utterance, and is kept so."""
        sound = encoder_inputs(samples * np.float32(tuning.peak / max(float(np.abs(samples).max()), 1e-6)))
        speller, prompt, habits = self._prepared(expectation.guide.guide)
        prompt += hint_tokens(expectation.hints, self._tokenization)
        seconds = len(samples) / RATE
        readings: Readings = {}
        for model in self._models:
            start = speller.cursor(expectation.guide, ())
            found = search(TokenTree(model, sound, prompt), Drafter(speller, habits, tuple(likely)), start, seconds)
            likely[:] = found[0].tokens[:-1] if found and found[0].words else ()
            weighed = self._weighed(found, seconds)
            readings = weighed if model is self._models[0] else _pooled(readings, weighed)
            kept = (each for each in readings.values() if each.probability > tuning.min_transcript_probability)
            yield sorted(kept, key=lambda each: -each.probability)[: tuning.max_transcripts]
            if model is self._models[-1] or _is_sure(found, readings, expectation.meaning):
                return

    def _prepare(self, guide: Guide) -> tuple[Speller, Tokens, dict[int, int]]:
        samples = sample_sentences(guide.sampler, self._tokenization)
        prompt = prompt_for(samples, guide.sampler, self._tokenization)
        return Speller(self._tokenization, guide), prompt, habits_of(samples)

    def _weighed(self, found: list[Hypothesis], seconds: float) -> Readings:
        scores = np.array([tuning.sharpness * each.score + tuning.word_reward * len(each.words) for each in found])
        unheard = tuning.unheard_score + tuning.unheard_score_per_second * seconds
        shares = _shares(scores, unheard)
        # A detour makes free wording unlikely beforehand, but says nothing of which free wording it was.
        if (is_open := np.array([each.strayed for each in found], bool)).any():
            refund = tuning.sharpness * min(each.acoustic - each.score for each in compress(found, is_open))
            shares[is_open] = (1 - shares[~is_open].sum()) * _shares(scores[is_open] + refund, unheard)
        return {
            each.words: Transcript(self._tokenization.text(each.tokens).strip(), float(share))
            for each, share in zip(found, shares, strict=True)
            if each.words
        }


def _is_sure(found: list[Hypothesis], readings: Readings, meaning: Callable[[str], object]) -> bool:
    """Free wording may be the smaller model's mistake, however sure it is. "Give me" for "get me" does no harm."""
    if not found or not found[0].words or found[0].strayed:
        return False
    best, *others = (readings[each.words] for each in found if each.words and not each.strayed)
    alike = (
        each
        for each in others
        if each.probability > tuning.min_transcript_probability and meaning(each.text) == meaning(best.text)
    )
    return (
        best.probability >= tuning.sure_probability
        or best.probability + sum(each.probability for each in alike) >= tuning.sure_probability
    )


def _shares(scores: NDArray[np.float64], unheard: float) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = np.exp(scores - np.logaddexp.reduce([*scores, unheard]))
    return shares


def _pooled(smaller: Readings, larger: Readings) -> Readings:
    shares = (tuning.smaller_model_share, smaller), (1 - tuning.smaller_model_share, larger)
    return {
        words: Transcript(each.text, sum(share * some[words].probability for share, some in shares if words in some))
        for words, each in (smaller | larger).items()
    }


class _Recognition:
    def __init__(self, recognizer: WhisperRecognizer, expectation: Expectation) -> None:
        self._recognizer, self._expectation = recognizer, expectation
        self._parts: list[Samples] = []
        self._likely: list[int] = []
        self._attempts: Iterator[list[Transcript]] | None = None

    def feed(self, samples: Samples) -> None:
        self._parts.append(samples)
        self._attempts = None

    def transcripts(self, rough: bool = False) -> list[Transcript]:
        if self._attempts is None:
            self._attempts = self._recognizer.attempts(np.concatenate(self._parts), self._expectation, self._likely)
            self._latest = next(self._attempts)
        if not rough:
            self._latest = [self._latest, *self._attempts][-1]
        return self._latest
