"""Barroca's manager: given the likeliest plan, act, confirm or ask."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from edgedial.domain.schema import DomainFile
from edgedial.plan import Step

Confirmation = Literal["always", "unsure", "never"]


@dataclass(frozen=True)
class Request:
    key: int
    slots: tuple[str, ...]  # any one of them will do


@dataclass(frozen=True)
class Confirm:
    pass


@dataclass(frozen=True)
class Execute:
    pass


@dataclass(frozen=True)
class Standing:
    """What the policy knows of a plan."""

    requested: float  # the belief that anything was asked
    confidence: float  # the belief in all of the plan
    agreed: bool  # the user has just said yes to exactly this
    trusted: bool  # it was said to the robot, and is no repair of something that went wrong


def decide(
    plan: Mapping[int, Step], standing: Standing, spec: DomainFile, confirm: Confirmation
) -> Request | Confirm | Execute | None:
    """None if it is in doubt whether anything was asked, and the robot may not find out."""
    if standing.requested <= spec.thresholds.slot and not standing.agreed:
        return None if confirm == "never" else Confirm()
    for key, step in plan.items():
        if missing := spec.tasks[step.task].missing(step.slots):
            return Request(key, tuple(missing[0]))
    sure = standing.confidence > spec.thresholds.task
    if confirm == "never" or standing.agreed or (confirm == "unsure" and sure and standing.trusted):
        return Execute()
    return Confirm()
