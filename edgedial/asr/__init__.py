"""What a recognizer owes the rest of edgedial."""

from dataclasses import dataclass
from typing import Protocol

from edgedial.audio import Samples
from edgedial.domain.guide import GuideState


@dataclass(frozen=True)
class Transcript:
    text: str
    probability: float


class Recognition(Protocol):
    """One utterance. A streaming engine works in `feed`; a batch engine collects there."""

    def feed(self, samples: Samples) -> None: ...

    def transcripts(self) -> list[Transcript]:
        """What was fed so far, best first. More may be fed afterwards.

        What the probabilities lack of 1 is the chance that nothing, or something else, was said.
        """


class Recognizer(Protocol):
    def begin(self, guide: GuideState) -> Recognition: ...
