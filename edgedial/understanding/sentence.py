"""A text with the phrases of conversation found in it, and the plain questions that can be asked of those."""

from collections.abc import Iterable

from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import ADDRESS, FILLER, Phrase
from edgedial.language.english import FIRST_PERSON, NEGATIONS, NO
from edgedial.protocol.plan import Step
from edgedial.understanding import AnyAct, UserAct
from edgedial.understanding.readings import address_marks
from edgedial.understanding.spotting import listed_values


class Sentence:
    def __init__(self, text: str, domain: Domain) -> None:
        self.text, self.domain = text, domain
        self.words = domain.vocabulary.plain(text)
        self.phrases = list(domain.phrasebook.scan(self.words))
        self.kinds = {phrase.kind for phrase in self.phrases}

    @property
    def opening(self) -> Phrase | None:
        """The first phrase that is neither a filler nor the address word."""
        return next((phrase for phrase in self.phrases if phrase.kind not in (ADDRESS, FILLER)), None)

    def meaning(self, act: AnyAct) -> UserAct:
        """The reading that the sentence surely does this, and nothing more."""
        return UserAct(act, 1.0, addressed=bool(address_marks(self.words, self.domain)))

    def last(self, *kinds: str) -> Phrase | None:
        return next((phrase for phrase in reversed(self.phrases) if phrase.kind in kinds), None)

    def is_negated(self, phrase: Phrase) -> bool:
        """Whether a "not" or "don't" stands right before the phrase."""
        return phrase.start > 0 and self.words[phrase.start - 1] in NEGATIONS - {NO}

    def names_any(self, steps: Iterable[Step], start: int = 0) -> bool:
        """Whether the words from `start` on name a thing, place or person of these steps."""
        return any(
            step.slots.get(found.slot) == found.value and found.value.value not in FIRST_PERSON
            for step in steps
            for found in listed_values(self.words[start:], step.slots, self.domain)
            if isinstance(found.value.value, str)
        )


def chance_of(acts: Iterable[UserAct], wanted: AnyAct) -> float:
    return sum(act.probability for act in acts if act.act == wanted)
