"""Turns of phrase that mean something else than their words, and where a sentence's clauses end."""

import re
from collections.abc import Sequence

from edgedial.language.english import FUNCTION_WORDS
from edgedial.language.text import plain_words

_VISIT = re.compile(r"(?i)\bstop (?:by|off (?:at|in)|over (?:at|in)) (?!the way\b)(?=\w)")
_RESCHEDULING = re.compile(
    r"(?i)(?:(?!\w*n['’]?t\b|not\b|never\b)\w+\W+){0,5}?(?:move|push|shift|reschedule|postpone) "
    r"(?:it|that|this|(?:the|my|our) \w+)(?: back| forward)? (?:to|till|until) (?P<when>.+?)(?: please| instead)?\W*"
)
_HOUR = re.compile(r"(?i)\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve")
_PAUSE = r"[,.;!?]+(?:\s+|$)"
_CLAUSE_END = re.compile(rf"(?i){_PAUSE}(?:and\s+)?(?:then\s+)?|\s+and\s+(?:then\s+)?")
_AROUND_A_THING = re.compile(
    r"(?i)^(?:(?:an?|any|some|the|more) )+"
    r"|(?:,? (?:left|today|here|available|in stock|on the menu|for me|for us|please))+$"
)
_THANKS_FOR = re.compile(
    r"(?i)\W*(?:\w+\W+){0,2}?(?:thanks|thank you|cheers)(?: \w+){0,2}? for(?: (?!and\b)[\w'’]+){1,5}\W*"
)
_QUESTION_OF_FACT = re.compile(
    r"(?:(?:why|when) )?(?:(?:are|is|was|were|did|has) (?!there|you able|it possible)|have you)"
)
_MAX_THING_WORDS = 4
_NO_WITH_NOUN = re.compile(r"(?i)\W*no [^\W\d]+(?: please| thanks| at all)?\W*")


def with_idioms_reworded(text: str, about_a_time: bool) -> str:
    """Say "stop by the kitchen" as "go to the kitchen", and "move it to 8" as "make that 8 o'clock"."""
    text = _VISIT.sub("go to ", text)
    if found := about_a_time and _RESCHEDULING.fullmatch(text):
        return f"make that {found['when']}" + " o'clock" * bool(_HOUR.fullmatch(found["when"]))
    return text


def clauses(text: str) -> list[str]:
    """The parts of `text` between its commas and full stops."""
    return [part for part in re.split(_PAUSE, text) if part.strip()]


def splits(text: str) -> list[tuple[str, str]]:
    """Each way to cut `text` in two, at a comma, a full stop or an "and"."""
    return [(text[: found.start()], text[found.end() :]) for found in _CLAUSE_END.finditer(text)]


def is_no_with_noun(text: str) -> bool:
    """Whether the text is like "no pressure", where "no" belongs to the next word and answers nothing."""
    return bool(_NO_WITH_NOUN.fullmatch(text))


def things_asked_about(rest: str) -> list[str]:
    """The things in what follows "do you have": "any tea or coffee left" gives both. A longer question gives none."""
    parts = re.split(r"(?i),? (?:and|or) |, (?!please)", rest.strip(" .?!"))
    things = [_AROUND_A_THING.sub("", part) for part in parts]
    is_bare = all(
        0 < len(words) <= _MAX_THING_WORDS and (FUNCTION_WORDS - {"of"}).isdisjoint(words)
        for words in map(plain_words, things)
    )
    return things if is_bare else []


def is_thanks_for(text: str) -> bool:
    """Whether all of the text is like "thanks for the muffin"."""
    return bool(_THANKS_FOR.fullmatch(text))


def is_question_of_fact(words: Sequence[str]) -> bool:
    """Whether it opens as "are you ...", "did you ..." or "why are ..." do. Requests open with "can" or "will"."""
    return bool(_QUESTION_OF_FACT.match(" ".join(words[:3])))
