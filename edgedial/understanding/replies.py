"""Understands the answer to a question of the robot's own program."""

from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.language.english import COUNTING_ARTICLES, NEGATIONS, NO, without_lead_in
from edgedial.protocol.plan import Step
from edgedial.understanding import AddStep, Context, SetSlot, UserAct
from edgedial.understanding.spotting import listed_values
from edgedial.understanding.templates import TemplateUnderstander
from edgedial.understanding.tuning import tuning

TASK, SLOT = "answer", "value"
_ASKED = Context({0: Step(TASK, {})}, (0, (SLOT,)))
_MAY_BE_ANSWERS = ("resume", "aside")  # as to "What next?"


class ReplyUnderstander:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._templates = domain, TemplateUnderstander(domain)
        self._is_free = domain.spec.slot(SLOT).open

    def understand(self, text: str, context: Context) -> list[UserAct]:
        words = self._domain.vocabulary.plain(text)
        if context.plan and words[:1] == [NO]:
            context = replace(context, requested=(min(context.plan), (SLOT,)))  # so that any name may follow
        if context.plan and (acts := self._templates.understand(text, context)):
            return acts
        acts = self._templates.understand(text, _ASKED)
        if acts and all(act.act in _MAY_BE_ANSWERS for act in acts):
            acts = self._guessed(text) or acts
        elif not acts and NEGATIONS.isdisjoint(words):
            tail = without_lead_in(text)
            acts = [act for act in self._templates.understand(tail, _ASKED) if act.edits]
            if not (acts and (self._is_free or acts[0].probability > tuning.guess_trust)):
                acts = self._guessed(tail if self._is_free else text) or acts
        return [self._as_step(act) for act in acts]

    def _guessed(self, text: str) -> list[UserAct]:
        """The one choice that the text names among other words, or else a short free answer as it is."""
        words = self._domain.vocabulary.plain(text)
        spotted = listed_values(words, [SLOT], self._domain)
        named = {found.value for found in spotted if found.value.text not in COUNTING_ARTICLES}
        if self._is_free and 0 < len(words) <= tuning.max_free_answer_words:
            named = {self._domain.resolver.resolve(text, SLOT, TASK)[0]}
        if len(named) != 1:
            return []
        return [UserAct("inform", tuning.guess_trust, (AddStep(Step(TASK, {SLOT: named.pop()})),))]

    def _as_step(self, act: UserAct) -> UserAct:
        values = [edit.value for edit in act.edits if isinstance(edit, SetSlot)]
        if not values:
            return act
        # Where any answer will do, an unlisted one is no sign of mishearing.
        trust = 1 / tuning.guess_trust if self._is_free and not values[0].listed else 1
        step = Step(TASK, {SLOT: values[0]})
        return replace(act, act="inform", probability=min(1, act.probability * trust), edits=(AddStep(step),))
