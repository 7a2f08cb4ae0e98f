"""The meaning of one input on its own, outside any conversation."""

from dataclasses import dataclass
from typing import cast

from edgedial.dialogue.belief import Belief
from edgedial.dialogue.draft import likeliest_plan
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.interpretation import Turn
from edgedial.domain.loading import Domain
from edgedial.protocol.message import Message, Rounded
from edgedial.protocol.plan import Step
from edgedial.understanding import Act, AnyAct

# With no plan under way, these acts come to the same as the plainer ones.
_PLAINER: dict[AnyAct, Act] = {
    "cancel": "restart",
    "wait": "negate",
    "resume": "affirm",
    "enough": "bye",
    **dict.fromkeys(("aside", "status", "abilities", "availability"), "none"),
}


@dataclass(frozen=True)
class Parse(Message):
    """One input understood on its own."""

    text: str
    act: Act
    confidence: Rounded
    steps: tuple[Step, ...] = ()


def parse(turn: Turn, domain: Domain) -> Parse:
    act, confidence = turn.likeliest_act
    if act != "inform":
        return Parse(turn.text, _PLAINER.get(act, cast(Act, act)), confidence)
    commands = [reading for reading in turn.acts if reading.act == "inform"]
    plan, confidence = likeliest_plan(Belief().updated(evidence_of(commands, Belief(), {}, None)), domain)
    return Parse(turn.text, act, confidence, tuple(plan.values()))
