"""What earlier turns say of this one: a value heard before is likelier, and a refused one is not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from edgedial.dialogue.belief import TASK, Belief
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import AddStep, Context, SetSlot, UserAct

Fact = tuple[str, str, Value]  # a task, a slot and its value


@dataclass
class Priors:
    values: set[Fact] = field(default_factory=set)  # refused
    plans: list[list[Step]] = field(default_factory=list)  # refused

    def applied(self, turn: Turn, earlier: Belief, context: Context) -> Turn:
        """The readings with edits keep their sum. So a user who clearly returns to a refused value gets it."""
        heard = {
            (earlier.likeliest_step(key)[0].task, slot, value): belief
            for (key, slot), values in earlier.slots.items()
            for value, belief in values.items()
            if slot != TASK
        }

        def weight(act: UserAct) -> float:
            result = tuning.refused_weight if self._is_refused(act, context) else 1
            # An answer or a correction is there to change something. A command may well be the same again.
            echo = (
                tuning.heard_before_weight
                if context.offered or all(isinstance(each, AddStep) for each in act.edits)
                else 0
            )
            for fact in _facts(act, context):
                result *= tuning.refused_weight if fact in self.values else 1 + echo * heard.get(fact, 0)
            return result * act.probability

        telling = [each for each in turn.acts if each.edits and each.probability]
        weights = [weight(each) for each in telling]
        scale = sum(each.probability for each in telling) / (sum(weights) or 1)
        reweighed = (replace(act, probability=scale * each) for act, each in zip(telling, weights, strict=True))
        return replace(turn, acts=(*reweighed, *(each for each in turn.acts if not each.edits)))

    def _is_refused(self, act: UserAct, context: Context) -> bool:
        """After a "no", the user hardly means just what was read back."""
        steps, held = [each.step for each in act.edits if isinstance(each, AddStep)], list(context.plan.values())
        changes_nothing = steps == held or all(
            isinstance(each, SetSlot) and context.plan[each.key].slots.get(each.slot) == each.value
            for each in act.edits
        )
        return steps in self.plans or (changes_nothing and (act.act == "negate" or context.declined))


def facts_of(steps: Iterable[Step]) -> set[Fact]:
    return {(step.task, slot, value) for step in steps for slot, value in step.slots.items()}


def _facts(act: UserAct, context: Context) -> Iterator[Fact]:
    for edit in act.edits:
        if isinstance(edit, AddStep):
            yield from facts_of([edit.step])
        elif isinstance(edit, SetSlot):
            yield context.plan[edit.key].task, edit.slot, edit.value
