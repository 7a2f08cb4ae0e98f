"""Understands the answer to a question of the robot's own program."""

from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.language.english import COUNTING_ARTICLES, NEGATIONS, without_lead_in
from edgedial.protocol.plan import Step
from edgedial.understanding import AddStep, Context, SetSlot, UserAct
from edgedial.understanding.templates import TemplateUnderstander
from edgedial.understanding.tuning import tuning

TASK, SLOT = "answer", "value"
_ASKED = Context({0: Step(TASK, {})}, (0, (SLOT,)))


class ReplyUnderstander:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._templates = domain, TemplateUnderstander(domain)
        self._is_free = domain.spec.slot(SLOT).open

    def understand(self, text: str, context: Context) -> list[UserAct]:
        words = self._domain.vocabulary.plain(text)
        if context.plan and words[:1] == ["no"]:
            context = replace(context, requested=(min(context.plan), (SLOT,)))  # so that any name may follow
        if context.plan and (acts := self._templates.understand(text, context)):
            return acts
        acts = self._templates.understand(text, _ASKED)
        if not acts and NEGATIONS.isdisjoint(words):
            tail = without_lead_in(text)
            acts = [each for each in self._templates.understand(tail, _ASKED) if each.edits]
            if not (acts and (self._is_free or acts[0].probability > tuning.guess_trust)):
                acts = self._guessed(tail if self._is_free else text) or acts
        return [self._as_step(each) for each in acts]

    def _guessed(self, text: str) -> list[UserAct]:
        """The one choice that the text names among other words, or else a short free answer as it is."""
        words = self._domain.vocabulary.plain(text)
        named, covered = set(), 0
        for start, word in enumerate(words):
            found = (pair for tree in self._domain.vocabulary.trees(SLOT) for pair in tree.starting(words, start))
            end, value = max(found, key=lambda pair: pair[0], default=(0, None))
            if value and end > covered and not (end == start + 1 and word in COUNTING_ARTICLES):
                named.add(value)
                covered = end
        if self._is_free and 0 < len(words) <= tuning.max_free_answer_words:
            named = {self._domain.resolver.resolve(text, SLOT, TASK)[0]}
        return [
            UserAct("inform", tuning.guess_trust, (AddStep(Step(TASK, {SLOT: each})),))
            for each in named
            if len(named) == 1
        ]

    def _as_step(self, act: UserAct) -> UserAct:
        values = [each.value for each in act.edits if isinstance(each, SetSlot)]
        if not values:
            return act
        # Where any answer will do, an unlisted one is no sign of mishearing.
        trust = 1 / tuning.guess_trust if self._is_free and not values[0].listed else 1
        step = Step(TASK, {SLOT: values[0]})
        return replace(act, act="inform", probability=min(1, act.probability * trust), edits=(AddStep(step),))
