"""Recognition in rooms that ring, and of sentences that the templates don't hold. All speech here is synthetic."""

from importlib.util import find_spec

import numpy as np
import pytest
from helpers import clip, needs, shown, trimmed

from edgedial import Session
from edgedial.asr.tuning import tuning
from edgedial.asr.whisper import recognizer
from edgedial.asr.whisper.dereverberation import dereverberated, reverberation
from edgedial.asr.whisper.features import HOP, log_mel
from edgedial.asr.whisper.search import _skips
from edgedial.audio import RATE
from edgedial.language.text import plain_words
from export.voices import spoken
from export.whisper.rooms import in_room, reflections, room, with_background

LATTE = "orderDrink(coffeeDrink=latte, milkAmount=a bit of soy milk, roast=dark roast, size=large)"


def in_bare_room(samples, seed=0, decay_seconds=1.6):
    random = np.random.default_rng(seed)
    heard = in_room(samples, room(reflections(decay_seconds, random), -10, 0, random))[: len(samples) + RATE // 2]
    return heard / np.abs(heard).max() / 2


def in_hiss(samples, decibels):
    random = np.random.default_rng(0)
    return with_background(samples, random.standard_normal(len(samples), np.float32), decibels, random)


def recognition(ears, domain, samples):
    started = ears.recognizer.begin(Session(domain).expectation())
    started.feed(samples)
    return started


@pytest.fixture
def cleanings(monkeypatch):
    """The sounds that the recognizer has dereverberated."""
    sounds = []
    monkeypatch.setattr(recognizer, "dereverberated", lambda samples: sounds.append(samples) or dereverberated(samples))
    return sounds


@pytest.mark.parametrize("name", ["large-latte", "fetch-a-coke", "count-drinks"])
def test_a_bare_room_is_told_from_noise(name):
    speech = np.pad(trimmed(clip(name)), RATE // 4)
    assert reverberation(speech) < tuning.min_reverberation
    assert reverberation(in_hiss(speech, 6)) < tuning.min_reverberation
    assert reverberation(in_bare_room(speech)) > tuning.misleading_reverberation


def test_a_bare_rooms_sound_comes_closer_to_the_speech():
    speech = trimmed(clip("large-latte"))
    heard = in_bare_room(speech)[: len(speech)]

    def likeness(sound):
        own, wanted = (log_mel(samples, len(speech) // HOP + 1) for samples in (sound, speech))
        return np.mean([np.corrcoef(band, wanted_band)[0, 1] for band, wanted_band in zip(own, wanted, strict=True)])

    assert likeness(dereverberated(heard)) > likeness(heard) + 0.1


def test_dry_speech_comes_through_in_step():
    speech = clip("large-latte")
    assert np.corrcoef(speech, dereverberated(speech))[0, 1] > 0.9


@pytest.mark.parametrize(
    "samples", [np.zeros(RATE), np.ones(3), np.ones(RATE), np.sin(np.arange(5 * RATE)), np.eye(1, RATE, 5000)[0]]
)
def test_odd_sounds_stay_finite(samples):
    samples = samples.astype(np.float32)
    cleaned = dereverberated(samples)
    assert np.isfinite(reverberation(samples)) and np.isfinite(cleaned).all()
    assert (cleaned.shape, cleaned.dtype) == (samples.shape, np.float32)


def test_an_order_in_a_bare_room_is_likelier_for_it(domains, ears, monkeypatch):
    session, sounds = Session(domains["barista"]), [in_bare_room(clip("large-latte"), seed, 2) for seed in range(6)]

    def mean_chance():
        heard = (text for sound in sounds for text in recognition(ears, domains["barista"], sound).transcripts())
        return sum(text.probability for text in heard if shown(session.parse(text.text).steps) == LATTE) / len(sounds)

    chance = mean_chance()
    monkeypatch.setattr(recognizer, "reverberation", lambda samples: 0)
    assert chance > mean_chance() + 0.1


def test_only_a_full_look_at_a_ringing_room_pays_for_it(domains, ears, cleanings):
    speech = clip("large-latte")
    for sound in speech, in_hiss(speech, 0):
        recognition(ears, domains["barista"], sound).transcripts()
    ringing = recognition(ears, domains["barista"], in_bare_room(speech))
    ringing.transcripts(rough=True)
    assert not cleanings
    assert ringing.transcripts() == ringing.transcripts()
    assert len(cleanings) == 1


@pytest.mark.parametrize(
    ("shorter", "fuller", "skips"),
    [
        ("grab it", "theres a beer on the shelf grab it", True),
        ("go to the kitchen", "go to the kitchen. its dark", True),
        ("come to the kitchen", "its on the table go to the kitchen", True),
        ("go to the kitchen", "now. go to the kitchen", False),
        ("a small latte", "you are a small latte", False),
        ("a large americano", "a large a merry can oh", False),
        ("", "thank you very much", False),
    ],
)
def test_skipped_words_are_told_from_misheard_ones(shorter, fuller, skips):
    assert _skips(plain_words(shorter), plain_words(fuller), has_sentences="." in fuller) == skips


@needs(find_spec("piper"))
@pytest.mark.parametrize(
    "text",
    [
        "There's a beer on the shelf. Grab it.",
        "There is an apple in the kitchen. Take it.",
        "It's on the table. Go to the kitchen.",
        "Go to the kitchen. It is dark in there.",
        "That's my cup. Take it.",
    ],
)
def test_guidance_drops_no_sentence(domains, ears, text):
    speech = np.pad(trimmed(spoken(text, "john")), RATE // 4)
    for sound in speech, in_hiss(speech, 5), in_hiss(speech, 2), in_hiss(in_bare_room(speech, decay_seconds=0.5), 15):
        transcripts = recognition(ears, domains["home"], sound).transcripts()
        partial = (heard for heard in transcripts if len(plain_words(heard.text)) <= len(plain_words(text)) - 3)
        assert sum(heard.probability for heard in partial) < 0.15, transcripts
