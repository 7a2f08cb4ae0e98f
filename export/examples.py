"""Training sentences for a domain: commands in many wordings, replies, and what must not be taken for either."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from edgedial.domain.loading import Domain
from edgedial.language.text import plain_words
from edgedial.understanding.tagging import (
    ACTS_WITH_CONTENT,
    ANSWER,
    DENIAL,
    EARLIER,
    EXTRA,
    Span,
    Stretch,
    Tagging,
    situation,
)
from export.phrases import Opening, Phraser, Piece, Words, words_of
from export.wordings import BUNDLED, load_general, load_wordings

MISHEARINGS = BUNDLED / "mishearings.json"
Asked = Sequence[str] | None
Draft = tuple[str, list[Piece], Asked]  # the act, the words, and what the robot had asked


@dataclass(frozen=True)
class Example:
    domain: str
    situation: str
    words: tuple[str, ...]
    tagging: Tagging


class Generator:
    def __init__(self, name: str, domain: Domain, chatter: Sequence[str], seed: int, noise: float = 1) -> None:
        self._name, self._spec, self._chatter, self._noise = name, domain.spec, chatter, noise
        self._random = Random(f"{name} {seed}")
        self._general, self._wordings = load_general(), load_wordings(domain)
        self._phraser = Phraser(domain, self._wordings, self._random)
        self._draw = self._phraser.draw
        self._mishearings: dict[str, list[str]] = json.loads(MISHEARINGS.read_text())
        self._slots = list(dict.fromkeys(slot for task in self._spec.tasks.values() for slot in task.slots))
        self._shares: dict[Callable[[], Draft], float] = {
            self._command: 60,
            self._reply: 10 * bool(self._slots),
            self._bare_act: 3,
            self._forbidding: 9,
            self._narration: 3,
            self._own_chatter: 12,
            self._given_chatter: 13 * bool(chatter),
        }

    def example(self) -> Example:
        act, pieces, asked = self._random.choices(list(self._shares), list(self._shares.values()))[0]()
        words: list[str] = []
        stretches: list[Stretch] = []
        for piece in self._disturbed(pieces) if len(words_of(pieces)) > 2 else pieces:
            if isinstance(piece, Opening):
                stretches.append(Stretch(piece.kind, piece.link, len(words) if stretches else 0, ()))
                continue
            if piece.slot and piece.words and stretches:
                span = Span(piece.slot, len(words), len(words) + len(piece.words))
                stretches[-1] = replace(stretches[-1], spans=(*stretches[-1].spans, span))
            words += piece.words
        if not words:
            return self.example()
        tagging = Tagging(act, tuple(stretches) if act in ACTS_WITH_CONTENT else ())
        return Example(self._name, situation(self._name, asked), tuple(words), tagging)

    def _command(self) -> Draft:
        asked, act = self._any_question(), "inform"
        if self._wordings.sentences and self._chance(0.15 if len(self._spec.tasks) > 1 else 0.7):
            pieces = self._draw(self._wordings.sentences)
        else:
            pieces = self._maybe(0.45, self._general.openers) + self._steps()
        if asked == () and self._chance(0.4):
            act, pieces = "negate", self._draw(["no | no no | nope | wrong | no I said"]) + pieces
        elif asked == () and self._chance(0.3):
            pieces = self._draw(["and | and then | and also | also | plus"]) + _linked(pieces, EXTRA)
        else:
            pieces = self._maybe(0.07, self._wordings.preambles) + pieces + self._maybe(0.07, self._wordings.tails)
        return act, self._wrapped(pieces), asked

    def _steps(self) -> list[Piece]:
        count = self._random.choices([1, 2, 3, 4, 5], [58, 27, 10, 4, 1])[0]
        steps = [self._step()]
        while len(steps) < count:
            steps.append(self._step_about(steps) if self._chance(0.5) else self._step())
        first, *rest = steps
        if count == 2 and self._chance(0.06):
            return [*first, *self._led_by(self._general.earlier, _linked(rest[0], EARLIER))]
        if count == 2 and self._chance(0.03):
            return [*self._draw(self._general.later), *first, *_linked(rest[0], EARLIER)]
        if rest and self._chance(0.06):
            first = (
                self._draw(self._general.gerund_openers)
                + _as_gerund(first)
                + self._maybe(0.4, ["please | then | could you"])
                + rest.pop(0)
            )
        for step in rest:
            first += step if self._chance(0.1) else self._led_by(self._general.joiners, step)
        return self._with_clear_pronouns(first)

    def _step(self) -> list[Piece]:
        # A task with more wordings has more to learn.
        weights = [2 + len(self._wordings.tasks.get(task, ())) for task in self._spec.tasks]
        task = self._random.choices(list(self._spec.tasks), weights)[0]
        if task in self._wordings.tasks and self._chance(0.85):
            return [Opening(task), *self._draw(self._wordings.tasks[task])]
        return [Opening(task), *self._draw(self._spec.tasks[task].sentences, from_domain=True)]

    def _step_about(self, earlier: list[list[Piece]]) -> list[Piece]:
        """If one turns up, a step whose first value is a pronoun for something in the `earlier` ones."""
        known = [self._spec.slot(each.slot).pronouns for step in earlier for each in _values(step)]
        for _ in range(40 if any(known) else 1):
            step = self._step()
            for value in _values(step)[:1]:
                if (pronouns := self._spec.slot(value.slot).pronouns) in known and " ".join(value.words) in pronouns:
                    return step
        return step

    def _with_clear_pronouns(self, pieces: list[Piece]) -> list[Piece]:
        """Keep a pronoun that suits people and things alike only if what came before shows which it is."""
        earlier: list[list[str]] = []
        for at, piece in enumerate(pieces):
            if isinstance(piece, Words) and piece.slot and (own := self._spec.slot(piece.slot).pronouns):
                if " ".join(piece.words) in own and own not in earlier:
                    others = {
                        word for slot in self._spec.slots.values() if slot.pronouns != own for word in slot.pronouns
                    }
                    pieces[at] = replace(piece, words=(self._random.choice(sorted(set(own) - others) or own),))
                earlier.append(own)
        return pieces

    def _reply(self) -> Draft:
        slot, is_answer, held = self._reply_about()
        if is_answer:
            pieces = [Opening(ANSWER), *self._maybe(0.5, self._general.answer_openers), *self._value(slot)]
            return "inform", self._wrapped(pieces), [slot]
        given = [Opening(ANSWER), *self._value(slot)]
        denied = self._led_by(self._general.denying, [Opening(DENIAL), *self._value(slot, held)])
        act, pieces = self._random.choice(
            [
                ("negate", self._draw(self._general.correcting) + given),
                ("negate", self._draw(self._general.correcting) + given),
                ("negate", self._maybe(0.5, self._general.correcting) + given + denied),
                (
                    "negate",
                    [
                        Opening(DENIAL),
                        *self._draw(["[no] not"]),
                        *self._value(slot, held),
                        *self._led_by(["[but|I said]"], given),
                    ],
                ),
                (
                    "negate",
                    [
                        Opening(DENIAL),
                        *self._maybe(0.3, ["no"]),
                        *self._draw(self._general.dropping),
                        *self._value(slot, held),
                    ],
                ),
                ("affirm", self._draw(self._general.agreeing) + given),
            ]
        )
        return act, self._wrapped(pieces), ()

    def _reply_about(self) -> tuple[str, bool, tuple[str, ...] | None]:
        """A slot, whether the reply is a plain answer, and any value that the robot holds for the slot."""
        return self._random.choice(self._slots), self._chance(0.35), None

    def _value(self, slot: str, words: tuple[str, ...] | None = None) -> list[Piece]:
        cue = self._spec.slot(slot).cue
        return [
            *self._maybe(0.6, [cue] if cue else []),
            *self._maybe(0.5, ["the | the | a | my"]),
            Words(words, slot) if words else self._phraser.value(slot),
        ]

    def _bare_act(self) -> Draft:
        act = self._random.choice([*self._general.acts, "affirm", "negate"])
        return act, [Opening(ANSWER), *self._draw(self._general.acts[act])], self._any_question(0.7)

    def _forbidding(self) -> Draft:
        general, step = self._general, self._steps() if self._chance(0.2) else self._step()
        if self._wordings.forbidding and self._chance(0.25):
            pieces = self._maybe(0.3, general.openers) + self._draw(self._wordings.forbidding)
        elif self._chance(0.2):
            pieces = self._draw(general.forbidding_gerund) + _as_gerund(step)
        elif self._chance(0.07):
            pieces = _as_gerund(step) + self._draw(general.forbidden)
        else:
            pieces = self._draw(general.forbidding) + step
        # A plan can't hold a prohibition, so a command that comes with one is not taken either.
        if self._chance(0.12):
            first, second = self._random.sample([pieces, self._step()], 2)
            pieces = first + self._draw(general.contrasts) + second
        words = words_of(self._wrapped(self._maybe(0.1, self._wordings.preambles) + pieces))
        return "forbid", [Words(tuple(words))], self._any_question()

    def _narration(self) -> Draft:
        words = words_of(self._step())
        if words[0] in ("i", "id", "ill", "we", "wed", "well", "can", "could", "may", "let") or len(words) < 4:
            return self._own_chatter()
        return "none", [*self._draw(self._general.narrating), Words(tuple(words))], self._any_question()

    def _own_chatter(self) -> Draft:
        own = self._wordings.chatter + self._wordings.preambles[:1]
        pieces = self._draw(own if own and self._chance(0.75) else self._general.chatter)
        # After a question, a bare name is an answer.
        return "none", pieces, self._any_question() if len(words_of(pieces)) > 4 else None

    def _given_chatter(self) -> Draft:
        return "none", [Words(plain_words(self._random.choice(self._chatter)))], self._any_question()

    def _any_question(self, share: float = 0.2) -> Asked:
        if not self._chance(share):
            return None
        return [self._random.choice(self._slots)] if self._slots and self._chance(0.35) else ()

    def _wrapped(self, pieces: list[Piece]) -> list[Piece]:
        ending = self._maybe(0.22, self._general.closers) + self._maybe(0.02, ["robot"])
        return self._maybe(0.1, [*self._general.callers, *self._spec.address]) + pieces + ending

    def _disturbed(self, pieces: list[Piece]) -> list[Piece]:
        """Self-repairs, hesitations, lost words, and the recognizer's own mistakes."""
        result: list[Piece] = []
        for piece in pieces:
            if isinstance(piece, Words):
                if piece.slot and self._chance(0.015):
                    result += Words(self._phraser.value(piece.slot).words), *self._draw(self._general.repairs)
                result += self._maybe(0.01 * self._noise, self._general.hesitations)
                piece = replace(piece, words=tuple(heard for word in piece.words for heard in self._misheard(word)))
            result.append(piece)
        return result

    def _misheard(self, word: str) -> Sequence[str]:
        if word in ("the", "a") and self._chance(0.03 * self._noise):
            return ()
        if word in self._mishearings and self._chance(0.02 * self._noise):
            return self._random.choice(self._mishearings[word]).split()
        return (word,)

    def _led_by(self, choices: Sequence[str], stretch: list[Piece]) -> list[Piece]:
        return [stretch[0], *self._draw(choices), *stretch[1:]]

    def _maybe(self, share: float, choices: Sequence[str]) -> list[Piece]:
        return self._draw(choices) if choices and self._chance(share) else []

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _values(pieces: list[Piece]) -> list[Words]:
    return [piece for piece in pieces if isinstance(piece, Words) and piece.slot]


def _linked(pieces: list[Piece], link: int) -> list[Piece]:
    """`pieces`, with another link for their first stretch."""
    at, opening = next((at, piece) for at, piece in enumerate(pieces) if isinstance(piece, Opening))
    return [*pieces[:at], replace(opening, link=link), *pieces[at + 1 :]]


def _as_gerund(pieces: list[Piece]) -> list[Piece]:
    at, first = next((at, each) for at, each in enumerate(pieces) if isinstance(each, Words) and each.words)
    verb, *rest = first.words
    return pieces if first.slot else [*pieces[:at], Words((_gerund(verb), *rest)), *pieces[at + 1 :]]


def _gerund(verb: str) -> str:
    if len(verb) in (3, 4) and verb[-1] in "bptn" and verb[-2] in "aeiou" and verb[-3] not in "aeiou":
        return f"{verb}{verb[-1]}ing"
    return f"{verb if verb.endswith('ee') else verb.removesuffix('e')}ing"
