"""What the code knows of English. It knows nothing of any domain's words."""

import re
from collections.abc import Sequence
from itertools import takewhile

_GRAMMATICAL = """
    a an the some any this that these those another more my your his her its our their i id ill im me you he
    him she it we us they them of to in on at into onto from with without for by about as off out up down over
    under near behind and or but then so if because when while than also too not no dont never nothing none
    is are was were be been am do does did have has had can could will would should may what which who whom
    whose how why where here there please whos whats hes shes thats theres theyre
"""
_NUMERALS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
"""
NUMERALS = frozenset(_NUMERALS.split())
# These can't name a thing, and don't show that a sentence is a command.
FUNCTION_WORDS = frozenset((_GRAMMATICAL + _NUMERALS).split())
HESITATIONS = frozenset({"uh", "uhh", "um", "umm", "uhm", "er", "erm", "ah", "hm", "hmm", "huh", "eh", "please"})
NEGATIONS = frozenset({"not", "dont", "never", "no", "cant", "cannot", "mustnt", "shouldnt", "wont", "didnt", "avoid"})
VERDICTS = frozenset({"yes", "no"})
FIRST_PERSON = frozenset({"me", "us"})
OWNERS = ("the", "my", "our")  # before a noun, they point to something that was named earlier
COUNTING_ARTICLES = ("a", "an", "one")
PLURAL_PRONOUNS = frozenset({"them", "those", "these", "both"})
POINTING_WORDS = frozenset({"it", "that", "this", "them"})
LINKS = frozenset({"and", "but", "or"})
STOP_HINTS = ("Stop",) * 3  # for a recognizer. It is said thrice, since that made it heard more often.
NO, AND, DO = "no", "and", "do"

_ANSWER_LEAD_IN = re.compile(
    r"(?i).*\b(?:is|are|am|be|like|love|prefer|want|i['’]m|name['’]s)\b(?: called)?(?: an?\b| the\b)?"
)
# Spellings of one sound. Vowels are kept apart, or "Mario" would be "Maria" and "cap" would be "cup".
_SOUNDS = (
    ("ph", "f"),
    ("c(?=[eiy])|z", "s"),
    ("ck|c(?!h)|q", "k"),
    ("(?<=[^aeiou])w", "u"),
    ("(?<=[aeiou])h$|(?<=[jrtk]o)h|(?<=[rtk])h", ""),
    ("(ie|ey|ee)$|y", "i"),
    (r"(.)\1", r"\1"),
)
_DANGLING = re.compile(r"\b(an?|the|my|your|and|or|but|to|of|from|into|uh|um|(can|could|would|will) (you|i))$")
_OTHER_SIDE = {"me": "you", "us": "you", "my": "your", "your": "my", "yourself": "myself"}
_IRREGULAR = {"person": "people", "knife": "knives", "loaf": "loaves", "shelf": "shelves", "tomato": "tomatoes"}


def plural(phrase: str) -> str:
    """Put a noun phrase in the plural: "glass of milk" gives "glasses of milk"; "crisps" stays."""
    noun, of, rest = phrase.partition(" of ")
    start, space, last = noun.rpartition(" ")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif re.search(r"(ss|us|x|z|ch|sh)$", last):
        last += "es"
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    elif not last.endswith("s"):
        last += "s"
    return start + space + last + of + rest


def singular(word: str) -> str:
    """Drop a regular plural's ending."""
    return word.removesuffix("s")


def verb_stem(word: str) -> str:
    """Drop a verb's ending: "stopping" and "stops" give "stop"."""
    return re.sub(r"(?:(.)\1)?(?:ing|ed|s)$", lambda found: found[1] or "", word)


def sound_of(letters: str) -> str:
    """Respell a word, so that words which sound alike are equal."""
    for pattern, sound in _SOUNDS:
        letters = re.sub(pattern, sound, letters)
    return letters


def without_lead_in(answer: str) -> str:
    """Cut an answer down to its value: "My favourite drink is iced tea" gives "iced tea"."""
    return _ANSWER_LEAD_IN.sub("", answer, count=1).strip(" .,!?")


def head_noun(words: Sequence[str]) -> str | None:
    """The word that says what kind of thing a name is: "lodge" in Maple Lodge, "museum" in Museum of Art."""
    before_of = list(takewhile(lambda word: word != "of", words))
    return before_of[-1] if before_of else None


def ends_a_name(following: str) -> bool:
    """Whether a word shows that the name before it is complete, as "at" does and "of" doesn't."""
    return following in FUNCTION_WORDS - {"of"} or following.endswith("ing") or not following.isalpha()


def with_articles_mended(text: str) -> str:
    plain = re.sub(r"\ban(?= )", "a", text)
    return re.sub(r"\ba(?= (?!uni|use|eu|one\b)(?i:[aeiou]|hour))", "an", plain)


def with_words_agreeing(text: str) -> str:
    """Mend the articles, and "one nights" too."""
    return with_articles_mended(re.sub(r"(?<![\w-])one (night|star|day|hour|minute|ticket)s\b", r"one \1", text))


def is_addition(words: Sequence[str]) -> bool:
    """Whether a sentence adds to a plan, as "a tea as well" does. In "a tea and also a coke", "also" only joins."""
    start = next((at for at, word in enumerate(words) if at and word in ("and", "then")), len(words))
    said = " ".join(words[:start] if start > 1 else words)
    is_marked = re.search(r"\b(add|also|another|plus|more|additionally)\b", said)
    return (
        bool(is_marked or re.search(r" (too|as well)( please| thanks)?$", " ".join(words))) and "instead" not in words
    )


def is_replacement(words: Sequence[str], is_at_once: bool) -> bool:
    """Whether a command takes the place of the last one. "Actually" and "sorry" say so only right after that."""
    is_second_thought = "actually" in (*words[:3], *words[-1:]) or is_apology(words)
    return "instead" in words or (is_at_once and is_second_thought and not is_addition(words))


def is_apology(words: Sequence[str]) -> bool:
    return not {"sorry", "oops"}.isdisjoint(words[:2])


def asked_ability(words: Sequence[str]) -> str | None:
    """The verb of a sentence such as "can you reach the shelf", which may be a question and no command."""
    found = re.search(r"\b(?:can you|are you able to) (?:please )?(\w+)", " ".join(words))
    return found[1] if found else None


def is_dangling(words: Sequence[str], may_add: bool) -> bool:
    """Whether a sentence can hardly end like this. With nothing to add to, a last "too" was a "to"."""
    return bool(_DANGLING.search(" ".join(words[-2:]))) or (not may_add and "too" in words[-1:])


def is_hedged(words: Sequence[str]) -> bool:
    """Whether a command holds a "not" or an "or", which a model may pass over."""
    return not NEGATIONS.union(["or"]).isdisjoint(words)


def as_the_robot(phrase: str) -> str:
    """Put the user's words as the robot would: "me" becomes "you"."""
    return " ".join(_OTHER_SIDE.get(word, word) for word in phrase.split())


def listing(parts: Sequence[str], last_link: str) -> str:
    return f"{', '.join(parts[:-1])} {last_link} {parts[-1]}" if len(parts) > 1 else "".join(parts)
