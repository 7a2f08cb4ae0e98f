"""Finds what an answer or a correction such as "no, the bedroom" is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import Context, DenyValue, Edit, RemoveStep, SetSlot
from edgedial.understanding.tuning import tuning


def targets(
    given: Mapping[str, Value], denied: Mapping[str, Value], context: Context, domain: Domain, removing: bool = False
) -> Iterator[tuple[float, tuple[Edit, ...]]]:
    """Each step that could take the values `given` in place of those `denied`: a weight, and the edits."""
    for key, step in reversed(list(context.plan.items())):
        task = domain.spec.tasks[step.task]
        if not given.keys() <= set(task.slots) or not all(_means(value, step, slot) for slot, value in denied.items()):
            continue
        weight = 1.0
        for slot, value in given.items():
            held = step.slots.get(slot)
            if context.requested and key == context.requested[0] and slot in context.requested[1]:
                weight *= tuning.requested_slot_weight
            elif held is None:
                weight *= tuning.empty_slot_weight
            elif held == value and slot not in task.optional:
                weight *= tuning.named_step_weight
        edits = [edit for slot, value in given.items() for edit in setting(key, slot, value, context)]
        is_essential = denied and not given and not denied.keys() <= set(task.optional)
        if is_essential and (removing or _is_list(context)):
            edits += map(
                RemoveStep, dict.fromkeys(other for slot in denied for other, _ in _linked(key, slot, context))
            )
        else:
            edits += (edit for slot in denied if slot not in given for edit in emptying(key, slot, context))
        yield weight, tuple(edits)


def setting(key: int, slot: str, value: Value, context: Context) -> tuple[Edit, ...]:
    return tuple(
        SetSlot(*place, value if held.ref is None else replace(value, ref=held.ref, text=held.text))
        for place, held in (_linked(key, slot, context) or {(key, slot): value}).items()
    )


def emptying(key: int, slot: str, context: Context) -> tuple[DenyValue, ...]:
    return tuple(DenyValue(*place, held) for place, held in _linked(key, slot, context).items())


def withdrawn(forbidden: Sequence[Step], context: Context) -> tuple[Edit, ...]:
    """Take the forbidden steps out of a longer plan, as for "don't go to the kitchen"."""
    keys = [
        key
        for key, step in context.plan.items()
        for unwanted in forbidden
        if unwanted.task == step.task
        and all(value.kind == PRONOUN or _means(value, step, slot) for slot, value in unwanted.slots.items())
    ]
    return tuple(map(RemoveStep, keys)) if len(keys) == len(forbidden) < len(context.plan) else ()


def _means(value: Value, step: Step, slot: str) -> bool:
    """Whether `value` names what the slot holds. "No milk" is about the soy milk."""
    held = step.slots.get(slot)
    return held is not None and (held == value or str(held.value).endswith(f" {value.value}"))


def _linked(key: int, slot: str, context: Context) -> dict[tuple[int, str], Value]:
    """This slot, if it is filled, and those that a pronoun ties to it."""
    value = context.plan[key].slots.get(slot)
    if value is None:
        return {}
    origin = list(context.plan).index(key) if value.ref is None else value.ref
    return {
        (other, name): held
        for index, (other, step) in enumerate(context.plan.items())
        for name, held in step.slots.items()
        if (other, name) == (key, slot) or (held == value and (held.ref == origin or index == origin == value.ref))
    }


def _is_list(context: Context) -> bool:
    """Whether the plan is like an order, from which "no muffin" drops a line. "Not the kitchen" only empties a slot."""
    return len(context.plan) > 1 and len({step.task for step in context.plan.values()}) == 1
