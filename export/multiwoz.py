"""MultiWOZ 2.1 (Budzianowski et al. 2018, Eric et al. 2020; MIT), in the tables of smartyfh/DST-STAR."""

import csv
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from rapidfuzz import fuzz, process

from edgedial import Domain, load_domain
from edgedial.errors import InputError
from edgedial.understanding.copyt5.states import Words
from edgedial.understanding.tuning import tuning
from export.copyt5.swapping import Exchange, Place

State = dict[Place, str]


@dataclass(frozen=True)
class Turn:
    system: str
    user: str
    state: State  # after this turn


def load_dialogues(folder: Path, split: str) -> list[list[Turn]]:
    path = folder / "tsv" / f"{split}.tsv"
    dialogues: dict[str, list[Turn]] = {}
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        places = [(task, slot) for task, _, slot in (name.partition("-") for name in header[5:35])]
        for name, _, _, system, user, *values in filter(None, rows):
            pairs = zip(places, values[:30], strict=True)
            state = {place: _value(place[1], value) for place, value in pairs if value != "none"}
            dialogues.setdefault(name, []).append(Turn(_as_written(system), _as_written(user), state))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: expected MultiWOZ 2.1 as DST-STAR prepares it ({error}).") from error
    return list(dialogues.values())


def concierge_with_venues(folder: Path) -> Domain:
    """The `concierge` domain, with the names in MultiWOZ's databases."""

    def names(table: str, field: str) -> list[str]:
        rows = json.loads((folder / "db" / f"{table}_db.json").read_bytes())
        return sorted({re.sub(r"^the ", "", row[field]).title().replace("'S", "'s") for row in rows})

    venues = {f"{kind}s": names(kind, "name") for kind in ("hotel", "restaurant", "attraction")}
    return load_domain("concierge").with_lists(venues | {"stations": names("train", "departure")})


class Normalizer:
    """The one spelling that both gold and predicted values get, in training and in scoring."""

    def __init__(self, domain: Domain) -> None:
        lists = {"hotels": "hotel", "restaurants": "restaurant", "attractions": "attraction", "stations": "train"}
        self._plain = domain.vocabulary.plain
        self.venues: dict[Words, Place] = {
            self.words(name): (task, "name")
            for each, task in lists.items()
            for name in domain.vocabulary.list_phrases(each)
        }
        self._by_letters = {"".join(name): name for name in self.venues}
        self.value = lru_cache(None)(self._value)

    def words(self, text: str) -> Words:
        return tuple(self._plain(text))

    def exchanges(self, turns: list[Turn]) -> list[Exchange]:
        return [Exchange(self.words(each.system), self.words(each.user), self.state(each.state)) for each in turns]

    def state(self, state: State) -> dict[Place, Words]:
        return {place: self.value(place[1], value) for place, value in state.items()}

    def _value(self, slot: str, value: str) -> Words:
        """Plain words of the first alternative, less a leading "the". A name 90% like a venue's is that name."""
        words = self.words(re.sub(r"(?i)^the ", "", value.partition("|")[0]))
        if slot not in ("name", "departure", "destination"):
            return words
        found = process.extractOne(
            "".join(words), self._by_letters.keys(), scorer=fuzz.ratio, score_cutoff=tuning.snap_similarity
        )
        return self._by_letters[found[0]] if found else words


def _value(slot: str, value: str) -> str:
    """In the terms of the `concierge` domain."""
    truths = {"true": "hotel", "false": "guest house"} if slot == "type" else {"true": "yes", "false": "no"}
    return (truths | {"do not care": "any"}).get(value, value)


def _as_written(text: str) -> str:
    """Undo the tables' tokenization: "2 night -s ." was "2 nights."."""
    return re.sub(r" -(?=(s|ly|er)\b)| (?=[.,?!])", "", text)
