"""Tells a plain yes from one that comes with a condition, a wish or a question."""

from dataclasses import replace

from edgedial.domain.loading import Domain
from edgedial.domain.phrasebook import ADDRESS, ASSENT
from edgedial.language.english import HESITATIONS, LINKS
from edgedial.language.text import plain_words
from edgedial.understanding import Context, UserAct
from edgedial.understanding.matching import fits_a_template

_AGREEABLE = {"affirm", "resume", "aside", "enough", "thank", "greet", "bye", ADDRESS, ASSENT}


def with_reservations(acts: list[UserAct], text: str, context: Context, domain: Domain) -> list[UserAct]:
    """Mark the readings of a reply to `context.question` with any words that keep it from being a plain yes.

    No list can hold all reservations. So every word counts as one, unless it agrees or repeats the question.
    """
    acts = [replace(act, act="affirm") if act.act == "resume" else act for act in acts]
    if not any(act.act in ("affirm", "inform") for act in acts):
        return acts
    reservation = _reservation(text, context, domain)
    if (
        reservation
        and all(act.edits for act in acts)
        and "?" not in text
        and fits_a_template(domain, text, replying=True)
    ):
        return acts  # every word has gone into the edits
    return [replace(act, reservation=reservation) for act in acts]


def _reservation(text: str, context: Context, domain: Domain) -> str:
    words = domain.vocabulary.split(text)
    plain = [word.plain for word in words]
    said_before = (value.text or "" for step in context.plan.values() for value in step.slots.values())
    repeated = {*domain.vocabulary.plain(context.question), *plain_words(" ".join(said_before))}
    others = [
        at
        for phrase in domain.phrasebook.scan(plain)
        for at in range(phrase.start, phrase.end)
        if phrase.kind not in _AGREEABLE and plain[at] not in HESITATIONS
    ]
    # "Yes, the kitchen?" repeats the question, and yet asks one.
    if not others or (repeated.issuperset(plain[at] for at in others) and "?" not in text):
        return ""
    first = next((at for at in others if plain[at] not in LINKS), others[0])
    return text[words[first].start : words[-1].end]
