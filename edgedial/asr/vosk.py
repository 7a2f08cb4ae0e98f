"""Recognizes speech with Vosk, which decodes while the user talks: once by the domain's grammar, and once openly."""

import json
import math
from collections import defaultdict
from functools import lru_cache
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from edgedial.asr import Expectation
from edgedial.asr.tuning import tuning
from edgedial.audio import RATE, Samples
from edgedial.domain.guide import Guide, GuideState
from edgedial.errors import ModelError
from edgedial.language.text import plain_words
from edgedial.protocol.events import Transcript

UNKNOWN = "[unk]"
Readings = dict[str, float]  # each text's path score


class VoskRecognizer:
    """A recognizer that uses the Vosk model in `folder`."""

    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except ImportError as error:
            raise ModelError("Vosk is not installed. Install edgedial's `vosk` extra.") from error
        vosk.SetLogLevel(-2)
        if not (folder / "graph" / "HCLr.fst").is_file():
            raise ModelError(f"{folder}: not a Vosk model that takes a grammar. Use a small or an lgraph one.")
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower
            raise ModelError(f"{folder}: this Vosk model can't be loaded. Unpack it again.") from error
        self._new_decoder = vosk.KaldiRecognizer
        self._phrases = lru_cache(8)(self._sample_phrases)

    def begin(self, expectation: Expectation) -> "_Recognition":
        """Start to recognize one utterance, with a grammar that favours the expected words and the hints."""
        guide = expectation.guide.guide
        # A grammar becomes a model of word pairs, so repeating a word is what makes it likelier.
        favoured = [*chain(*expectation.guide.expected), *expectation.hints * 20]
        phrases = [*self._phrases(guide), *(self._in_model_words(text, guide) for text in favoured), UNKNOWN]
        grammar = json.dumps(list(filter(None, phrases)), ensure_ascii=False)
        guided, unguided = self._new_decoder(self._model, RATE, grammar), self._new_decoder(self._model, RATE)
        return _Recognition(_Stream(guided), _Stream(unguided), expectation.guide)

    def unknown_words(self, guide: Guide) -> list[str]:
        """The domain's words that the model lacks. Vosk can never hear these."""
        return sorted(
            min(forms)
            for word, forms in guide.spellings.items()
            if ":" not in word and not self._in_model_words(word, guide)
        )

    def _sample_phrases(self, guide: Guide) -> list[str]:
        """Random commands of the domain and each of its words, from which Vosk builds its grammar."""
        random = Random(0)
        sentences = [guide.sampler.command(random) for _ in range(tuning.vosk_sentences)]
        return [self._in_model_words(text, guide) for text in [*sentences, *guide.spellings]]

    def _in_model_words(self, text: str, guide: Guide) -> str:
        """Respell `text` in the model's words, leaving out those that it lacks."""
        forms = ([*map(str.lower, sorted(guide.spellings.get(word, ()))), word] for word in plain_words(text))
        known = (
            next((form for form in forms_of_word if self._model.vosk_model_find_word(form) >= 0), "")
            for forms_of_word in forms
        )
        return " ".join(filter(None, known))


class _Stream:
    """One Vosk decoder, and its best readings of all the sound so far."""

    def __init__(self, decoder: Any) -> None:
        decoder.SetMaxAlternatives(tuning.vosk_alternatives)
        self._decoder = decoder
        self._readings: Readings = {"": 0}

    def feed(self, sound: bytes) -> None:
        # Vosk ends utterances by itself, and what isn't collected then is lost.
        if self._decoder.AcceptWaveform(sound):
            self._append(self._decoder.Result())

    def readings(self) -> Readings:
        """Finish decoding what was fed, and return the best readings."""
        self._append(self._decoder.FinalResult())
        return self._readings

    def _append(self, result: str) -> None:
        """Extend the readings by the alternatives in one of Vosk's results, and keep the best."""
        joined = sorted(
            (score + alternative["confidence"], " ".join(f"{earlier} {alternative['text']}".split()))
            for earlier, score in self._readings.items()
            for alternative in json.loads(result).get("alternatives", ())
        )
        self._readings = {text: score for score, text in joined[-tuning.vosk_alternatives :]} or self._readings


class _Recognition:
    """One utterance, decoded both with the grammar and without."""

    def __init__(self, guided: _Stream, unguided: _Stream, guide: GuideState) -> None:
        self._guided, self._unguided, self._guide = guided, unguided, guide

    def feed(self, samples: Samples) -> None:
        sound = (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
        self._guided.feed(sound)
        self._unguided.feed(sound)

    def transcripts(self, rough: bool = False) -> list[Transcript]:
        """Merge the two decoders' readings, best first. A guided one counts less unless the open decoder has it too."""
        guided, unguided = self._guided.readings(), self._unguided.readings()
        guided_lead = max(guided.values()) - max(unguided.values()) + tuning.vosk_head_start
        trust = tuning.vosk_disputed_trust * (1 + math.tanh(tuning.vosk_sharpness * guided_lead / 2)) / 2
        open_letters = {"".join(plain_words(text)) for text in unguided}
        chances: dict[str, float] = defaultdict(float)
        # Word pairs allow much that the templates don't.
        charged = {text: score - self._detour_cost(text) for text, score in guided.items()}
        for text, share in _probabilities(charged).items():
            is_agreed = "".join(plain_words(text)) in open_letters
            chances[text] = 0 if UNKNOWN in text else share if is_agreed else share * trust
        rest = 1 - sum(chances.values())
        for text, share in _probabilities(unguided).items():
            chances[text] += rest * share
        found = (Transcript(text, chance) for text, chance in chances.items() if text and chance > 1e-3)
        return sorted(found, key=lambda transcript: -transcript.probability)

    def _detour_cost(self, text: str) -> float:
        """What `text` pays for leaving the templates, in the units of a path score."""
        state, total = self._guide, 0.0
        for word in plain_words(text):
            state, cost = state.after(word)
            total += cost
        return (total + state.ending) / tuning.vosk_sharpness


def _probabilities(readings: Readings) -> dict[str, float]:
    """Turn path scores into probabilities that sum to 1."""
    weights = {
        text: math.exp(tuning.vosk_sharpness * (score - max(readings.values()))) for text, score in readings.items()
    }
    return {text: weight / sum(weights.values()) for text, weight in weights.items()}
