"""A plan in the making: the belief, and what else the turns so far have shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from edgedial.dialogue.belief import Belief, Evidence, Pair
from edgedial.dialogue.evidence import certainty_of, corrected, evidence_of
from edgedial.dialogue.execution import Job
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.priors import Refusals, facts_of, reweighed
from edgedial.domain.loading import Domain
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import Context


@dataclass(frozen=True)
class Draft:
    belief: Belief = field(default_factory=Belief)
    plan: Mapping[int, Step] = field(default_factory=dict)  # the likeliest, by the steps' keys
    confidence: float = 0  # in all of that plan
    refused: Refusals = field(default_factory=Refusals)
    is_addressed: bool = True  # else some of it was merely overheard
    is_repair: bool = False  # something has gone wrong, so it is read back however sure it is
    cued: frozenset[int] = frozenset()  # the steps whose `together_cue` was said
    jobs: Mapping[int, Job] = field(default_factory=dict)  # the steps that were sent before, by their keys

    @classmethod
    def of_jobs(cls, jobs: Mapping[int, Job], domain: Domain) -> "Draft":
        """What is left of the plans that were sent, to be corrected or sent again."""
        plan = {key: job.step for key, job in jobs.items()}
        return cls(jobs=jobs).believing(certainty_of(plan), domain)

    def believing(self, evidence: Evidence, domain: Domain) -> "Draft":
        belief = self.belief.updated(evidence)
        plan, confidence = likeliest_plan(belief, domain)
        return replace(self, belief=belief, plan=plan, confidence=confidence)

    def after(self, turn: Turn, context: Context, domain: Domain) -> "Draft":
        """Take in a command, an answer, a correction or a yes."""
        turn = reweighed(turn, self.refused, self.belief, context)
        draft = self
        if context.declined:
            draft = replace(self, is_repair=True) if turn.amends else Draft(refused=self.refused)
        if turn.act == "negate" or (turn.act == "affirm" and turn.has_edits):
            draft = draft.refusing(corrected(turn.best, context.plan), domain) if draft.plan else draft
        confirming = context.plan if context.question else {}
        requested = context.requested[0] if context.requested else None
        draft = draft.believing(evidence_of(turn.acts, draft.belief, confirming, requested), domain)
        steps = tuple(draft.plan.values())
        restates_sent = context.sent and not turn.amends
        return replace(
            draft,
            refused=replace(draft.refused, values=draft.refused.values - facts_of(steps)),
            is_repair=draft.is_repair or (turn.act == "negate" and not restates_sent) or steps in draft.refused.plans,
            cued=draft.cued | {key for key, step in draft.plan.items() if turn.cues(domain.spec.tasks[step.task])},
        )

    def refusing(self, pairs: list[Pair], domain: Domain) -> "Draft":
        """Drop these values, and make them unlikely from now on."""
        facts = {(self.plan[key].task, slot, value) for (key, slot), value in pairs}
        draft = replace(self, refused=replace(self.refused, values=self.refused.values | facts))
        return draft.believing(Evidence(list(self.belief.order), denied=dict.fromkeys(pairs, 1)), domain)

    def emptied(self, places: Iterable[tuple[int, str]], domain: Domain) -> "Draft":
        """Drop all that is believed of these slots. With the slot TASK, the step goes."""
        evidence = Evidence(list(self.belief.order))
        for place in places:
            evidence.informed[place][None] = 1
        return self.believing(evidence, domain) if evidence.informed else self

    def unlisted(self, domain: Domain) -> dict[tuple[int, str], Value]:
        """The values that no list holds, in slots that take no such values."""
        return {
            (key, slot): value
            for key, step in self.plan.items()
            for slot, value in step.slots.items()
            if not value.listed and not domain.spec.slot(slot).open
        }


def likeliest_plan(belief: Belief, domain: Domain) -> tuple[dict[int, Step], float]:
    """The belief's plan and its confidence. Its steps get their defaults, and lose slots that only a rival task has."""
    plan, confidence = belief.likeliest_plan(lambda step: domain.spec.tasks[step.task].missing(step.slots))
    return {key: _fitted(step, domain) for key, step in plan.items()}, confidence


def _fitted(step: Step, domain: Domain) -> Step:
    task = domain.spec.tasks[step.task]
    defaults = {slot: domain.vocabulary.lookup(slot, default) for slot, default in task.defaults.items()}
    values = {slot: step.slots.get(slot) or defaults.get(slot) for slot in task.slots}
    return Step(step.task, {slot: value for slot, value in values.items() if value})
