"""Tracks what the robot believes was asked of it: a probability for each (step, slot, value).

The rules are those of Barroca (2019), after Wang and Lemon (2013), with new evidence displacing old.
A step's task is one of its slots. What a slot's values lack of 1 is the belief that it is absent.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from edgedial.dialogue.tuning import tuning
from edgedial.protocol.events import Beliefs, SlotBelief
from edgedial.protocol.plan import Step, Value

TASK = ""  # the slot that holds a step's task; no domain can use this name
Place = tuple[int, str]  # a step's key, and a slot
Pair = tuple[Place, Value]
Missing = Callable[[Step], Iterable[Sequence[str]]]  # what a step lacks; any one slot of each group will do


def task_value(task: str) -> Value:
    """Wrap a task's name as a value for the slot `TASK`."""
    return Value(task, TASK)


@dataclass
class Evidence:
    """One turn's readings, split into single acts and summed. A value of None says that the slot is absent."""

    order: list[int]  # the keys of all steps, old and new
    informed: dict[Place, dict[Value | None, float]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(float))
    )
    denied: dict[Pair, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(frozen=True)
class Belief:
    """The order of the steps, by their keys, and the probability of each value in each of their slots."""

    order: tuple[int, ...] = ()
    slots: Mapping[Place, Mapping[Value, float]] = field(default_factory=dict)

    def updated(self, evidence: Evidence) -> "Belief":
        """Return the belief after one turn's evidence.

        b = (1 - P(anything for this slot) - P(this value denied)) b + P(this value)

        With one value that is Barroca's 1 - (1 - b)(1 - P) for inform and affirm, and his b (1 - P) for negate.
        """
        slots = {}
        for place in [*self.slots, *evidence.informed]:
            old, heard = self.slots.get(place, {}), evidence.informed.get(place, {})
            kept = 1 - sum(heard.values())
            beliefs = {
                value: max(0, kept - evidence.denied.get((place, value), 0)) * old.get(value, 0) + heard.get(value, 0)
                for value in dict.fromkeys([*heard, *old])
                if value
            }
            slots[place] = {value: min(belief, 1) for value, belief in beliefs.items() if belief > tuning.min_belief}
        order = tuple(key for key in evidence.order if slots.get((key, TASK)))
        return Belief(order, {place: values for place, values in slots.items() if values and place[0] in order})

    def shown(self) -> Beliefs:
        """The event that lists these beliefs, step by step, with the task and the likeliest values first."""
        return Beliefs(
            tuple(
                SlotBelief(index, slot or "task", value.value, belief)
                for index, key in enumerate(self.order)
                for slot in sorted(slot for owner, slot in self.slots if owner == key)
                for value, belief in sorted(self.slots[key, slot].items(), key=lambda pair: -pair[1])
            )
        )

    def presence(self, key: int) -> float:
        """The belief that the step `key` was asked for, whatever its task."""
        return min(1, sum(self.slots[key, TASK].values()))

    @property
    def requested(self) -> float:
        """The belief that anything was asked at all."""
        return max(map(self.presence, self.order), default=0)

    def likeliest_step(self, key: int, missing: Missing = lambda _: ()) -> tuple[Step, float]:
        """The likeliest form of the step `key`, and the chance that all of it is right if it was asked for."""
        presence = self.presence(key)
        task, chance = max(self.slots[key, TASK].items(), key=lambda pair: pair[1])
        slots, chance = {}, chance / presence
        for (step_key, slot), values in self.slots.items():
            if step_key == key and slot != TASK:
                filled = sum(values.values())
                value, belief = max(values.items(), key=lambda pair: pair[1])
                if belief > presence - filled:
                    slots[slot] = value
                chance *= max(belief, presence - filled) / max(presence, filled)
        # A slot that has to be filled is not absent just because it was half heard.
        for either in missing(Step(str(task.value), slots)):
            rivals = (
                (belief, slot, value) for slot in either for value, belief in self.slots.get((key, slot), {}).items()
            )
            if best := max(rivals, key=lambda rival: rival[0], default=None):
                belief, slot, value = best
                if belief > tuning.worth_asking * presence:
                    slots[slot] = value
                    chance *= belief / (presence - sum(self.slots[key, slot].values()))
        return Step(str(task.value), slots), chance

    def likeliest_plan(self, missing: Missing = lambda _: ()) -> tuple[dict[int, Step], float]:
        """The likeliest plan, by its steps' keys, and the chance that all of it is right.

        That chance covers what the plan leaves out too.
        """
        plan: dict[int, Step] = {}
        confidence = requested = self.requested
        for key in self.order:
            share = self.presence(key) / requested
            if share > 0.5:
                step, chance = self.likeliest_step(key, missing)
                plan[key] = relinked(step, list(plan.values()))
                confidence *= share * chance
            else:
                confidence *= 1 - share
        return plan, confidence


def relinked(step: Step, earlier: list[Step]) -> Step:
    """Point each pronoun's `ref` at the last of the `earlier` steps that names its value.

    Steps may have come or gone since the pronoun was said.
    """

    def origin(value: Value) -> int | None:
        named = (
            index
            for index, earlier_step in enumerate(earlier)
            for held in earlier_step.slots.values()
            if held == value and held.ref is None
        )
        return max(named, default=None)

    slots = {
        slot: value if value.ref is None else replace(value, ref=origin(value)) for slot, value in step.slots.items()
    }
    return Step(step.task, slots)
