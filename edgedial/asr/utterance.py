"""What was heard in one turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from edgedial.audio import Samples
from edgedial.errors import InputError
from edgedial.language.text import composed
from edgedial.protocol.calls import MAX_TEXT
from edgedial.protocol.events import Heard, Transcript

MAX_ALTERNATIVES = 20


@dataclass(frozen=True)
class Utterance:
    """What was heard, with its sound unless it was typed or came from another recognizer."""

    heard: Heard
    samples: Samples | None = None
    is_cut: bool = False  # out of speech that went on, so its start or end may be missing
    over_line: str | None = None  # the robot's, if it began in sound from which that was taken out


class Residue(NamedTuple):
    """Says of a chunk of sound that the robot's line has been taken out of it."""

    line: str
    has_other: bool  # else it holds nothing but what is left of that line


def utterance_of(alternatives: Sequence[tuple[str, float]]) -> Utterance:
    """Make an utterance of typed text, or of another recognizer's texts and their probabilities."""
    if not all(0 <= chance <= 1 for _, chance in alternatives):
        raise InputError("Each transcript must be a text with a probability from 0 to 1.")
    if any(len(text) > MAX_TEXT for text, _ in alternatives):
        return Utterance(Heard((), "too_long"))
    # Some recognizers score each text by itself, so that the scores sum to more than 1.
    total = max(1, sum(chance for _, chance in alternatives))
    best = sorted(alternatives, key=lambda pair: -pair[1])[:MAX_ALTERNATIVES]
    return Utterance(Heard(tuple(Transcript(composed(text).strip(), chance / total) for text, chance in best)))
