"""Finds what an answer or a correction such as "no, the bedroom" is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import PLURAL_PRONOUNS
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
            elif denied and slot not in denied:
                weight *= tuning.empty_slot_weight  # "not the bedroom, the office" is about one slot
            elif slot in task.optional:
                weight *= tuning.optional_slot_weight
        edits = [edit for slot, value in given.items() for edit in setting(key, slot, value, context)]
        edits += (edit for slot, value in given.items() for edit in _following(key, slot, value, context, domain))
        is_essential = denied and not given and not denied.keys() <= set(task.optional)
        if is_essential and (
            removing or _is_list(context) or any(_is_one_of_them(key, slot, context) for slot in denied)
        ):
            edits += map(
                RemoveStep, dict.fromkeys(other for slot in denied for other, _ in _linked(key, slot, context))
            )
        else:
            edits += (edit for slot in denied if slot not in given for edit in emptying(key, slot, context))
        yield weight, tuple(edits)


def setting(key: int, slot: str, value: Value, context: Context) -> tuple[Edit, ...]:
    return tuple(
        SetSlot(*place, value if held.ref is None else replace(value, ref=held.ref, text=held.text))
        for place, held in (_linked(key, slot, context) | _siblings(key, slot, context) or {(key, slot): value}).items()
    )


def _following(key: int, slot: str, value: Value, context: Context, domain: Domain) -> Iterator[Edit]:
    """When a thing is asked for again, the later steps that called it "it" lack it too. They get the answer as well."""
    pronouns, keys = domain.spec.slot(slot).pronouns, list(context.plan)
    if not pronouns or slot in context.plan[key].slots:
        return
    for later in keys[keys.index(key) + 1 :]:
        step = context.plan[later]
        if any(slot in either for either in domain.spec.tasks[step.task].missing(step.slots)):
            yield SetSlot(later, slot, replace(value, ref=keys.index(key), text=pronouns[0]))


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


def _siblings(key: int, slot: str, context: Context) -> dict[tuple[int, str], Value]:
    """The same value in the other steps that one "them" has given, as the "to Ana" of "bring them to Ana"."""
    step = context.plan[key]
    if slot not in step.slots or not _has_them(step) or step.slots[slot].text in PLURAL_PRONOUNS:
        return {}
    alike = (other for other, held in context.plan.items() if held.task == step.task and _has_them(held))
    return {
        (other, slot): step.slots[slot] for other in alike if context.plan[other].slots.get(slot) == step.slots[slot]
    }


def _has_them(step: Step) -> bool:
    return any(value.text in PLURAL_PRONOUNS for value in step.slots.values())


def _is_one_of_them(key: int, slot: str, context: Context) -> bool:
    """Whether the value is one of several that "them" stands for. Without it, the others still make a plan."""
    them = {value for step in context.plan.values() for value in step.slots.values() if value.text in PLURAL_PRONOUNS}
    return len(them) > 1 and context.plan[key].slots.get(slot) in them


def _is_list(context: Context) -> bool:
    """Whether the plan is like an order, from which "no muffin" drops a line. "Not the kitchen" only empties a slot."""
    return len(context.plan) > 1 and len({step.task for step in context.plan.values()}) == 1
