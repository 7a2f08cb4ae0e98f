"""Counterfactual slot values (after CoCo, Li et al. 2021): a dialogue with other names, times and days."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rapidfuzz import fuzz, process

from edgedial.language.times import DAY, Time
from edgedial.understanding.copyt5.states import Words

NAMED_SLOTS = ("name", "departure", "destination", "food")
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SAME_NAME = 85  # percent alike
_NO_NAMES = ("any", "yes", "no", "place", "hotel", "restaurant", "attraction", "museum", "college")
_KINDS = ("hotel", "guest house", "restaurant", "bed and breakfast", "house", "lodge")
Place = tuple[str, str]  # a task and a slot


class Exchange(NamedTuple):
    system: Words
    user: Words
    state: dict[Place, Words]


def swapped(
    dialogue: Sequence[Exchange], new_name: Callable[[Place], Words], venues: Mapping[Words, Place], random: Random
) -> list[Exchange]:
    """`venues` are swapped too where they are only mentioned, or a strange name would give itself away as a value."""
    runs = {run: "".join(run) for each in dialogue for said in each[:2] for run in _runs(said)}
    names = {run: venues[run] for run in runs if run in venues}
    names |= {value: place for each in dialogue for place, value in each.state.items() if place[1] in NAMED_SLOTS}
    names = {name: place for name, place in names.items() if " ".join(name) not in _NO_NAMES}
    forms: dict[Words, Words] = {}
    for name, place in sorted(names.items(), key=lambda pair: len(pair[0])):
        if mentions := _mentions(name, runs):
            new = forms.get(name) or new_name(place)
            forms |= dict.fromkeys([*mentions, name], new)
    shift, week = random.randrange(DAY), dict(zip(WEEK, random.sample(WEEK, 7), strict=True))
    meals = {each.state.get(("restaurant", "book time"), ("",))[0] for each in dialogue}

    def other(word: str) -> str:
        if len(word) == 5 and word[2] == ":" and word.replace(":", "").isdecimal():
            minutes = 60 * int(word[:2]) + int(word[3:]) + shift
            return str(Time(600 + minutes % 780 if word in meals else minutes % DAY))
        return week.get(word, word)

    def changed(words: Words) -> Words:
        result: list[str] = []
        at = 0
        while at < len(words):
            run = next((words[at:end] for end in range(min(at + 9, len(words)), at, -1) if words[at:end] in forms), ())
            result += forms[run] if run else [other(words[at])]
            at += len(run) or 1
        return tuple(result)

    return [
        Exchange(
            changed(each.system), changed(each.user), {place: changed(value) for place, value in each.state.items()}
        )
        for each in dialogue
    ]


def _runs(words: Words) -> Iterator[Words]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + 7, len(words)) + 1):
            yield words[start:end]


def _mentions(name: Words, runs: dict[Words, str]) -> Collection[Words]:
    """The name in any spelling, and without its kind: "the acorn" is the acorn guest house."""
    close = process.extract("".join(name), runs, scorer=fuzz.ratio, score_cutoff=SAME_NAME, limit=None)
    found: list[Words] = []
    for _, _, run in close:
        # Of overlapping runs, the best comes first.
        overlaps = any(_holds(each, run) or _holds(run, each) for each in found)
        has_its_ends = run[0][0] == name[0][0] and (run[-1][:3] == name[-1][:3] or "".join(run) == "".join(name))
        found += [run] * (has_its_ends and not overlaps)
    cores = (tuple(" ".join(name).removesuffix(f" {kind}").split()) for kind in _KINDS)
    return found + [core for core in cores if core in runs and len("".join(core)) > 4 and core != ("cambridge",)]


def _holds(longer: Words, shorter: Words) -> bool:
    return f" {' '.join(shorter)} " in f" {' '.join(longer)} "
