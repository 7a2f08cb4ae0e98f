"""In "a taxi from there to the hotel", both places are names that earlier tasks hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from edgedial.domain.loading import Domain
from edgedial.domain.templates import phrases
from edgedial.language.english import OWNERS, ends_a_name, head_noun
from edgedial.protocol.plan import Step, Value


def with_references(step: Step, text: str, state: Sequence[Step], domain: Domain) -> Step:
    """Where a slot's cue stands before a reference, the words decide: the model tends to swap the two ends."""
    slots, others = dict(step.slots), [each for each in reversed(state) if each.task != step.task]
    tasks = {noun: other.task for other in reversed(others) for noun in _kinds(other, domain)}
    plain = domain.vocabulary.plain(text)
    words = [tasks.get(word, word) if before in OWNERS else word for before, word in pairwise(["", *plain])]
    said = {slot: _reference(slot, words, slots.get(slot), domain) for slot in domain.spec.tasks[step.task].slots}
    taken = [value for slot, value in slots.items() if not said[slot]]
    # A pronoun is for what the rest of the sentence leaves over.
    for slot, noun in sorted(said.items(), key=lambda pair: pair[1] not in domain.spec.tasks):
        named = (
            held
            for other in others
            if noun and noun in (other.task, *domain.spec.slot(slot).pronouns)
            for name, held in reversed(list(other.slots.items()))
            if domain.spec.slot(name).open and set(domain.spec.slot(name).lists) <= set(domain.spec.slot(slot).lists)
        )
        if meant := next((each for each in named if each not in taken), None):
            slots[slot] = replace(meant, text=noun)
            taken.append(meant)
    return Step(step.task, slots)


def _kinds(step: Step, domain: Domain) -> Iterator[str]:
    """What else a step's place may be called: "the lodge" for the Maple Lodge, "the museum" for the Museum of Art."""
    for slot, value in step.slots.items():
        words = domain.vocabulary.plain(str(value.value))
        if not domain.spec.slot(slot).open or len(words) > 1:
            yield from filter(None, [head_noun(words)])


def _reference(slot: str, words: list[str], written: Value | None, domain: Domain) -> str:
    """The pronoun or the task's name that stands for this slot, if any."""
    spec = domain.spec.slot(slot)
    if not spec.pronouns:
        return ""
    nouns, cues = {*spec.pronouns, *domain.spec.tasks}, phrases(spec.cue) if spec.cue else []
    bare = [word for word in words if word not in OWNERS]
    for cue, noun, following in zip(bare, bare[1:], [*bare[2:], "."], strict=False):
        # "To the hotel Zanzibar" gives a name, and "to the train station" a place.
        if cue in cues and noun in nouns and ends_a_name(following):
            return noun
    last = str(written.value).lower().split() if written else []
    return last[-1] if last and last[-1] in nouns and set(last[:-1]) <= set(OWNERS) else ""
