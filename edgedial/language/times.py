"""Reads times of day, however they are said or written."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from edgedial.language.text import Word, number_words, split_words

DAY = 24 * 60  # minutes
_NUMBERS = {number_words(number).replace("-", " "): number for number in range(60)}


def _any_of(numbers: Sequence[int]) -> str:
    """A pattern that matches any of `numbers` in words, the longest first."""
    return "|".join(sorted((words for words, number in _NUMBERS.items() if number in numbers), key=len, reverse=True))


_HOUR, _ONE_TO_TWELVE, _TENS, _ONES = map(_any_of, (range(25), range(1, 13), range(10, 60), range(1, 10)))
_MINUTES = rf"{_TENS}|(?:oh|o|zero) (?:{_ONES})"
_DAY_PART = r"a m|p m|am(?! \w+ing)|pm|(?:in the|this) (?:morning|afternoon|evening)|at night|tonight"
_AFTER_CUE = "|".join(rf"(?<=\b{cue} )" for cue in ("at", "by", "after", "before", "around", "until", "till", "about"))
_NOT_A_TIME = r"(?! (?:of|people|persons?|nights?|days?|stars?|tickets?|more|different|pounds|minutes?)\b)"
_DIGITS = r"(?P<hour>[01]?[0-9]|2[0-4])[:.]?(?P<minutes>[0-5][0-9])"
_UP_TO_THIRTY, _DIAL_HOUR = _any_of(range(1, 31)), rf"(?P<hour>{_ONE_TO_TWELVE}|noon|midnight)"
_FORMS = (
    rf"(?:a )?(?P<offset>quarter|half|(?:{_UP_TO_THIRTY})(?: minutes?)?) past {_DIAL_HOUR}",
    # "For two after six" is no time, so only round numbers will do here.
    rf"(?:a )?(?P<offset>quarter|(?:{_UP_TO_THIRTY}) minutes?) (?P<side>to|till|after) {_DIAL_HOUR}",
    rf"(?P<offset>twenty five|twenty|ten|five) (?P<side>to) {_DIAL_HOUR}{_NOT_A_TIME}",
    rf"(?P<offset>half) (?P<hour>{_ONE_TO_TWELVE})",
    rf"(?=[0-9]+:){_DIGITS}",
    # Not "room 101", or "13.20 pounds"
    rf"(?:{_AFTER_CUE}|(?<=\bfor )|(?<=\bor )|^|(?=\S+ (?:hours|{_DAY_PART})\b)){_DIGITS}{_NOT_A_TIME}",
    rf"(?P<hour>{_HOUR}) (?P<minutes>{_MINUTES}|hundred){_NOT_A_TIME}",
    r"(?:twelve )?(?P<hour>noon|midday|midnight)",
    rf"(?P<hour>{_HOUR})(?= (?:oclock|o clock|{_DAY_PART})\b)",
    rf"(?:{_AFTER_CUE})(?P<hour>{_HOUR}){_NOT_A_TIME}",
)
_NAMED_NUMBERS = {"quarter": 15, "half": 30, "hundred": 0, "noon": 12, "midday": 12, "midnight": 0}
_FIRST_WORDS = {"a", "o", "oh", *_NAMED_NUMBERS, *_NUMBERS}


class Time(NamedTuple):
    """A time of day, which prints as HH:MM."""

    minutes: int  # since midnight
    certain: bool = True  # else it may be twelve hours later

    def __str__(self) -> str:
        return f"{self.minutes // 60:02}:{self.minutes % 60:02}"

    @property
    def candidates(self) -> list[str]:
        """The times that may be meant, as HH:MM: two if the half of the day is in doubt."""
        return [str(self)] if self.certain else [str(self), str(Time(self.minutes + DAY // 2))]


def words_with_times(text: str) -> list[Word]:
    """The plain words of `text`, with each time of day as one word, HH:MM."""
    return [word for word, _ in _words_and_times(text)]


def time_of(text: str) -> Time | None:
    """The time that `text` gives, or None unless it is a time and nothing more. A bare hour will do."""
    words = list(_words_and_times(f"at {text}"))
    return words[1][1] if len(words) == 2 else None


def spoken_time(value: str) -> str:
    """Write HH:MM with AM or PM, so that a listener can tell if the robot took the wrong half of the day."""
    hour, minutes = map(int, value.split(":"))
    return f"{hour % 12 or 12}{f':{minutes:02}' if minutes else ''} {'PM' if hour >= 12 else 'AM'}"


def _words_and_times(text: str) -> Iterator[tuple[Word, Time | None]]:
    """Yield the words of `text`, each with its time or None. All the words of a time become one."""
    # Recognizers write "nineteen forty-five" as 1945, which must not become "one thousand nine hundred ...".
    words = [
        word
        for (start, end), group in groupby(split_words(text), lambda word: word[1:])
        for word in ([Word(text[start:end], start, end)] if re.fullmatch(_DIGITS, text[start:end]) else group)
    ]
    line, index, offset = " ".join(word.plain for word in words), 0, 0
    while index < len(words):
        word = words[index]
        may_start = word.plain in _FIRST_WORDS or word.plain[0].isdigit()
        if may_start and (match := next(filter(None, (pattern.match(line, offset) for pattern in _patterns())), None)):
            time = _time_from_groups(match.groupdict(""))
            index, offset = index + match[0].count(" ") + 1, match.end() + 1
            yield Word(str(time), word.start, words[index - 1].end), time
        else:
            index, offset = index + 1, offset + len(word.plain) + 1
            yield from ((part._replace(start=word.start, end=word.end), None) for part in _spelt_out(word))


@cache
def _patterns() -> list[re.Pattern[str]]:
    ending = rf"(?: (?:oclock|o clock|hours|hrs))?(?: (?P<part>{_DAY_PART}))?(?!\S)"
    return [re.compile(rf"(?P<zero>(?:oh|o|zero) )??{form}{ending}") for form in _FORMS]


def _spelt_out(word: Word) -> list[Word]:
    return split_words(word.plain) if word.plain.isdecimal() else [word]


def _time_from_groups(groups: Mapping[str, str]) -> Time:
    """The time that the named groups of a matched pattern give."""
    hour, minutes, offset = (_number(groups.get(name, "")) for name in ("hour", "minutes", "offset"))
    day_part, is_named = groups["part"], groups["hour"] in _NAMED_NUMBERS
    if 1 <= hour <= 12 and day_part:
        is_before_noon = (
            day_part in ("am", "a m") or day_part.endswith("morning") or (day_part.endswith("night") and hour % 12 < 5)
        )
        hour = hour % 12 + (0 if is_before_noon else 12)
    total = (60 * hour + minutes + (-offset if groups.get("side") in ("to", "till") else offset)) % DAY
    is_certain = day_part or is_named or groups["zero"] or groups["hour"].startswith("0") or not 1 <= hour < 12
    # "Quarter to one" is at lunchtime.
    return Time(total + DAY // 2) if total < 60 and not is_certain else Time(total, bool(is_certain))


def _number(words: str) -> int:
    """The number in one group of a matched pattern, or 0 if it is empty."""
    words = re.sub(r"^(oh|o|zero) | minutes?$", "", words)
    return int(words) if words.isdecimal() else _NAMED_NUMBERS.get(words, _NUMBERS.get(words, 0))
