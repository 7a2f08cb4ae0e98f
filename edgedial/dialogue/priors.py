"""What earlier turns say of this one: a value heard before is likelier, and a refused one is not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from edgedial.dialogue.belief import TASK, Belief
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import AddStep, Context, SetSlot, UserAct

Fact = tuple[str, str, Value]  # a task, a slot and its value


@dataclass(frozen=True)
class Refusals:
    """What the user has said no to."""

    values: frozenset[Fact] = frozenset()
    plans: tuple[tuple[Step, ...], ...] = ()


def reweighed(turn: Turn, refused: Refusals, earlier: Belief, context: Context) -> Turn:
    """Shift chance among the readings with edits. They keep their sum, so a clear return to a refused value holds."""
    if not earlier.order and refused == Refusals():
        return turn
    heard = {
        (earlier.likeliest_step(key)[0].task, slot, value): belief
        for (key, slot), values in earlier.slots.items()
        for value, belief in values.items()
        if slot != TASK
    }

    def weight(act: UserAct) -> float:
        result = tuning.refused_weight if _is_refused(act, refused, context) else 1
        # An answer or a correction is there to change something. A command may well be the same again.
        may_repeat = context.offered or all(isinstance(edit, AddStep) for edit in act.edits)
        echo = tuning.heard_before_weight if may_repeat and not context.sent else 0
        for fact in _facts(act, context):
            result *= tuning.refused_weight if fact in refused.values else 1 + echo * heard.get(fact, 0)
        return result * act.probability

    telling = [act for act in turn.acts if act.edits and act.probability]
    weights = [weight(act) for act in telling]
    scale = sum(act.probability for act in telling) / (sum(weights) or 1)
    shifted = (replace(act, probability=scale * share) for act, share in zip(telling, weights, strict=True))
    return replace(turn, acts=(*shifted, *(act for act in turn.acts if not act.edits)))


def facts_of(steps: Iterable[Step]) -> set[Fact]:
    return {(step.task, slot, value) for step in steps for slot, value in step.slots.items()}


def _is_refused(act: UserAct, refused: Refusals, context: Context) -> bool:
    """Whether a reading gives a refused plan again. After a "no", the user hardly means just what was read back."""
    steps = tuple(edit.step for edit in act.edits if isinstance(edit, AddStep))
    return steps in refused.plans or ((act.act == "negate" or context.declined) and not act.changes(context.plan))


def _facts(act: UserAct, context: Context) -> Iterator[Fact]:
    for edit in act.edits:
        if isinstance(edit, AddStep):
            yield from facts_of([edit.step])
        elif isinstance(edit, SetSlot):
            yield context.plan[edit.key].task, edit.slot, edit.value
