"""The recorded coffee orders of Picovoice's speech-to-intent benchmark."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sound import mixed

from edgedial import read_audio
from edgedial.audio import Samples

DOMAIN = Path(__file__).parent / "domains" / "barista.yaml"
# Of the recordings in name order, every other one was used to choose the recognizer's constants.
PARTS = {"held-out": slice(1, None, 2), "tuning": slice(0, None, 2), "all": slice(None)}


@dataclass(frozen=True)
class Order:
    clean: Samples
    slots: dict[str, str]


def load_orders(folder: Path, part: str) -> list[Order]:
    labels = json.loads((folder / "label" / "label.json").read_text())
    return [
        Order(read_audio(path), {slot: value.strip() for slot, value in labels[f"{path.stem}.wav"]["slots"].items()})
        for path in sorted((folder / "speech" / "clean").iterdir())[PARTS[part]]
    ]


def in_kitchen(orders: list[Order], folder: Path, snr: int, seed: int = 0) -> list[Samples]:
    noise, random = read_audio(folder / "noise" / "kitchen.wav"), np.random.default_rng([seed, snr])
    return [mixed(order.clean, noise, snr, random) for order in orders]
