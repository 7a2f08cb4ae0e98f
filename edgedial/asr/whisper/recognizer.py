"""Whisper as a recognizer: the smallest model first, and a larger one when that is unsure."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from edgedial.asr import Transcript
from edgedial.asr.whisper.features import encoder_inputs
from edgedial.asr.whisper.model import Model, TokenTree
from edgedial.asr.whisper.search import Hypothesis, search
from edgedial.asr.whisper.spelling import Speller, Tokenization
from edgedial.audio import RATE, Samples
from edgedial.domain.guide import GuideState

PEAK = 0.5
TOKENS_PER_SECOND = 7
SURE = 0.95
TEMPERATURE = 1.3


class WhisperRecognizer:
    def __init__(self, folders: Sequence[Path], threads: int) -> None:
        self._models = [Model(folder, threads) for folder in folders]
        self._tokenization = Tokenization(folders[0] / "tokenizer.json")  # the English models share theirs
        self._speller = lru_cache(4)(partial(Speller, self._tokenization))

    def begin(self, guide: GuideState) -> "_Recognition":
        return _Recognition(self, guide)

    def transcribe(self, samples: Samples, guide: GuideState) -> list[Transcript]:
        sound = encoder_inputs(samples * (PEAK / max(float(np.abs(samples).max()), 1e-6)))
        speller = self._speller(guide.guide)
        max_tokens = 6 + TOKENS_PER_SECOND * len(samples) // RATE
        for model in self._models:
            found = search(TokenTree(model, sound), speller, speller.cursor(guide, ()), max_tokens)
            transcripts = self._weighed(found)
            if transcripts and transcripts[0].probability >= SURE:
                break
        return transcripts

    def _weighed(self, found: list[Hypothesis]) -> list[Transcript]:
        scores = np.array([each.score for each in found]) / TEMPERATURE
        shares = np.exp(scores - np.logaddexp.reduce(scores))
        return [
            Transcript(self._tokenization.text(each.tokens).strip(), float(share))
            for each, share in zip(found, shares, strict=True)
            if each.words and share > 1e-3
        ]


class _Recognition:
    def __init__(self, recognizer: WhisperRecognizer, guide: GuideState) -> None:
        self._recognizer, self._guide = recognizer, guide
        self._parts: list[Samples] = []

    def feed(self, samples: Samples) -> None:
        self._parts.append(samples)

    def transcripts(self) -> list[Transcript]:
        return self._recognizer.transcribe(np.concatenate(self._parts), self._guide)
