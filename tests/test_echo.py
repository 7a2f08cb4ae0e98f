"""The echo canceller, and a robot that is spoken over."""

import numpy as np
import pytest
import soxr
from helpers import clip, outcome, silence, trimmed
from hypothesis import given, settings
from hypothesis import strategies as st
from simulated import World

from edgedial import Plan
from edgedial.audio import RATE
from edgedial.audio.echo import EchoCanceller
from edgedial.audio.loudspeaker import Playback
from edgedial.protocol.calls import Transcripts

LINE = np.r_[trimmed(clip("follow-sarah")), silence(0.5)]


def echo_of(played, ppm=0):
    """Through a made-up room, late, and by another sound card's clock."""
    ring = np.random.default_rng(0).normal(size=4000) * np.exp(-np.arange(4000) / 700) / 20
    echo = np.convolve(played, np.r_[np.zeros(3000), 1, ring])
    return (soxr.resample(echo, RATE, RATE * (1 + ppm / 1e6))[: len(played)] / 4).astype(np.float32)


def cleaned(heard, played, size=1600):
    canceller = EchoCanceller()
    chunks = [
        part for at in range(0, len(heard), size) for part in canceller.feed(heard[at:][:size], played[at:][:size])
    ]
    chunks += canceller.flush()
    others = np.concatenate([np.full(len(part.samples), part.has_other) for part in chunks])
    return np.concatenate([part.samples for part in chunks]), others


def decibels(sound, reference):
    return 10 * np.log10(np.sum(sound**2) / np.sum(reference**2))


@pytest.mark.parametrize("ppm", [0, 100, -100])
def test_the_echo_of_a_first_line_goes_and_a_word_over_it_stays(ppm):
    echo, word, start = echo_of(LINE, ppm), trimmed(clip("stop")), 2 * RATE
    rest, others = cleaned(echo, LINE)
    assert decibels(rest, echo) < -25 and others.mean() < 0.1
    word, heard = word * echo.std() / word.std() / 2, echo.copy()
    heard[start:][: len(word)] += word
    rest, others = cleaned(heard, LINE)
    assert decibels(rest[start:][: len(word)] - word, word) < -8 and others[start:][: len(word)].mean() > 0.3


@settings(max_examples=15)
@given(st.integers(1, 20_000), st.integers(100, 30_000))
def test_with_nothing_played_the_sound_comes_through_whole(length, size):
    heard = np.random.default_rng(length).normal(0, 0.1, length).astype(np.float32)
    assert cleaned(heard, np.zeros_like(heard), size)[0] == pytest.approx(heard, abs=1e-5)


def test_the_sound_card_and_the_canceller_agree_on_a_pause():
    playback = Playback()
    playback.begin(np.ones(400, np.float32), 100 / RATE, 0)
    assert playback.played(-50, 200).tolist() == [0] * 50 + [1] * 150
    playback.is_paused = True
    assert [playback.is_silent(buffer) for buffer in range(3)] == [False, False, True]
    playback.is_paused = False
    assert playback.played(0, 600).tolist() == [1] * 200 + [0] * 100 + [1] * 200 + [0] * 100


class KnownWorld(World):
    """The robot knows what it plays. This loudspeaker can be cut short, but plays on through a pause."""

    def __init__(self, monkeypatch, *args, **options):
        self.playback = Playback()
        monkeypatch.setattr("edgedial.runtime.speech.Speech.give_way", lambda *_: None)
        super().__init__(monkeypatch, *args, echo=lambda text: echo_of(LINE), **options)

    def start(self, text):
        super().start(text)
        self.playback = Playback()
        self.playback.begin(LINE, 0.02, self.now)


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        (None, ""),
        ("stop", "STOP Stopping."),
        ("no", "Okay. What can I do for you?"),
        ("yes", "Should I go to the kitchen?"),
        ("no-the-bedroom", "Should I go to the bedroom?"),
    ],
)
def test_someone_speaks_over_a_read_back(monkeypatch, domains, ears, word, answer):
    world = KnownWorld(monkeypatch, domains["home"], ears, confirm="always")
    world.run(1)
    world.robot.submit_control(Transcripts(alternatives=[("go to the kitchen", 1)]))
    world.run(1.5)
    if word:
        world.play(trimmed(clip(word)) / 6)
    world.run(5)
    assert outcome(world.told()) == f"Should I go to the kitchen? {answer}".strip()
    assert not any(isinstance(event, Plan) for event in world.told())
