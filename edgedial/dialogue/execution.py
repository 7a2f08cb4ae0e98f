"""What the robot is doing, as far as the dialogue knows. It lasts from one dialogue to the next.

A program need not report. A plan that nobody reports on may be running for ever, or until the next one is sent.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from edgedial.dialogue.belief import relinked
from edgedial.dialogue.tuning import tuning
from edgedial.errors import InputError
from edgedial.protocol.calls import Report, StepStatus
from edgedial.protocol.events import Plan
from edgedial.protocol.plan import Step

Phase = Literal["resting", "sent", "running", "paused", "failed"]
Halt = Literal["wait", "stop"]


@dataclass(frozen=True)
class Job:
    """A step that was sent."""

    plan: str  # its id
    index: int
    step: Step
    # A step is passed when the program has gone on to a later one without calling it done.
    status: StepStatus | Literal["sent", "passed"] = "sent"

    def is_for(self, plan: str, index: int) -> bool:
        return (self.plan, self.index) == (plan, index)


@dataclass(frozen=True)
class Execution:
    jobs: tuple[Job, ...] = ()  # of the plans in hand, in order
    halted_by: Halt | None = None
    is_reported: bool = False  # the program has shown that it reports
    sizes: tuple[tuple[str, int], ...] = ()  # the latest plans' ids, with how many steps each has

    @cached_property
    def left(self) -> dict[int, Job]:
        """The jobs that are still to be done, by keys that count from 0."""
        return dict(enumerate(job for job in self.jobs if job.status not in ("done", "passed")))

    @cached_property
    def steps(self) -> dict[int, Step]:
        """The steps of those jobs, as one plan."""
        steps: dict[int, Step] = {}
        for key, job in self.left.items():
            steps[key] = relinked(job.step, list(steps.values()))
        return steps

    @property
    def phase(self) -> Phase:
        if not self.left:
            return "resting"
        if self.halted_by:
            return "paused"
        if any(job.status == "failed" for job in self.left.values()):
            return "failed"
        return "running" if self.is_reported else "sent"

    @property
    def may_be_moving(self) -> bool:
        return not self.halted_by and any(job.status != "done" for job in self.jobs)

    def is_done(self, job: Job) -> bool:
        return any(known.is_for(job.plan, job.index) and known.status == "done" for known in self.jobs)

    def sending(self, plan: Plan) -> "Execution":
        """A program that reports may have several plans in hand. Of any other, only the latest plan is known."""
        earlier = self.jobs if self.is_reported and self.may_be_moving else ()
        jobs = (*earlier, *(Job(plan.id, index, step) for index, step in enumerate(plan.steps)))
        sizes = (*self.sizes, (plan.id, len(plan.steps)))
        return Execution(jobs[-tuning.kept_jobs :], None, self.is_reported, sizes[-tuning.kept_plans :])

    def halting(self, halt: Halt) -> "Execution":
        """Keep what is left, so that the user can have the robot carry on."""
        return replace(self, halted_by="stop" if self.halted_by == "stop" else halt)

    def cancelling(self) -> "Execution":
        return replace(self, jobs=(), halted_by=None)

    def without_steps(self) -> "Execution":
        """For a domain with other tasks. The robot may still be moving, but nothing can be corrected or sent again."""
        return replace(self, jobs=tuple(replace(job, status="passed") for job in self.jobs if job.status != "done"))

    def reporting(self, report: Report) -> "Execution":
        """A report on a plan that was dropped meanwhile changes nothing."""
        size = dict(self.sizes).get(report.plan)
        if size is None:
            raise InputError(f'report: no plan "{report.plan}" was sent lately. Give the id of a `plan` event.')
        if report.step >= size:
            raise InputError(f"report: this plan has the steps 0 to {size - 1}, and no step {report.step}.")
        jobs = list(self.jobs)
        if (at := next((at for at, job in enumerate(jobs) if job.is_for(report.plan, report.step)), None)) is not None:
            jobs[:at] = (replace(job, status="passed") if _is_overtaken(job, report) else job for job in jobs[:at])
            jobs[at] = replace(jobs[at], status=report.status)
        return replace(self, jobs=tuple(jobs), is_reported=True)


def _is_overtaken(earlier: Job, report: Report) -> bool:
    """Whether a report shows that the program has left an earlier job behind. Steps may well run side by side."""
    if earlier.status == "done":
        return False
    return (
        earlier.plan != report.plan
        or earlier.status == "failed"
        or (earlier.status, report.status) == ("sent", "started")
    )
