"""Reads the reply to a question of yes or no. It tells a plain yes from one with a condition, a wish or a question."""

from dataclasses import replace

from edgedial.domain.phrasebook import ADDRESS, ASSENT
from edgedial.language.english import HESITATIONS, LINKS
from edgedial.language.text import plain_words
from edgedial.understanding import Context, UserAct, halts
from edgedial.understanding.matching import fits_a_template
from edgedial.understanding.sentence import Sentence

_AGREEABLE = {"affirm", "resume", "aside", "enough", "thank", "greet", "bye", ADDRESS, ASSENT}


def as_reply(sentence: Sentence, acts: list[UserAct], context: Context) -> list[UserAct]:
    """Mark the readings with any words that keep the sentence from being a plain yes to `context.question`.

    No list can hold all reservations. So every word counts as one, unless it agrees or repeats the question.
    """
    if sentence.kinds <= _AGREEABLE and not sentence.kinds.isdisjoint(("affirm", "resume")):
        return [sentence.meaning("affirm")]
    if acts and all(act.act == "negate" and not act.edits for act in acts) and _is_no_plain_no(sentence, context):
        return []
    acts = [replace(act, act="affirm") if act.act == "resume" else act for act in acts]
    if not any(act.act in ("affirm", "inform") for act in acts):
        return acts
    reservation = _reservation(sentence, context)
    is_all_edits = reservation and all(act.edits for act in acts) and "?" not in sentence.text
    if is_all_edits and fits_a_template(sentence.domain, sentence.text, replying=True):
        return acts
    return [replace(act, reservation=reservation) for act in acts]


def _is_no_plain_no(sentence: Sentence, context: Context) -> bool:
    """Whether a "no" may not be meant for the whole: "no, go ahead", or "no sugar in the tea". The robot asks again."""
    if "resume" in sentence.kinds:
        return True
    is_about_a_part = len(context.plan) > 1 and sentence.names_any(context.plan.values())
    return bool(context.plan) and (is_about_a_part or halts.is_no_with_new_noun(sentence))


def _reservation(sentence: Sentence, context: Context) -> str:
    vocabulary, plain = sentence.domain.vocabulary, sentence.words
    said_before = (value.text or "" for step in context.plan.values() for value in step.slots.values())
    repeated = {*vocabulary.plain(context.question), *plain_words(" ".join(said_before))}
    others = [
        at
        for phrase in sentence.phrases
        for at in range(phrase.start, phrase.end)
        if phrase.kind not in _AGREEABLE and plain[at] not in HESITATIONS
    ]
    # "Yes, the kitchen?" repeats the question, and yet asks one.
    if not others or (repeated.issuperset(plain[at] for at in others) and "?" not in sentence.text):
        return ""
    first, words = next((at for at in others if plain[at] not in LINKS), others[0]), vocabulary.split(sentence.text)
    return sentence.text[words[first].start : words[-1].end]
