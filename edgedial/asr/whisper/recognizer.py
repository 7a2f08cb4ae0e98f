"""Whisper as a recognizer: the smallest model first, and a larger one when that is unsure."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edgedial.asr import Transcript
from edgedial.asr.whisper.features import encoder_inputs
from edgedial.asr.whisper.model import Model, Tokens, TokenTree
from edgedial.asr.whisper.prompt import prompt_for
from edgedial.asr.whisper.search import Hypothesis, search
from edgedial.asr.whisper.spelling import Speller, Tokenization
from edgedial.audio import RATE, Samples
from edgedial.domain.guide import Guide, GuideState

PEAK = 0.9
MIN_TOKENS, TOKENS_PER_SECOND = 6, 7
SURE = 0.9
SMALLER_SHARE = 0.25  # the say that a model keeps when a larger one takes over
UNLIKELY, MAX_ALTERNATIVES = 1e-3, 10
# From scores to probabilities, fitted as docs/benchmarks.md describes.
SHARPNESS = 1.2
WORD_REWARD = 0.15
UNHEARD, UNHEARD_PER_SECOND = -4.6, -0.7  # the score of "none of these", which wins when all fit the sound badly

Readings = dict[tuple[str, ...], Transcript]


class WhisperRecognizer:
    def __init__(self, folders: Sequence[Path], threads: int) -> None:
        self._models = [Model(folder, threads) for folder in folders]
        self._tokenization = Tokenization(folders[0] / "tokenizer.json")  # the English models share theirs
        self._prepared = lru_cache(4)(self._prepare)

    def begin(self, guide: GuideState) -> "_Recognition":
        return _Recognition(self, guide)

    def transcribe(self, samples: Samples, guide: GuideState) -> list[Transcript]:
        sound = encoder_inputs(samples * np.float32(PEAK / max(float(np.abs(samples).max()), 1e-6)))
        speller, prompt = self._prepared(guide.guide)
        seconds = len(samples) / RATE
        max_tokens = MIN_TOKENS + int(TOKENS_PER_SECOND * seconds)
        readings: Readings = {}
        for model in self._models:
            found = search(TokenTree(model, sound, prompt), speller, speller.cursor(guide, ()), max_tokens)
            weighed = self._weighed(found, seconds)
            readings = weighed if model is self._models[0] else _pooled(readings, weighed)
            # Free wording may be the smaller model's mistake, however sure it is.
            if found and found[0].words and not found[0].strayed and readings[found[0].words].probability >= SURE:
                break
        likely = (each for each in readings.values() if each.probability > UNLIKELY)
        return sorted(likely, key=lambda each: -each.probability)[:MAX_ALTERNATIVES]

    def _prepare(self, guide: Guide) -> tuple[Speller, Tokens]:
        return Speller(self._tokenization, guide), prompt_for(guide.sampler, self._tokenization)

    def _weighed(self, found: list[Hypothesis], seconds: float) -> Readings:
        scores = np.array([SHARPNESS * each.score + WORD_REWARD * len(each.words) for each in found])
        unheard = UNHEARD + UNHEARD_PER_SECOND * seconds
        shares = _shares(scores, unheard)
        # A detour makes free wording unlikely beforehand, but says nothing of which free wording it was.
        if (is_open := np.array([each.strayed for each in found], bool)).any():
            refund = SHARPNESS * min(each.acoustic - each.score for each in compress(found, is_open))
            shares[is_open] = (1 - shares[~is_open].sum()) * _shares(scores[is_open] + refund, unheard)
        return {
            each.words: Transcript(self._tokenization.text(each.tokens).strip(), float(share))
            for each, share in zip(found, shares, strict=True)
            if each.words
        }


def _shares(scores: NDArray[np.float64], unheard: float) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = np.exp(scores - np.logaddexp.reduce([*scores, unheard]))
    return shares


def _pooled(smaller: Readings, larger: Readings) -> Readings:
    shares = (SMALLER_SHARE, smaller), (1 - SMALLER_SHARE, larger)
    return {
        words: Transcript(each.text, sum(share * some[words].probability for share, some in shares if words in some))
        for words, each in (smaller | larger).items()
    }


class _Recognition:
    def __init__(self, recognizer: WhisperRecognizer, guide: GuideState) -> None:
        self._recognizer, self._guide = recognizer, guide
        self._parts: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._parts.append(samples)

    def transcripts(self) -> list[Transcript]:
        return self._recognizer.transcribe(np.concatenate(self._parts), self._guide)
