"""Barroca's manager: given the likeliest plan, act, confirm or ask."""

from collections.abc import Mapping
from dataclasses import dataclass

from edgedial.dialogue.draft import Draft
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.domain.schema import DomainFile
from edgedial.protocol.calls import Confirmation
from edgedial.protocol.plan import Step, Value


@dataclass(frozen=True)
class Request:
    key: int
    slots: tuple[str, ...]  # any one of them will do


@dataclass(frozen=True)
class Select:
    key: int
    slot: str
    values: tuple[Value, Value]


@dataclass(frozen=True)
class Confirm:
    pass


@dataclass(frozen=True)
class Execute:
    pass


@dataclass(frozen=True)
class Standing:
    """What the policy knows of a plan."""

    draft: Draft
    agreed: bool  # the user has just said yes to exactly this
    trusted: bool  # it was said to the robot, and is no repair of something that went wrong
    noisiness: float = 0


def decide(
    standing: Standing, spec: DomainFile, wanted: Confirmation | None
) -> Request | Select | Confirm | Execute | None:
    """Choose the next action. None if it is in doubt whether anything was asked, and the robot may not find out."""
    draft, plan = standing.draft, standing.draft.plan
    confirm = _confirmation(plan, spec, wanted)
    if draft.belief.requested <= spec.thresholds.slot and not standing.agreed:
        return None if confirm == "never" else Confirm()
    if confirm != "never" and not standing.agreed and (choice := _choice(draft, spec)):
        return choice
    for key, step in plan.items():
        if missing := spec.tasks[step.task].missing(step.slots, key in draft.cued):
            return Request(key, tuple(missing[0]))
    sure = draft.confidence > _bar(spec.thresholds.task, standing.noisiness)
    if confirm == "never" or standing.agreed or (confirm == "unsure" and sure and standing.trusted):
        return Execute()
    return Confirm()


def is_clear(turn: Turn) -> bool:
    """Whether a yes or no can be taken for what it seems. A yes must also be plain and in time."""
    circumstances = turn.circumstances
    is_piece_of_talk = circumstances.clipped and circumstances.prominence != "clear"
    if turn.act == "affirm" and (circumstances.is_early or circumstances.is_late or is_piece_of_talk):
        return False
    chance = turn.chance(lambda reading: reading.act == turn.act and not (turn.act == "affirm" and reading.reservation))
    return chance >= _bar(tuning.min_yes_probability, tuning.yes_noise_share * turn.noisiness)


def _bar(threshold: float, noisiness: float) -> float:
    """Raise a threshold with the noise. In noise many more plans are just over it, and many more of those are wrong."""
    return threshold + (1 - threshold) * noisiness


def _confirmation(plan: Mapping[int, Step], spec: DomainFile, wanted: Confirmation | None) -> Confirmation:
    """The caller's `always` or `never` is final. Otherwise the most careful of the plan's tasks decides."""
    if wanted in ("always", "never"):
        return wanted
    modes = {spec.tasks[step.task].confirm or wanted or spec.confirm for step in plan.values()}
    return "always" if "always" in modes else "never" if modes == {"never"} else "unsure"


def _choice(draft: Draft, spec: DomainFile) -> Select | None:
    """Two close values, if nothing else is in much doubt."""
    for key, step in draft.plan.items():
        for slot in spec.tasks[step.task].slots:
            ranked = sorted(draft.belief.slots.get((key, slot), {}).items(), key=lambda pair: -pair[1])
            if len(ranked) < 2 or slot not in step.slots:
                continue
            (first, best), (second, rival) = ranked[:2]
            # Two spellings of an unlisted name would sound the same.
            is_close = (
                first.listed
                and second.listed
                and first.value != second.value
                and rival >= tuning.min_rival_share * best
            )
            if is_close and draft.confidence * (best + rival) / best >= tuning.min_choice_coverage:
                return Select(key, slot, (first, second))
    return None
