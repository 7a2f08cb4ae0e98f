"""What a recognizer owes the rest of edgedial."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from edgedial.audio import Samples
from edgedial.domain.guide import GuideState
from edgedial.protocol.events import Transcript


@dataclass(frozen=True)
class Expectation:
    guide: GuideState
    hints: tuple[str, ...] = ()  # words that are likely just now, in the domain or not
    # Of a text: equal if two mean the same, and false if it means nothing.
    meaning: Callable[[str], object] = field(default=str, compare=False)


class Recognition(Protocol):
    """One utterance. A streaming engine works in `feed`; a batch engine collects there."""

    def feed(self, samples: Samples) -> None: ...

    def transcripts(self, rough: bool = False) -> list[Transcript]:
        """What was fed so far, best first. More may be fed afterwards. `rough` ones only show if the speaker is done.

        What the probabilities lack of 1 is the chance that nothing, or something else, was said.
        """


class Recognizer(Protocol):
    def begin(self, expectation: Expectation) -> Recognition: ...
