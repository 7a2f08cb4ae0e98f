"""Whether a sentence halts the robot. A tracker may miss a "stop" among other words, and takes any "no" for one."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from edgedial.domain.grammar import Mark
from edgedial.domain.phrasebook import ADDRESS, ASSENT, CORRECTION, FILLER, REMOVAL, UNKNOWN, Phrase
from edgedial.language.english import DO, POINTING_WORDS
from edgedial.language.idioms import clauses, is_no_with_noun, splits
from edgedial.understanding import AnyAct, Context, UserAct
from edgedial.understanding.matching import match
from edgedial.understanding.sentence import Sentence, chance_of

HALTS: tuple[AnyAct, ...] = ("stop", "cancel", "restart")
OBJECTING = {*HALTS, "negate", "forbid", "wait", CORRECTION, REMOVAL}
_AROUND_A_HALT = {*HALTS, ADDRESS, ASSENT, FILLER, "negate", "affirm", "wait", "thank"}
_SOOTHING: dict[str, AnyAct] = {"resume": "resume", "enough": "enough", "aside": "aside", "affirm": "aside"}


def halting_clause(sentence: Sentence, understand: Callable[[str], list[UserAct]]) -> list[UserAct]:
    """The readings, if a clause only says "stop", or if a new command follows "cancel that" and its like."""
    if sentence.kinds.isdisjoint(HALTS):
        return []

    def halt_of(clause: str) -> AnyAct | None:
        kinds = Sentence(clause, sentence.domain).kinds
        return next((halt for halt in HALTS if halt in kinds and kinds <= _AROUND_A_HALT), None)

    # The longest lead-in that only halts, as in "no, wait, cancel that, ..."
    leads = takewhile(lambda split: Sentence(split[0], sentence.domain).kinds <= _AROUND_A_HALT, splits(sentence.text))
    lead, rest = [("", ""), *leads][-1]
    if rest and (halt := halt_of(lead)) and (commands := [act for act in understand(rest) if act.act == "inform"]):
        bare = replace(sentence.meaning(halt), probability=max(0, 1 - chance_of(commands, "inform")))
        return [*(replace(act, act=halt, addressed=bare.addressed) for act in commands), bare]
    parts = clauses(sentence.text)
    return [sentence.meaning("stop")] if len(parts) > 1 and "stop" in map(halt_of, parts) else []


def says_cancel(sentence: Sentence) -> bool:
    """Whether "cancel" stands anywhere in it, as in "I can't pay, so cancel"."""
    return (phrase := sentence.last("cancel")) is not None and not sentence.is_negated(phrase)


def withdraws(sentence: Sentence, context: Context) -> bool:
    """Whether it takes the running plan back, as "don't go to the kitchen" and "I don't need it any more" do."""
    if (last := sentence.last("forbid", REMOVAL)) is None:
        return False
    if context.plan and not context.sent:
        drafted = sentence.names_any(context.plan.values(), last.end)
        return not drafted and sentence.names_any(context.running.values(), last.end)
    points_back = last.kind == REMOVAL and not POINTING_WORDS.isdisjoint(sentence.words[last.end : last.end + 1])
    return points_back or sentence.names_any(context.running.values(), last.end)


def soothed(sentence: Sentence, acts: list[UserAct]) -> list[UserAct]:
    """Not every "no" objects. One that ends in "that's all" or "carry on" doesn't, nor "don't stop"."""
    if not any(act.act in ("negate", "restart", "wait") for act in acts):
        return acts
    last = next(filter(_takes_a_side, reversed(sentence.phrases)), None)
    if last and last.kind in ("stop", "cancel", "wait") and sentence.is_negated(last):
        return [sentence.meaning("aside")]
    if last and last.kind in _SOOTHING and not sentence.is_negated(last):
        return [sentence.meaning(_SOOTHING[last.kind])]
    return acts


def is_about_something_else(sentence: Sentence, context: Context) -> bool:
    """Whether its "no" or "don't" is about a thing that the domain doesn't know: "no pressure", "don't spill it"."""
    words, forbid = sentence.words, sentence.last("forbid")
    removal = sentence.last(REMOVAL)
    if is_no_with_new_noun(sentence) or (removal and sentence.is_negated(removal) and "cancel" not in sentence.kinds):
        return True
    if forbid is None or not sentence.kinds.isdisjoint(("negate", "wait", *HALTS)):
        return False
    if words[forbid.end : forbid.end + 1] in ([], [DO]) or sentence.names_any(context.running.values()):
        return False
    marks = (part for found in match(sentence.domain, sentence.text, replying=False) for part in found.trail)
    return not any(isinstance(mark, Mark) and mark.kind == "step" for mark in marks)


def is_no_with_new_noun(sentence: Sentence) -> bool:
    is_unknown = is_no_with_noun(sentence.text) and Phrase(UNKNOWN, 1, 2) in sentence.phrases
    return is_unknown and sentence.words[1] not in sentence.domain.vocabulary.spellings


def _takes_a_side(phrase: Phrase) -> bool:
    """A lone "okay" takes none: people tag it on to anything."""
    if phrase.kind == "affirm":
        return phrase.end - phrase.start > 1
    return phrase.kind in _SOOTHING or phrase.kind in OBJECTING
