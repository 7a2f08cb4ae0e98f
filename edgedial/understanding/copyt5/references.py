"""Resolves references to places that earlier tasks name.

In "a taxi from there to the hotel", both places are names that earlier tasks hold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from edgedial.domain.loading import Domain
from edgedial.domain.templates import phrases
from edgedial.language.english import OWNERS, ends_a_name, head_noun
from edgedial.protocol.plan import Step, Value


def with_references(step: Step, text: str, state: Sequence[Step], domain: Domain) -> Step:
    """Fill the slots of `step` that `text` gives by reference, with values from the other tasks in `state`.

    Where a slot's cue stands before a reference, the words decide: the model tends to swap the two ends.
    """
    slots, others = dict(step.slots), [other for other in reversed(state) if other.task != step.task]
    task_by_noun = {noun: other.task for other in reversed(others) for noun in _place_nouns(other, domain)}
    plain = domain.vocabulary.plain(text)
    words = [task_by_noun.get(word, word) if before in OWNERS else word for before, word in pairwise(["", *plain])]
    references = {slot: _reference(slot, words, slots.get(slot), domain) for slot in domain.spec.tasks[step.task].slots}
    taken = [value for slot, value in slots.items() if not references[slot]]
    # A pronoun is for what the rest of the sentence leaves over.
    for slot, noun in sorted(references.items(), key=lambda pair: pair[1] not in domain.spec.tasks):
        candidates = (
            held
            for other in others
            if noun and noun in (other.task, *domain.spec.slot(slot).pronouns)
            for name, held in reversed(list(other.slots.items()))
            if domain.spec.slot(name).open and set(domain.spec.slot(name).lists) <= set(domain.spec.slot(slot).lists)
        )
        if meant := next((value for value in candidates if value not in taken), None):
            slots[slot] = replace(meant, text=noun)
            taken.append(meant)
    return Step(step.task, slots)


def _place_nouns(step: Step, domain: Domain) -> Iterator[str]:
    """Yield the nouns that a step's place may be called by: "lodge" for Maple Lodge, "museum" for Museum of Art."""
    for slot, value in step.slots.items():
        words = domain.vocabulary.plain(str(value.value))
        if not domain.spec.slot(slot).open or len(words) > 1:
            yield from filter(None, [head_noun(words)])


def _reference(slot: str, words: list[str], written: Value | None, domain: Domain) -> str:
    """The pronoun or the task's name that stands for this slot, or "". `written` is the model's value for it."""
    spec = domain.spec.slot(slot)
    if not spec.pronouns:
        return ""
    nouns, cues = {*spec.pronouns, *domain.spec.tasks}, phrases(spec.cue) if spec.cue else []
    without_owners = [word for word in words if word not in OWNERS]
    for cue, noun, following in zip(without_owners, without_owners[1:], [*without_owners[2:], "."], strict=False):
        # "To the hotel Zanzibar" gives a name, and "to the train station" a place.
        if cue in cues and noun in nouns and ends_a_name(following):
            return noun
    written_words = str(written.value).lower().split() if written else []
    return (
        written_words[-1]
        if written_words and written_words[-1] in nouns and set(written_words[:-1]) <= set(OWNERS)
        else ""
    )
