"""Finds what an answer or a correction such as "no, the bedroom" is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.plan import Step, Value
from edgedial.understanding import Context, DenyValue, Edit, RemoveStep, SetSlot

# How much likelier each sign makes it that a step or slot is meant
REQUESTED = 1000
NAMED = 100  # "no, two coffees" is about the coffee
EMPTY = 0.01  # a correction is about something that was read back


def targets(
    given: Mapping[str, Value], denied: Mapping[str, Value], context: Context, domain: Domain
) -> Iterator[tuple[float, tuple[Edit, ...]]]:
    """Each step that could take the values `given` in place of those `denied`: a weight, and the edits."""
    for key, step in reversed(list(context.plan.items())):
        task = domain.spec.tasks[step.task]
        if not given.keys() <= set(task.slots) or any(step.slots.get(slot) != each for slot, each in denied.items()):
            continue
        weight = 1.0
        for slot, value in given.items():
            held = step.slots.get(slot)
            if context.requested and key == context.requested[0] and slot in context.requested[1]:
                weight *= REQUESTED
            elif held is None:
                weight *= EMPTY
            elif held == value and slot not in task.optional:
                weight *= NAMED
        edits: list[Edit] = [
            SetSlot(*place, value if held.ref is None else replace(value, ref=held.ref, text=held.text))
            for slot, value in given.items()
            for place, held in (_linked(key, slot, context) or {(key, slot): value}).items()
        ]
        if denied and not given and _is_one_of_several(step, list(denied), context, domain):
            edits.append(RemoveStep(key))
        else:
            edits += (
                DenyValue(*place, value)
                for slot, value in denied.items()
                if slot not in given
                for place in _linked(key, slot, context)
            )
        yield weight, tuple(edits)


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


def _is_one_of_several(step: Step, denied: Sequence[str], context: Context, domain: Domain) -> bool:
    """ "No muffin" drops a line of an order, where "not the kitchen" only empties a slot."""
    is_list = len(context.plan) > 1 and all(other.task == step.task for other in context.plan.values())
    return is_list and not domain.spec.tasks[step.task].missing(denied)
