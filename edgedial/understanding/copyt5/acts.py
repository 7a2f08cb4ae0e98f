"""From CopyT5's changes of state to the edits that every understander gives."""

from dataclasses import replace
from typing import NamedTuple

from edgedial.domain.grammar import Mark
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import is_hedged
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import Act, Context, Edit, RemoveStep, UserAct
from edgedial.understanding.answers import emptying, setting
from edgedial.understanding.copyt5.references import with_references
from edgedial.understanding.copyt5.states import Change, Changes, shown
from edgedial.understanding.copyt5.values import Values
from edgedial.understanding.matching import Filled, Match
from edgedial.understanding.readings import address_marks, informing, readings
from edgedial.understanding.tagging import ACTS_WITH_CONTENT


class Meant(NamedTuple):
    acts: list[UserAct]
    is_sure: bool  # else it holds a guess, such as an unlisted name, and the robot must ask


class Acts:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._values = domain, Values(domain)

    def are_possible(self, changes: Changes, context: Context) -> bool:
        steps = [step.task for _, step in shown(context)]
        return not self._domain.spec.carry_over or all(
            self._values.is_possible(change, steps[change.step] if isinstance(change.step, int) else change.step)
            for change in changes.steps
        )

    def of(self, changes: Changes, act: Act, text: str, context: Context, whole: bool = True) -> Meant:
        domain, state = self._domain, shown(context)
        plain = domain.vocabulary.plain(text)
        parts: list[Mark | Filled] = []
        edits: list[Edit] = []
        sure = domain.spec.carry_over or act != "inform" or not is_hedged(plain)
        for change in changes.steps if act in ACTS_WITH_CONTENT else ():
            key, old = state[change.step] if isinstance(change.step, int) else (None, Step(change.step, {}))
            given, certain = self._given(change, old, text, context)
            emptied = [slot for slot, words in change.slots if not words]
            sure &= certain
            if key is not None:
                edits += [RemoveStep(key)] * change.removed
                edits += (edit for slot in emptied for edit in emptying(key, slot, context))
                named = {slot: value for slot, value in given.items() if value.kind != PRONOUN}
                edits += (edit for slot, value in named.items() for edit in setting(key, slot, value, context))
            elif not change.removed:
                # A change to a task that was sent makes a new request, which starts from the old one.
                kept = {slot: replace(value, text=None) for slot, value in old.slots.items() if slot not in emptied}
                parts += Mark("step", old.task), *(Filled(*pair, True, 0, 0) for pair in (kept | given).items())
        if act == "none" or (act == "inform" and not (parts or edits)):
            return Meant([], True)
        marks = address_marks(plain, domain)
        marks += [Mark("extra")] * (changes.extra or domain.spec.carry_over or bool(edits))
        if act != "inform" and not (parts and domain.spec.carry_over and not context.plan):
            marks.append(Mark("act", act))
        # Free wording has no template to say that nothing more can follow.
        found = readings([Match((*marks, *parts), whole, ahead=2)], text, context, domain)
        found = [replace(informing(read, context), edits=(*edits, *read.edits)) for read in found] if edits else found
        return Meant(found, sure)

    def _given(self, change: Change, old: Step, text: str, context: Context) -> tuple[dict[str, Value], bool]:
        state, texts = [step for _, step in shown(context)], [text, *context.said[::-1]]
        settled = {
            slot: self._values.settle(words, slot, old.task, texts, state) for slot, words in change.slots if words
        }
        step = Step(old.task, {slot: found[0] for slot, found in settled.items() if found})
        step = with_references(step, text, state, self._domain) if self._domain.spec.carry_over else step
        return dict(step.slots), all(found and found[1] for found in settled.values())
