"""MultiWOZ's turns as samples, with the paper's augmentation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import cycle, islice
from pathlib import Path
from random import Random

from rapidfuzz import fuzz

from edgedial.dialogue.phrasing import Prompts
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.plan import UNLISTED, Step, Value
from edgedial.understanding import Act, Context
from edgedial.understanding.copyt5.states import Change, Changes, Words, source, written
from export.copyt5.simulation import Sample
from export.copyt5.swapping import NAMED_SLOTS, WEEK, Exchange, Place, swapped
from export.multiwoz import Normalizer, concierge_with_venues, load_dialogues
from export.phrases import Phraser, words_of
from export.transcripts import load_transcripts
from export.wordings import load_general, load_wordings

State = dict[str, dict[str, Words]]  # by task, then slot
SWAPPED, NOISY, FORGETFUL, ROBOTIC = 0.6, 0.3, 0.2, 0.12
# The wordings' names are of a few patterns, which the model would learn in place of copying.
ARBITRARY = 0.5  # of new names
RARE = range(3, 12)  # mentions of a word in the corpus; those with fewer are mostly booking codes
# Few turns need more than the last prompt, and a closing turn teaches little. Both are long, so they cost the most.
HISTORIES, CLOSINGS = (
    (1, 1, tuning.remembered_utterances, tuning.remembered_utterances, tuning.remembered_utterances),
    0.25,
)
_TASK_WORDS = {
    "hotel": {"hotel", "hotels", "stay", "lodging", "accommodations", "room"},
    "restaurant": {"restaurant", "restaurants", "eat", "dine", "dinner"},
    "attraction": {"attraction", "attractions", "go", "visit"},
    "taxi": {"taxi", "cab"},
    "train": {"train", "trains"},
}
_CLOSING = re.compile(r"bye|your help|(that|it) (s|is|was|will be|should be) (all|it|everything)|all i need|great day")
_IMPLIED = ("any", "yes", "no", "one", "hotel", "centre", "moderate", "cambridge")  # often said in other words
_NAME_LISTS = {"hotel": "inn", "restaurant": "eatery", "attraction": "landmark", "taxi": "spot", "train": "town"}


class Corpus:
    def __init__(self, folder: Path, transcripts: Path | None, augmented: bool) -> None:
        self._domain, self._augmented = concierge_with_venues(folder), augmented
        self._normalizer = normalizer = Normalizer(self._domain)
        self._dialogues = [normalizer.exchanges(turns) for turns in load_dialogues(folder, "train")]
        Random(0).shuffle(self._dialogues)
        self._general, self._wordings = load_general(), load_wordings(self._domain)
        pairs = [
            tuple(map(normalizer.words, pair))
            for pair in (load_transcripts(transcripts) if transcripts else {}).items()
        ]
        self._heard = {said: heard for said, heard in pairs if fuzz.ratio(" ".join(said), " ".join(heard)) > 75}
        self._slips = _slips(self._heard)
        counts = Counter(word for dialogue in self._dialogues for each in dialogue for word in each.user + each.system)
        self._rare = [word for word, count in counts.items() if count in RARE and len(word) > 3 and word.isalpha()]

    def samples(self, random: Random, start: float) -> Iterator[Sample]:
        phraser = Phraser(self._domain, self._wordings, random)

        def new_name(place: Place) -> Words:
            is_food = place[1] == "food"
            name = words_of(phraser.draw([f"{{{'cuisine' if is_food else _NAME_LISTS[place[0]]}}}"]))
            if random.random() < ARBITRARY:
                count = 1 if is_food else random.choice([1, 1, 2, 2, 3])
                kind = name[1:][-1:] if count < 3 and not is_food and random.random() < 0.3 else []
                name = [*(self._any_word(random) for _ in range(count)), *kind]
            return tuple(name)

        for dialogue in islice(cycle(self._dialogues), int(start * len(self._dialogues)), None):
            if self._augmented and random.random() < SWAPPED:
                dialogue = swapped(dialogue, new_name, self._normalizer.venues, random)
            if self._augmented and random.random() < NOISY:
                dialogue = [each._replace(user=self._disturbed(each.user, phraser, random)) for each in dialogue]
            yield from self._turns(dialogue, random)

    def _any_word(self, random: Random) -> str:
        """A rare word, or the start of one with the end of another."""
        first, second = random.sample(self._rare, 2)
        return first if random.random() < 0.35 else first[: random.randint(3, 5)] + second[-random.randint(2, 5) :]

    def _turns(self, dialogue: Sequence[Exchange], random: Random) -> Iterator[Sample]:
        states, said = _states(dialogue), tuple[str, ...]()
        for at, exchange in enumerate(dialogue):
            before, after = states[at], states[at + 1]
            said = (*said, " ".join(exchange.system))
            history = said[-random.choice(HISTORIES) :]
            if at and len(history) > 1 and random.random() < FORGETFUL:
                before = _forgotten(before, states[max(0, at - len(history) // 2)], random)
            text = " ".join(exchange.user)
            changes = _changes(before, _in_sight(after, before, [*history, text], said))
            steps = (
                Step(task, {slot: Value(" ".join(each), UNLISTED, "") for slot, each in slots.items()})
                for task, slots in before.items()
            )
            context = Context(dict(enumerate(steps)), said=history)
            if before and changes.steps and random.random() < ROBOTIC:
                context = self._as_the_robot(context, changes, exchange, random)
            parts = source("concierge", context, text, str.split)
            if _is_grounded(changes, parts) and (not _is_closing(exchange.user) or random.random() < CLOSINGS):
                yield Sample(parts, written(changes, _act(exchange.user, changes)))
            said = (*said, text)

    def _as_the_robot(self, context: Context, changes: Changes, exchange: Exchange, random: Random) -> Context:
        """The robot's prompts in place of the clerk's, unless the changes rest on the clerk's words."""
        user, first, prompts = " ".join(exchange.user), changes.steps[0], Prompts(self._domain)
        if any(" ".join(value) not in user for change in changes.steps for _, value in change.slots):
            return context
        if isinstance(first.step, int) and first.slots and random.random() < 0.5:
            slot = random.choice(first.slots)[0]
            context, prompt = replace(context, requested=(first.step, (slot,))), prompts.request(slot)
        else:
            step = context.plan[first.step if isinstance(first.step, int) else max(context.plan)]
            prompt = random.choice([prompts.confirm([step]), *prompts.acknowledge([step])])
        return replace(context, said=(" ".join(self._normalizer.words(prompt.text)),))

    def _disturbed(self, words: Words, phraser: Phraser, random: Random) -> Words:
        """What our recognizer made of it, or else its usual slips, with hesitations, repeats and repairs."""
        if words in self._heard:
            return self._heard[words]
        result: list[str] = []
        for word in words:
            chance = random.random()
            if chance < 0.015:
                result += words_of(phraser.draw(self._general.hesitations))
            elif chance < 0.025:
                result += result[-random.randint(1, 2) :]
            elif chance < 0.08 and word in WEEK:
                result += random.choice(WEEK), *words_of(phraser.draw(["no | sorry | I mean | no wait | no sorry"]))
            elif chance > 0.99 and len(word) > 5 and word.isalpha():
                lost = random.randrange(1, len(word))
                word = word[:lost] + random.choice(["", *"aeiou"]) + word[lost + 1 :]
            result += random.choice(self._slips.get(word, [(word,)]))
        return tuple(result) or words


def _slips(transcripts: dict[Words, Words]) -> dict[str, list[Words]]:
    """How each word was heard, each time that it was said."""
    heard_as: dict[str, list[Words]] = defaultdict(list)
    for said, heard in transcripts.items():
        for change, start, end, new_start, new_end in SequenceMatcher(None, said, heard).get_opcodes():
            if end - start == new_end - new_start:
                for word, new in zip(said[start:end], heard[new_start:new_end], strict=True):
                    heard_as[word].append((new,))
            elif end - start == 1 and change != "insert" and new_end - new_start <= 3:
                heard_as[said[start]].append(heard[new_start:new_end])
    # A wrong time or number can't be told from a right one.
    return {word: each for word, each in heard_as.items() if len(each) > 2 and ":" not in word}


def _states(dialogue: Sequence[Exchange]) -> list[State]:
    """Before each turn and after the last. "I need a train" opens that task, though it fills no slot."""
    states: list[State] = [{}]
    for exchange, following in zip(dialogue, [*dialogue[1:], dialogue[-1]], strict=True):
        named = [task for task, _ in following.state if _TASK_WORDS[task].intersection(exchange.user)]
        state: State = {task: {} for task in [*states[-1], *(task for task, _ in exchange.state), *named]}
        for (task, slot), value in exchange.state.items():
            state[task][slot] = value
        states.append(state)
    return states


def _forgotten(state: State, earlier: State, random: Random) -> State:
    """Without one recent value, as if the model had missed it, so that it learns to catch up."""
    recent = [(task, slot) for task, slots in state.items() for slot in slots if slot not in earlier.get(task, {})]
    lost = random.choice(recent) if recent else None
    return {task: {slot: each for slot, each in slots.items() if (task, slot) != lost} for task, slots in state.items()}


def _in_sight(after: State, before: State, shown: Sequence[str], said: Sequence[str]) -> State:
    """Less the new values that only hidden history holds. Those would teach the model to make things up."""
    seen = " ".join([*shown, *(" ".join(value) for slots in before.values() for value in slots.values())])
    state: State = {task: {} for task in after}
    for task, slots in after.items():
        for slot, value in slots.items():
            text = " ".join(value)
            is_hidden = text not in _IMPLIED and text not in seen and text in " ".join(said)
            if kept := before.get(task, {}).get(slot) if is_hidden else value:
                state[task][slot] = kept
    return state


def _is_grounded(changes: Changes, parts: Sequence[Sequence[str]]) -> bool:
    """A label with a name that nobody said teaches the model to answer any strange name with that one."""
    seen = [word for part in parts for word in part]
    names = (value for change in changes.steps for slot, value in change.slots if value and slot in NAMED_SLOTS)
    return all(
        " ".join(name) in _IMPLIED
        or (len(name[0]) > 3 and name[0] in seen)
        or fuzz.partial_ratio(" ".join(name), " ".join(seen)) > 75
        for name in names
    )


def _is_closing(words: Words) -> bool:
    asks = any(each.intersection(words) for each in _TASK_WORDS.values())
    return not asks and bool(_CLOSING.search(" ".join(words)))


def _changes(before: State, after: State) -> Changes:
    steps = []
    for at, (task, slots) in enumerate(after.items()):
        old = before.get(task, {})
        news = tuple((slot, slots.get(slot, ())) for slot in sorted(old | slots) if old.get(slot) != slots.get(slot))
        if news or task not in before:
            steps.append(Change(at if task in before else task, news))
    return Changes(tuple(steps))


def _act(words: Words, changes: Changes) -> Act:
    """By rule, since these tables have no acts."""
    first = words[0] if words else ""
    if not changes.steps and {"bye", "goodbye"}.intersection(words):
        return "bye"
    if first in ("yes", "yeah", "yep", "sure", "no", "nope"):
        return "negate" if first.startswith("n") else "affirm"
    if changes.steps:
        return "inform"
    return "thank" if {"thank", "thanks"}.intersection(words) else "none"
