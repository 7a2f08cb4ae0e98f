"""What both trained understanders share: a sentence that fits a template skips the model."""

from abc import ABC, abstractmethod
from dataclasses import replace

from edgedial.domain.grammar import Mark
from edgedial.domain.loading import Domain
from edgedial.language.english import asked_ability
from edgedial.understanding import AddStep, AnyAct, Context, UserAct
from edgedial.understanding.matching import match
from edgedial.understanding.readings import readings
from edgedial.understanding.tuning import tuning


class TrainedUnderstander(ABC):
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def understand(self, text: str, context: Context) -> list[UserAct]:
        matches = match(self._domain, text, replying=bool(context.plan))
        by_template = readings(matches, text, context, self._domain)
        said = {act.act for act in by_template}
        # Where tasks carry over, a template can't tell what a command keeps of the earlier ones.
        builds_on = self._domain.spec.carry_over and (context.plan or context.done)
        is_enough = not (builds_on and any(isinstance(edit, AddStep) for act in by_template for edit in act.edits))
        # However the model might read "stop ...", it stops the robot.
        if by_template and all(
            (found.whole and found.certain and is_enough) or Mark("act", "stop") in found.trail for found in matches
        ):
            return by_template
        # A sentence that stops inside a template may go on, even if the model finds it whole.
        broke_off = any(act.edits for act in by_template) and not any(found.whole for found in matches)
        by_model = self._doubting_questions(self.by_model(text, context, whole=not broke_off), text)
        if not said.isdisjoint(("cancel", "wait")) and not self._knows_better(said, by_model):
            return by_template
        # If the model sees no request, a template's guess at an unlisted value is dropped.
        return by_model or (by_template if all(found.certain for found in matches) else [])

    def _knows_better(self, said: set[AnyAct], by_model: list[UserAct]) -> bool:
        """Whether the model has found what the words after "cancel" or "wait" ask for.

        It was not trained on those acts, so it may take "cancel the trip to the kitchen" for a command.
        """
        useful = (act for act in by_model if act.edits and ("wait" in said or act.act == "negate"))
        return sum(act.probability for act in useful) > 0.5

    def _doubting_questions(self, acts: list[UserAct], text: str) -> list[UserAct]:
        """Make a guess of "can you reach the shelf", where no template has the verb. It may be only a question."""
        verb = asked_ability(self._domain.vocabulary.plain(text))
        return acts if verb is None or verb in self._domain.vocabulary.spellings else capped(acts)

    @abstractmethod
    def by_model(self, text: str, context: Context, whole: bool = True) -> list[UserAct]: ...


def capped(acts: list[UserAct]) -> list[UserAct]:
    """Scale `acts` down to a guess: together enough to ask, and too little to act."""
    trust = tuning.guess_trust / max(tuning.guess_trust, sum(act.probability for act in acts))
    return [replace(act, probability=trust * act.probability) for act in acts]
