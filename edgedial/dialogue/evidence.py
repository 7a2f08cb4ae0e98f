"""Splits a turn's readings into single (step, slot, value) acts, and sums the equal ones."""

from collections.abc import Mapping, Sequence

from edgedial.dialogue.alignment import aligned
from edgedial.dialogue.belief import TASK, Belief, Evidence, Pair, Place, task_value
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import AddStep, DenyValue, Edit, RemoveStep, SetSlot, UserAct


def evidence_of(
    acts: Sequence[UserAct], belief: Belief, confirming: Mapping[int, Step], requested: int | None
) -> Evidence:
    """Sum up a turn. `confirming` is the plan that was read back, and `requested` the step whose slot was asked for."""
    turn = _Turn(belief, confirming, requested)
    for act in sorted(acts, key=lambda reading: -reading.probability):
        turn.add(act)
    return turn.evidence


def certainty_of(plan: Mapping[int, Step]) -> Evidence:
    """The evidence that leaves no doubt of `plan`."""
    evidence = Evidence(list(plan))
    for place, value in _pairs(plan).items():
        evidence.informed[place][value] = 1
    return evidence


def corrected(edits: Sequence[Edit], plan: Mapping[int, Step]) -> list[Pair]:
    """The values of `plan` that a correction replaces or denies."""
    return [
        ((edit.key, edit.slot), held)
        for edit in edits
        if isinstance(edit, SetSlot | DenyValue)
        and (held := plan[edit.key].slots.get(edit.slot))
        and (held != edit.value or isinstance(edit, DenyValue))
    ]


class _Turn:
    def __init__(self, belief: Belief, confirming: Mapping[int, Step], requested: int | None) -> None:
        self.evidence = Evidence(list(belief.order))
        self._belief, self._confirming, self._requested = belief, confirming, requested
        self._steps = {key: belief.likeliest_step(key)[0] for key in belief.order}

    def add(self, act: UserAct) -> None:
        told: dict[Place, Value | None] = {}
        if act.act == "affirm" and self._confirming:
            told = dict.fromkeys(self._belief.slots) | _pairs(self._confirming)
        elif act.act == "negate" and not act.edits:
            for pair in _pairs(self._confirming).items():
                self.evidence.denied[pair] += act.probability
        if added := [edit for edit in act.edits if isinstance(edit, AddStep)]:
            told |= self._restated(added, act.probability, told)
        for edit in act.edits:
            if isinstance(edit, AddStep) or edit.key not in self._belief.order:
                continue
            if isinstance(edit, SetSlot):
                told[edit.key, edit.slot] = edit.value
            elif isinstance(edit, RemoveStep):
                told[edit.key, TASK] = None
            elif isinstance(edit, DenyValue):
                told.pop((edit.key, edit.slot), None)
                self.evidence.denied[(edit.key, edit.slot), edit.value] += act.probability
        for (key, slot), value in told.items():
            # A value is no likelier than its step, unless the step is told too.
            share = 1 if (key, TASK) in told else self._belief.presence(key)
            self.evidence.informed[key, slot][value] += act.probability * share
            self.evidence.informed[key, slot][None] += act.probability * (1 - share)

    def _restated(
        self, added: list[AddStep], probability: float, told: Mapping[Place, object]
    ) -> dict[Place, Value | None]:
        old, extra = self._belief.order, added[0].extra
        steps = self._keyed([edit.step for edit in added], extra, added[0].after)
        news: dict[Place, Value | None] = {
            place: None for place in self._belief.slots if place[0] in steps and place[0] != self._requested
        }
        for place, value in _pairs(steps).items():
            # A default must not undo what was said before the robot asked for the rest.
            if value.text or place[0] != self._requested or place not in self._belief.slots or place[1] == TASK:
                news[place] = value
        if not extra and self._requested not in steps:
            is_new_request = steps.keys().isdisjoint(old)
            for key in (known for known in old if known not in steps):
                if is_new_request:
                    news[key, TASK] = None
                elif (key, TASK) not in told:
                    self.evidence.informed[key, TASK][None] += tuning.left_out_doubt * probability
        return news

    def _keyed(self, steps: list[Step], extra: bool, after: int | None) -> dict[int, Step]:
        """Give each step the key of its like in the belief or in a better reading, or else a new one."""

        def likeness(key: int, step: Step) -> float:
            known, is_old = self._steps[key], key in self._belief.order
            same_task = known.task == step.task
            if is_old and (extra or not same_task):
                return 0
            shared = sum(known.slots.get(slot) == value for slot, value in step.slots.items())
            return 0.1 + same_task + shared + 10 * (key == self._requested)

        order = self.evidence.order
        partners = aligned(order, steps, likeness)
        keyed = {}
        for index, step in enumerate(steps):
            if (key := partners.get(index)) is None:
                key = max(self._steps, default=-1) + 1
                following = next((partner for at, partner in partners.items() if at > index), None)
                end = order.index(after) + 1 + index if after in order and after is not None else len(order)
                order.insert(end if following is None else order.index(following), key)
                self._steps[key] = step
            keyed[key] = step
        return keyed


def _pairs(plan: Mapping[int, Step]) -> dict[Place, Value]:
    return {
        (key, slot): value
        for key, step in plan.items()
        for slot, value in [(TASK, task_value(step.task)), *step.slots.items()]
    }
