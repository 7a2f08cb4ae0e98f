"""What both trained understanders share: a sentence that fits a template skips the model."""

from abc import ABC, abstractmethod

from edgedial.domain.grammar import Mark
from edgedial.domain.loading import Domain
from edgedial.understanding import AddStep, Context, UserAct
from edgedial.understanding.matching import match
from edgedial.understanding.readings import readings


class TrainedUnderstander(ABC):
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def understand(self, text: str, context: Context) -> list[UserAct]:
        found = match(self._domain, text, replying=bool(context.plan))
        by_template = readings(found, text, context, self._domain)
        # Where tasks carry over, a template can't tell what a command keeps of the earlier ones.
        builds_on = self._domain.spec.carry_over and (context.plan or context.done)
        is_enough = not (builds_on and any(isinstance(edit, AddStep) for each in by_template for edit in each.edits))
        # However the model might read "stop ...", it stops the robot.
        if by_template and all(
            (each.whole and each.certain and is_enough) or Mark("act", "stop") in each.trail for each in found
        ):
            return by_template
        # A sentence that stops inside a template may go on, even if the model finds it whole.
        broke_off = any(each.edits for each in by_template) and not any(each.whole for each in found)
        # If the model sees no request, a template's guess at an unlisted value is dropped.
        return self.by_model(text, context, whole=not broke_off) or (
            by_template if all(each.certain for each in found) else []
        )

    @abstractmethod
    def by_model(self, text: str, context: Context, whole: bool = True) -> list[UserAct]: ...
