"""Recognizes speech with Whisper: the smallest model first, and a larger one when that is unsure.

The first look takes the sound as it is. If a room rings in it, the models then start over without the reverberation.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np

from edgedial.asr import Expectation
from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.dereverberation import dereverberated, reverberation
from edgedial.asr.whisper.drafts import Drafter, habits_of
from edgedial.asr.whisper.features import encoder_inputs
from edgedial.asr.whisper.model import Model, Tokens, TokenTree
from edgedial.asr.whisper.probabilities import probabilities
from edgedial.asr.whisper.prompt import hint_tokens, prompt_for, sample_sentences
from edgedial.asr.whisper.search import Hypothesis, search
from edgedial.asr.whisper.spelling import Speller
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.audio import RATE, Samples
from edgedial.domain.guide import Guide
from edgedial.models.descriptions import Calibration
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
        samples = _at_full_level(samples)
        as_heard = self._cascade(samples, expectation, likely)
        transcripts, is_sure = next(as_heard)
        yield transcripts
        if reverberation(samples) >= (tuning.misleading_reverberation if is_sure else tuning.min_reverberation):
            later = self._cascade(dereverberated(samples), expectation, likely)
        else:
            later = as_heard
        yield from (transcripts for transcripts, _ in later)

    def searches(
        self, samples: Samples, expectation: Expectation, likely: list[int]
    ) -> Iterator[tuple[Model, list[Hypothesis]]]:
        """Yield each model in turn, with its hypotheses. `likely` is as for `attempts`."""
        sound = encoder_inputs(_at_full_level(samples))
        speller, prompt, habits = self._prepared(expectation.guide.guide)
        prompt += hint_tokens(expectation.hints, self._tokenization)
        for model in self._models:
            start = speller.cursor(expectation.guide, ())
            drafter = Drafter(speller, habits, tuple(likely))
            hypotheses = search(TokenTree(model, sound, prompt), drafter, start, len(samples) / RATE)
            likely[:] = hypotheses[0].tokens[:-1] if hypotheses and hypotheses[0].words else ()
            yield model, hypotheses

    def _cascade(
        self, samples: Samples, expectation: Expectation, likely: list[int]
    ) -> Iterator[tuple[list[Transcript], bool]]:
        """Yield the pooled transcripts after each model, and whether they are sure, until they are."""
        readings: Readings = {}
        for model, hypotheses in self.searches(samples, expectation, likely):
            own_readings = self._readings_of(hypotheses, len(samples) / RATE, model.calibration)
            readings = _pooled(readings, own_readings, model.calibration.smaller_model_share)
            kept = (
                transcript
                for transcript in readings.values()
                if transcript.probability > tuning.min_transcript_probability
            )
            is_sure = model is self._models[-1] or _is_sure(hypotheses, readings, expectation.meaning)
            yield sorted(kept, key=lambda transcript: -transcript.probability)[: tuning.max_transcripts], is_sure
            if is_sure:
                return

    def _prepare(self, guide: Guide) -> tuple[Speller, Tokens, dict[int, int]]:
        """What the search needs for one guide: its speller, its prompt and its usual pairs of tokens."""
        samples = sample_sentences(guide.sampler, self._tokenization)
        prompt = prompt_for(samples, guide.sampler, self._tokenization)
        return Speller(self._tokenization, guide), prompt, habits_of(samples)

    def _readings_of(self, hypotheses: list[Hypothesis], seconds: float, calibration: Calibration) -> Readings:
        """The texts of the hypotheses that have words, with their probabilities."""
        shares = probabilities(hypotheses, seconds, calibration)
        return {
            hypothesis.words: Transcript(self._tokenization.text(hypothesis.tokens).strip(), float(share))
            for hypothesis, share in zip(hypotheses, shares, strict=True)
            if hypothesis.words
        }


def _at_full_level(samples: Samples) -> Samples:
    """`samples`, scaled to the peak that Whisper is given."""
    return samples * np.float32(tuning.peak / max(float(np.abs(samples).max()), 1e-6))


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


def _pooled(smaller: Readings, larger: Readings, smaller_share: float) -> Readings:
    """The weighted mean of two models' readings."""
    shares = (smaller_share, smaller), (1 - smaller_share, larger)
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
        """The readings of the sound so far, best first. With `rough`, only the first look is taken."""
        if self._attempts is None:
            self._attempts = self._recognizer.attempts(np.concatenate(self._parts), self._expectation, self._likely)
            self._latest = next(self._attempts)
        if not rough:
            self._latest = [self._latest, *self._attempts][-1]
        return self._latest
