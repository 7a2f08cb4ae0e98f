"""Times of day, however they are said or written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from edgedial.language.text import Word, number_words, split_words

DAY = 24 * 60
_NUMBERS = {number_words(number).replace("-", " "): number for number in range(60)}


def _any_of(numbers: Sequence[int]) -> str:
    return "|".join(sorted((words for words, number in _NUMBERS.items() if number in numbers), key=len, reverse=True))


_HOUR, _SMALL_HOUR, _TENS, _ONES = map(_any_of, (range(25), range(1, 13), range(10, 60), range(1, 10)))
_MINUTES = rf"{_TENS}|(?:oh|o|zero) (?:{_ONES})"
_PART = r"a m|p m|am(?! \w+ing)|pm|(?:in the|this) (?:morning|afternoon|evening)|at night|tonight"
_AFTER_CUE = "|".join(rf"(?<=\b{cue} )" for cue in ("at", "by", "after", "before", "around", "until", "till", "about"))
_NOT_A_TIME = r"(?! (?:of|people|persons?|nights?|days?|stars?|tickets?|more|different|pounds|minutes?)\b)"
_DIGITS = r"(?P<hour>[01]?[0-9]|2[0-4])[:.]?(?P<minutes>[0-5][0-9])"
_FEW, _ON_THE_DIAL = _any_of(range(1, 31)), rf"(?P<hour>{_SMALL_HOUR}|noon|midnight)"
_FORMS = (
    rf"(?:a )?(?P<offset>quarter|half|(?:{_FEW})(?: minutes?)?) past {_ON_THE_DIAL}",
    # "For two after six" is no time, so only round numbers will do here.
    rf"(?:a )?(?P<offset>quarter|(?:{_FEW}) minutes?) (?P<side>to|till|after) {_ON_THE_DIAL}",
    rf"(?P<offset>twenty five|twenty|ten|five) (?P<side>to) {_ON_THE_DIAL}{_NOT_A_TIME}",
    rf"(?P<offset>half) (?P<hour>{_SMALL_HOUR})",
    rf"(?=[0-9]+:){_DIGITS}",
    # Not "room 101", or "13.20 pounds"
    rf"(?:{_AFTER_CUE}|(?<=\bfor )|(?<=\bor )|^|(?=\S+ (?:hours|{_PART})\b)){_DIGITS}{_NOT_A_TIME}",
    rf"(?P<hour>{_HOUR}) (?P<minutes>{_MINUTES}|hundred){_NOT_A_TIME}",
    r"(?:twelve )?(?P<hour>noon|midday|midnight)",
    rf"(?P<hour>{_HOUR})(?= (?:oclock|o clock|{_PART})\b)",
    rf"(?:{_AFTER_CUE})(?P<hour>{_HOUR}){_NOT_A_TIME}",
)
_NAMED = {"quarter": 15, "half": 30, "hundred": 0, "noon": 12, "midday": 12, "midnight": 0}
_STARTS = {"a", "o", "oh", *_NAMED, *_NUMBERS}


class Time(NamedTuple):
    minutes: int  # since midnight
    certain: bool = True  # else it may be twelve hours later

    def __str__(self) -> str:
        return f"{self.minutes // 60:02}:{self.minutes % 60:02}"

    @property
    def candidates(self) -> list[str]:
        return [str(self)] if self.certain else [str(self), str(Time(self.minutes + DAY // 2))]


def words_with_times(text: str) -> list[Word]:
    """The plain words of `text`, with each time of day as one word, HH:MM."""
    return [word for word, _ in _read(text)]


def time_of(text: str) -> Time | None:
    """The time, if `text` is one and nothing more. A bare hour will do."""
    found = list(_read(f"at {text}"))
    return found[1][1] if len(found) == 2 else None


def spoken_time(value: str) -> str:
    """HH:MM with a.m. or p.m., so that a listener can tell if the robot took the wrong half of the day."""
    hour, minutes = map(int, value.split(":"))
    return f"{hour % 12 or 12}{f':{minutes:02}' if minutes else ''} {'PM' if hour >= 12 else 'AM'}"


def _read(text: str) -> Iterator[tuple[Word, Time | None]]:
    # Recognizers write "nineteen forty-five" as 1945, which must not become "one thousand nine hundred ...".
    words = [
        each
        for (start, end), group in groupby(split_words(text), lambda word: word[1:])
        for each in ([Word(text[start:end], start, end)] if re.fullmatch(_DIGITS, text[start:end]) else group)
    ]
    line, at, offset = " ".join(word.plain for word in words), 0, 0
    while at < len(words):
        word = words[at]
        may_start = word.plain in _STARTS or word.plain[0].isdigit()
        if may_start and (found := next(filter(None, (each.match(line, offset) for each in _patterns())), None)):
            time = _time(found.groupdict(""))
            at, offset = at + found[0].count(" ") + 1, found.end() + 1
            yield Word(str(time), word.start, words[at - 1].end), time
        else:
            at, offset = at + 1, offset + len(word.plain) + 1
            yield from ((each._replace(start=word.start, end=word.end), None) for each in _spelt_out(word))


@cache
def _patterns() -> list[re.Pattern[str]]:
    ending = rf"(?: (?:oclock|o clock|hours|hrs))?(?: (?P<part>{_PART}))?(?!\S)"
    return [re.compile(rf"(?P<zero>(?:oh|o|zero) )??{form}{ending}") for form in _FORMS]


def _spelt_out(word: Word) -> list[Word]:
    return split_words(word.plain) if word.plain.isdecimal() else [word]


def _time(said: Mapping[str, str]) -> Time:
    hour, minutes, offset = (_number(said.get(name, "")) for name in ("hour", "minutes", "offset"))
    part, is_named = said["part"], said["hour"] in _NAMED
    if 1 <= hour <= 12 and part:
        is_early = part in ("am", "a m") or part.endswith("morning") or (part.endswith("night") and hour % 12 < 5)
        hour = hour % 12 + (0 if is_early else 12)
    total = (60 * hour + minutes + (-offset if said.get("side") in ("to", "till") else offset)) % DAY
    is_plain = part or is_named or said["zero"] or said["hour"].startswith("0") or not 1 <= hour < 12
    # "Quarter to one" is at lunchtime.
    return Time(total + DAY // 2) if total < 60 and not is_plain else Time(total, bool(is_plain))


def _number(words: str) -> int:
    words = re.sub(r"^(oh|o|zero) | minutes?$", "", words)
    return int(words) if words.isdecimal() else _NAMED.get(words, _NUMBERS.get(words, 0))
