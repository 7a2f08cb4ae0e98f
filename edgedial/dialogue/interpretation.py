"""From a recognizer's alternatives to what the user did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from edgedial.asr import Transcript
from edgedial.dialogue.belief import Belief
from edgedial.dialogue.evidence import evidence_of
from edgedial.domain.loading import Domain
from edgedial.events import rounded
from edgedial.plan import Step
from edgedial.understanding import Act, Context, Understander, UserAct

STOP = 0.3  # stopping by mistake costs little, so this much outweighs any other act
WORTH_ASKING = 0.3  # and a doubtful command is read back rather than ignored


@dataclass(frozen=True)
class Turn:
    """The readings of all alternatives, each with its chance of being what the user meant."""

    acts: tuple[UserAct, ...]

    @classmethod
    def of(cls, transcripts: Sequence[Transcript], understander: Understander, context: Context) -> "Turn":
        return cls(
            tuple(
                replace(act, probability=act.probability * transcript.probability)
                for transcript in transcripts
                for act in _understood(transcript.text, understander, context)
            )
        )

    def likeliest_act(self) -> tuple[Act, float]:
        chances: dict[Act, float] = defaultdict(float)
        for each in self.acts:
            if each.act != "none":
                chances[each.act] += each.probability
        nothing = max(0, 1 - sum(chances.values()))
        if chances["stop"] >= STOP:
            return "stop", chances["stop"]
        act = max(chances, key=lambda each: chances[each])
        enough = WORTH_ASKING if act == "inform" else nothing
        return (act, chances[act]) if chances[act] > enough else ("none", nothing)

    @property
    def addressed(self) -> bool:
        return sum(each.probability for each in self.acts if each.addressed) > 0.5

    @property
    def finished(self) -> float:
        """The chance that no more words follow. What wasn't understood may be the start of anything."""
        understood = sum(each.probability for each in self.acts)
        return sum(each.probability * each.finished for each in self.acts) / max(understood, 0.5)

    @property
    def has_edits(self) -> bool:
        return sum(each.probability for each in self.acts if each.edits) > WORTH_ASKING


def _understood(text: str, understander: Understander, context: Context) -> list[UserAct]:
    acts = understander.understand(text, context)
    # Only a "no" refers back to a plan that is on its way.
    if context.sent and not any(each.act == "negate" for each in acts):
        return understander.understand(text, Context())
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


def parse(transcripts: Sequence[Transcript], understander: Understander, domain: Domain) -> Parse:
    turn = Turn.of(transcripts, understander, Context())
    act, confidence = turn.likeliest_act()
    text = transcripts[0].text if transcripts else ""
    if act != "inform":
        return Parse(text, act, confidence)
    plan, confidence = likeliest_plan(Belief().updated(evidence_of(turn.acts, Belief(), {}, None)), domain)
    return Parse(text, act, confidence, tuple(plan.values()))


def likeliest_plan(belief: Belief, domain: Domain) -> tuple[dict[int, Step], float]:
    """The belief's plan, less any slot that only a rival task has."""
    plan, confidence = belief.likeliest_plan()
    return {
        key: Step(
            step.task, {slot: step.slots[slot] for slot in domain.spec.tasks[step.task].slots if slot in step.slots}
        )
        for key, step in plan.items()
    }, confidence
