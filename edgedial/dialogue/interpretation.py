"""From a recognizer's alternatives to what the user did."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.domain.schema import Task
from edgedial.domain.templates import phrases
from edgedial.language.english import NEGATIONS, NO, is_dangling
from edgedial.language.text import plain_words
from edgedial.protocol.events import Transcript
from edgedial.understanding import AddStep, AnyAct, Context, Edit, Understander, UserAct
from edgedial.understanding.in_context import meaning_of

# Against the room's talk. A faint turn doesn't stand out from it, but comes just when a reply is due.
Prominence = Literal["clear", "faint", "ambient"]


@dataclass(frozen=True)
class Circumstances:
    """How and when a turn was said. These are recorded with it, so that a replay needs no clock."""

    addressed: bool = True  # it is known to be meant for the robot, as typed text is
    clipped: bool = False  # its start or end may be lost
    prominence: Prominence = "clear"
    is_immediate: bool = True  # it came soon after the dialogue's last line
    is_early: bool = False  # it began before that line had been spoken, and so can't answer it
    interrupts: bool = False  # it was heard over that line, which the robot has paused for it
    is_late: bool = False  # it has waited so long in a backlog that it may no longer hold
    is_drowned: bool = False  # by the robot's own voice, or broken off by a gap. It can only stop the robot.


@dataclass(frozen=True)
class Turn:
    """The readings of all alternatives, each with its chance of being what the user meant."""

    acts: tuple[UserAct, ...]
    text: str = ""  # the likeliest
    dangling: float = 0  # the chance that its last words call for more, understood or not
    noisiness: float = 0  # of its sound, from 0 to 1
    circumstances: Circumstances = Circumstances()
    is_too_long: bool = False

    @classmethod
    def of(
        cls,
        transcripts: Sequence[Transcript],
        understander: Understander,
        context: Context,
        domain: Domain,
        known: dict[str, list[UserAct]] | None = None,
    ) -> "Turn":
        """Understand each transcript. `known` holds what texts mean in this context, and gains the new ones."""
        known = {} if known is None else known
        for text in (transcript.text for transcript in transcripts if transcript.text not in known):
            known[text] = meaning_of(text, understander, context, domain)
        acts = (
            replace(act, probability=act.probability * transcript.probability)
            for transcript in transcripts
            for act in known[transcript.text]
        )
        may_add = bool(context.plan)
        dangling = sum(heard.probability for heard in transcripts if is_dangling(plain_words(heard.text), may_add))
        return cls(tuple(acts), transcripts[0].text if transcripts else "", dangling)

    def chance(self, holds: Callable[[UserAct], object]) -> float:
        """The chance that the right reading is one of which this holds."""
        return sum(act.probability for act in self.acts if holds(act))

    @cached_property
    def likeliest_act(self) -> tuple[AnyAct, float]:
        chances: dict[AnyAct, float] = defaultdict(float)
        for reading in self.acts:
            if reading.act != "none":
                chances[reading.act] += reading.probability
        nothing = max(0, 1 - sum(chances.values()))
        if chances["stop"] >= tuning.min_stop_probability:
            return "stop", chances["stop"]
        act = max(chances, key=chances.__getitem__)
        enough = tuning.worth_asking if act == "inform" else nothing
        return (act, chances[act]) if chances[act] > enough else ("none", nothing)

    @property
    def act(self) -> AnyAct:
        return self.likeliest_act[0]

    @property
    def is_addressed(self) -> bool:
        """Whether it was typed or the like, or holds the address word."""
        return self.circumstances.addressed or self.chance(lambda act: act.addressed) > 0.5

    @property
    def finished(self) -> float:
        """The chance that no more words follow. What wasn't understood may be the start of anything."""
        understood = sum(act.probability for act in self.acts)
        broken = max(self.dangling, self.chance(lambda act: not act.finished))
        whole = sum(act.probability * act.finished for act in self.acts) / max(understood, 0.5)
        return whole * float(np.interp(broken, tuning.broken_off_range, [1, 0]))

    @property
    def stopping(self) -> float:
        return self.chance(lambda reading: reading.act == "stop")

    @property
    def plain_stopping(self) -> float:
        """The chance that it says "stop" or another phrase for it, whatever a model may read into it."""
        return self.chance(lambda reading: reading.act == "stop" and not reading.is_inferred)

    @property
    def editing(self) -> float:
        return self.chance(lambda act: act.edits)

    @property
    def has_edits(self) -> bool:
        return self.editing > tuning.worth_asking

    @property
    def reservation(self) -> str:
        """The words that keep it from being a plain yes, if it likely has such."""
        reserved = [act for act in self.acts if act.reservation]
        is_likely = self.chance(lambda act: act.reservation) > self.chance(lambda act: not act.reservation)
        return max(reserved, key=lambda act: act.probability).reservation if is_likely else ""

    @property
    def best(self) -> tuple[Edit, ...]:
        """The edits of the likeliest reading that has any."""
        telling = [act for act in self.acts if act.edits]
        return max(telling, key=lambda act: act.probability).edits if telling else ()

    @property
    def amends(self) -> bool:
        """Whether it changes a plan, as against giving one."""
        return not all(isinstance(edit, AddStep) and not edit.extra for edit in self.best)

    def command_after_halt(self) -> "Turn | None":
        """The command that follows the halt, if the turn is like "cancel that and go to the bedroom"."""
        readings = tuple(reading for reading in self.acts if reading.act == self.act != "negate" and reading.edits)
        command = replace(self, acts=readings).as_new_command()
        return command if command.editing > 0.5 else None

    def as_new_command(self) -> "Turn":
        """Keep only the readings that give whole steps, for when the plan that the others were about is done with."""
        kept = (act for act in self.acts if all(isinstance(edit, AddStep) for edit in act.edits))
        return replace(self, acts=tuple(replace(act, act="inform") if act.edits else act for act in kept))

    def cues(self, task: Task) -> bool:
        """Whether it holds the task's `together_cue`."""
        if not task.together_cue:
            return False
        said = f" {' '.join(plain_words(self.text))} "
        is_denied = not (NEGATIONS - {NO}).isdisjoint(said.split())
        return not is_denied and any(f" {' '.join(plain_words(cue))} " in said for cue in phrases(task.together_cue))
