"""The sounds that the probabilities are fitted to: known words, in simulated rooms, noise and other people's talk."""

import json
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from edgedial import load_domain, read_audio
from edgedial.audio import RATE, Samples
from edgedial.audio.gate import FRAME
from edgedial.audio.noise import frame_energies
from edgedial.errors import InputError
from export.chatter import load_chatter
from export.voices import TRAINING_VOICES, spoken
from export.whisper.rooms import in_room, reflections, room, with_background

NOISES = ("doing_the_dishes.flac", "exercise_bike.flac", "running_tap.flac")
REPLIES = ("Yes.", "No.", "Stop.", "Okay.", "No, thanks.", "Yes, please.")
OFF_MENU = ("cocoa", "cortado", "milkshake", "soda", "green tea", "toffee", "matcha", "orange juice", "beer", "water")
OFF_MENU_WORDINGS = ("I want a large {}.", "Give me a small {} with cream.")


class Said(NamedTuple):
    """A sound, and what was said in it: a text, or the slots of a real order."""

    samples: Samples
    truth: str | dict[str, str]
    is_order: bool  # it is heard in the barista domain, and not in `home`


def sayings(data: Path, orders: int, synthetic: int) -> Iterator[Said]:
    """Real orders of the `tuning` part, then synthetic commands, chatter, replies and orders that are off the menu."""
    try:
        labels = json.loads((data / "barista" / "label" / "label.json").read_text())
        paths = sorted((data / "barista" / "speech" / "clean").iterdir())[::2]
    except OSError as error:
        raise InputError(f"{data / 'barista'}: expected label/label.json and speech/clean/ here.") from error
    for path in paths[:orders]:
        slots = labels[f"{path.stem}.wav"]["slots"]
        yield Said(read_audio(path), {slot: value.strip() for slot, value in slots.items()}, True)
    if not synthetic:
        return
    random, sampler = Random(1), load_domain("home").guide.sampler
    chatter = random.sample(load_chatter(data / "clinc" / "data_full.json"), synthetic // 2)
    texts = [(f"{sampler.command(random)}.", False) for _ in range(synthetic)]
    texts += [(text, index % 2 == 0) for index, text in enumerate([*chatter, *REPLIES, *REPLIES[::-1]])]
    texts += [(wording.format(drink), True) for wording, drink in product(OFF_MENU_WORDINGS, OFF_MENU)]
    for (text, is_order), voice in zip(texts, cycle(TRAINING_VOICES), strict=False):
        yield Said(spoken(text, voice), text, is_order)


class Scenes:
    """Puts speech into simulated rooms, with the noises and the talk that are meant for training."""

    def __init__(self, data: Path) -> None:
        self._random = np.random.default_rng(0)
        if not (paths := sorted((data / "talk" / "train").glob("*"))[::20]):
            raise InputError(f"{data / 'talk' / 'train'}: expected recordings of speech here.")
        voice = np.concatenate([_trimmed(read_audio(path)) for path in paths])
        crowd = np.sum([np.roll(voice, self._random.integers(len(voice))) for _ in range(6)], axis=0)
        # Each with the least dB by which the speech is louder. One other voice is easily taken for the speaker's.
        self._backgrounds = [*((read_audio(data / "noise" / name), 3) for name in NOISES), (crowd, 6), (voice, 12)]

    def variants(self, samples: Samples) -> Iterator[Samples]:
        """`samples` from a near speaker over some background, and from a far one in a room that rings."""
        random, speech = self._random, np.pad(_trimmed(samples), (RATE // 3, RATE // 3))
        for decay_seconds, direct_decibels, more_decibels in ((0.2, 0.6), (5, 20), 0), ((0.4, 2), (-15, 0), 10):
            echoes = reflections(random.uniform(*decay_seconds), random)
            heard = in_room(speech, room(echoes, random.uniform(*direct_decibels), random.uniform(0, 5), random))
            background, decibels = self._backgrounds[random.integers(len(self._backgrounds))]
            decibels += more_decibels
            yield with_background(heard[: len(speech)], background, decibels + random.uniform(0, 20), random)


def _trimmed(samples: Samples) -> Samples:
    """`samples` from just before their first loud frame to just after their last."""
    energies = frame_energies(samples)
    loud = np.flatnonzero(energies > energies.max() / 300)
    return samples[max(0, loud[0] - 1) * FRAME : (loud[-1] + 2) * FRAME]
