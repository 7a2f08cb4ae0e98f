"""From a recognizer's alternatives to what the user did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from edgedial.dialogue.belief import Belief
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.domain.schema import Task
from edgedial.domain.templates import phrases
from edgedial.language.english import NEGATIONS, is_dangling
from edgedial.language.text import plain_words
from edgedial.protocol.events import Transcript, rounded
from edgedial.protocol.plan import Step
from edgedial.understanding import Act, AddStep, Context, Edit, Understander, UserAct


@dataclass(frozen=True)
class Turn:
    """The readings of all alternatives, each with its chance of being what the user meant."""

    acts: tuple[UserAct, ...]
    text: str = ""  # the likeliest
    noisiness: float = 0  # of its sound, from 0 to 1
    is_clipped: bool = False
    dangling: float = 0  # the chance that its last words call for more, understood or not

    @classmethod
    def of(
        cls,
        transcripts: Sequence[Transcript],
        understander: Understander,
        context: Context,
        domain: Domain,
        known: dict[str, list[UserAct]] | None = None,
    ) -> "Turn":
        """`known` holds what texts mean in this context, and gains the new ones."""
        known = {} if known is None else known
        for text in (each.text for each in transcripts if each.text not in known):
            known[text] = _understood(text, understander, context, domain)
        acts = (
            replace(act, probability=act.probability * transcript.probability)
            for transcript in transcripts
            for act in known[transcript.text]
        )
        may_add = bool(context.plan)
        dangling = sum(each.probability for each in transcripts if is_dangling(plain_words(each.text), may_add))
        return cls(tuple(acts), transcripts[0].text if transcripts else "", dangling=dangling)

    def likeliest_act(self) -> tuple[Act, float]:
        chances: dict[Act, float] = defaultdict(float)
        for each in self.acts:
            if each.act != "none":
                chances[each.act] += each.probability
        nothing = max(0, 1 - sum(chances.values()))
        if chances["stop"] >= tuning.min_stop_probability:
            return "stop", chances["stop"]
        act = max(chances, key=lambda each: chances[each])
        enough = tuning.worth_asking if act == "inform" else nothing
        return (act, chances[act]) if chances[act] > enough else ("none", nothing)

    @property
    def addressed(self) -> bool:
        return sum(each.probability for each in self.acts if each.addressed) > 0.5

    @property
    def finished(self) -> float:
        """The chance that no more words follow. What wasn't understood may be the start of anything."""
        understood = sum(each.probability for each in self.acts)
        broken = max(self.dangling, sum(each.probability for each in self.acts if not each.finished))
        whole = sum(each.probability * each.finished for each in self.acts) / max(understood, 0.5)
        return whole * float(np.interp(broken, tuning.broken_off_range, [1, 0]))

    @property
    def stopping(self) -> float:
        return sum(each.probability for each in self.acts if each.act == "stop")

    @property
    def is_only_address(self) -> bool:
        return self.addressed and self.likeliest_act()[0] == "greet"

    @property
    def editing(self) -> float:
        return sum(each.probability for each in self.acts if each.edits)

    @property
    def has_edits(self) -> bool:
        return self.editing > tuning.worth_asking

    @property
    def best(self) -> tuple[Edit, ...]:
        """The edits of the likeliest reading that has any."""
        telling = [each for each in self.acts if each.edits]
        return max(telling, key=lambda each: each.probability).edits if telling else ()

    @property
    def amends(self) -> bool:
        """Whether it changes a plan, as against giving one."""
        return not all(isinstance(each, AddStep) and not each.extra for each in self.best)

    def without_amendments(self) -> "Turn":
        """For when the plan that they were about has turned out to be done with."""
        kept = (each for each in self.acts if all(isinstance(edit, AddStep) for edit in each.edits))
        return replace(self, acts=tuple(kept))

    def cues(self, task: Task) -> bool:
        said = f" {' '.join(plain_words(self.text))} "
        cues = phrases(task.together_cue) if task.together_cue else []
        return (NEGATIONS - {"no"}).isdisjoint(said.split()) and any(
            f" {' '.join(plain_words(cue))} " in said for cue in cues
        )


def _understood(text: str, understander: Understander, context: Context, domain: Domain) -> list[UserAct]:
    afresh = context.moved_on(domain.spec.carry_over)
    acts = understander.understand(text, context)
    if context.declined and not any(isinstance(edit, AddStep) and edit.extra for each in acts for edit in each.edits):
        # A whole command replaces a declined plan. A fragment mends it.
        whole = understander.understand(text, afresh)
        return whole if any(each.edits for each in whole) else acts
    # Only a "no" refers back to a plan that is on its way.
    if context.sent and sum(each.probability for each in acts if each.act == "negate") < tuning.min_stop_probability:
        return understander.understand(text, afresh)
    return acts


@dataclass(frozen=True)
class Parse:
    """One input understood on its own."""

    text: str
    act: Act
    confidence: float
    steps: tuple[Step, ...] = ()

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"text": self.text, "act": self.act, "confidence": rounded(self.confidence), "steps": steps}


def parse(turn: Turn, domain: Domain) -> Parse:
    act, confidence = turn.likeliest_act()
    if act != "inform":
        return Parse(turn.text, act, confidence)
    plan, confidence = likeliest_plan(Belief().updated(evidence_of(turn.acts, Belief(), {}, None)), domain)
    return Parse(turn.text, act, confidence, tuple(plan.values()))


def likeliest_plan(belief: Belief, domain: Domain) -> tuple[dict[int, Step], float]:
    """The belief's plan, less any slot that only a rival task has."""
    plan, confidence = belief.likeliest_plan(lambda step: domain.spec.tasks[step.task].missing(step.slots))
    return {
        key: Step(
            step.task, {slot: step.slots[slot] for slot in domain.spec.tasks[step.task].slots if slot in step.slots}
        )
        for key, step in plan.items()
    }, confidence
