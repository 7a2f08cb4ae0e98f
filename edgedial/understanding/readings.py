"""From marked and filled parts of a sentence to user acts. The templates and the model both come this way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from edgedial.domain.grammar import Mark
from edgedial.domain.loading import Domain
from edgedial.domain.schema import PRONOUN
from edgedial.language.english import FUNCTION_WORDS, NO, VERDICTS, is_addition
from edgedial.language.text import plain_words
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import AddStep, AnyAct, Context, UserAct
from edgedial.understanding.answers import setting, targets, withdrawn
from edgedial.understanding.matching import Filled, Match
from edgedial.understanding.references import completed
from edgedial.understanding.tuning import tuning

# Of several acts in a sentence the first here counts, so "okay, stop" stops.
PRECEDENCE: tuple[AnyAct, ...] = (
    *("stop", "cancel", "restart", "wait", "negate", "repeat", "status", "abilities", "availability"),
    *("resume", "affirm", "enough", "bye", "aside", "thank", "greet"),
)
# With these, the rest of the sentence is no command: "do you have croissants" orders nothing.
_FINAL = ("stop", "cancel", "restart", "repeat", "status", "abilities", "availability")
_HALTS = ("stop", "cancel", "wait")


class _Reading(NamedTuple):
    weight: float  # against other readings of the same text
    act: UserAct


def readings(matches: Iterable[Match], text: str, context: Context, domain: Domain) -> list[UserAct]:
    distinct: list[_Reading] = []
    for found in matches:
        distinct += (reading for reading in _readings(found, text, context, domain) if reading not in distinct)
    distinct.sort(key=lambda reading: -reading.weight)
    # Each reading counts half the one before, so that of equals there is still one to ask about.
    weights = [reading.weight / 2**rank for rank, reading in enumerate(distinct)]
    return [
        replace(act, probability=act.probability * weight / sum(weights))
        for weight, (_, act) in zip(weights, distinct, strict=True)
    ]


def address_marks(words: Sequence[str], domain: Domain) -> list[Mark]:
    """A mark for each address word that comes first, second or last. Free wording has no template to show it."""
    return [
        Mark("address")
        for address in map(plain_words, domain.spec.address)
        if any(tuple(words[at : at + len(address)]) == address for at in (0, 1, len(words) - len(address)))
    ]


def _readings(found: Match, text: str, context: Context, domain: Domain) -> Iterator[_Reading]:
    marks = [part for part in found.trail if isinstance(part, Mark)]
    # With no act, nothing but the address word was said, or else more follows.
    act: AnyAct = next((act for act in PRECEDENCE if Mark("act", act) in marks), "greet")
    leads_in = act == "greet" or (act == "negate" and bool(context.plan) and not context.sent)
    bare = UserAct(
        act, 1.0, addressed=Mark("address") in marks, finished=tuning.finished_after_lead_in if leads_in else 1
    )
    kinds = {mark.kind for mark in marks}
    words = domain.vocabulary.plain(text)
    # "Stop, don't go" stops, and "don't stop" doesn't.
    if next((mark.name for mark in marks if mark.kind == "act" and mark.name in ("forbid", *_HALTS)), "") == "forbid":
        yield _Reading(1, replace(bare, act="negate", edits=withdrawn(_steps(found), context)))
    elif act in _FINAL or (act in ("negate", "wait") and not context.plan):
        yield _Reading(1, bare)
    elif "step" in kinds:
        extra = bool(context.plan) and ("extra" in kinds or is_addition(words))
        yield _command(found, informing(bare, context), context, domain, extra)
    elif "choice" in kinds:
        if context.requested and context.offered:
            (key, [slot]), index = context.requested, next(int(mark.name) for mark in marks if mark.kind == "choice")
            yield _Reading(
                1, replace(bare, act="inform", edits=setting(key, slot, context.offered[index], context), finished=1)
            )
    elif kinds & {"answer", "denial", "removal"}:
        answers = _answer(found, words, bare, context, domain)
        # A "no" holds even when the rest makes no sense. A "yes" doesn't.
        yield from answers or (
            [_Reading(tuning.senseless_correction_weight, bare)] if act in ("negate", "wait") else []
        )
    else:
        yield _Reading(1, bare)


def _steps(found: Match) -> list[Step]:
    said: list[tuple[str, dict[str, Value]]] = []
    for part in found.trail:
        if isinstance(part, Mark) and part.kind == "step":
            said.append((part.name, {}))
        elif isinstance(part, Filled) and said:
            said[-1][1][part.slot] = part.value
    return [Step(task, slots) for task, slots in said]


def _command(found: Match, act: UserAct, context: Context, domain: Domain, extra: bool) -> _Reading:
    said = _steps(found)
    groups = completed(said, domain, list(context.plan.values()))
    steps = [step for group in groups for step in group]
    dangling = sum(len(step.slots.keys() - group[0].slots.keys()) for step, group in zip(said, groups, strict=True))
    lacking = [bool(domain.spec.tasks[step.task].missing(step.slots)) for step in steps]
    # What is missing will be asked for. But "a latte with" lacks nothing, and yet isn't the whole order.
    sure = (found.whole or lacking[-1]) and found.certain
    edits = tuple(AddStep(step, extra) for step in steps)
    finished = 0 if lacking[-1] or not found.whole else tuning.finished_with_room_for_more if found.ahead > 1 else 1
    act = replace(act, probability=1.0 if sure else tuning.guess_trust, edits=edits, finished=finished)
    return _Reading(tuning.dangling_pronoun_weight**dangling, act)


def _answer(found: Match, words: list[str], bare: UserAct, context: Context, domain: Domain) -> list[_Reading]:
    given: dict[str, Value] = {}
    denied: dict[str, Value] = {}
    requested = context.requested[1] if context.requested else ()
    for before, part in zip(found.trail, found.trail[1:], strict=False):
        if isinstance(part, Filled):
            values = denied if before in (Mark("denial"), Mark("removal")) else given
            # Or else "yes sir" would name a thing.
            is_name = part.slot in requested or (part.start and words[part.start - 1] in FUNCTION_WORDS - {NO})
            if part.slot in values or part.value.kind == PRONOUN or not (part.value.listed or is_name):
                return []
            if part.end == part.start + 1 and words[part.start] in VERDICTS and part.slot not in requested:
                return []
            values[part.slot] = part.value
    if denied:
        bare = replace(bare, act="negate")
    elif Mark("answer", "replacing") in found.trail:
        return []
    options = list(targets(given, denied, context, domain, removing=Mark("removal") in found.trail))
    is_after_no = any(isinstance(part, Filled) and words[part.start - 1] == NO for part in found.trail)
    if bare.act == "negate" and len(given) == 1 and not denied and is_after_no:
        options = list(targets({}, given, context, domain)) or options  # "no muffin"
    trust = 1.0 if found.certain else tuning.guess_trust
    act = replace(informing(bare, context), probability=trust, finished=1)
    return [_Reading(weight, replace(act, edits=edits)) for weight, edits in options]


def informing(act: UserAct, context: Context) -> UserAct:
    """The act of a sentence that has edits. The "okay" of "okay, follow me" answers nothing."""
    act = replace(act, act="negate") if act.act == "wait" else act
    answers = act.act == "negate" or (act.act == "affirm" and context.plan and not context.sent)
    return act if answers else replace(act, act="inform")
