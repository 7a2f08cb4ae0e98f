"""Dialogues for any domain: generated sentences are said to the real dialogue manager."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from edgedial.dialogue.conversation import Conversation, Setup
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.transitions import take_turn
from edgedial.domain.loading import Domain
from edgedial.language.text import plain_words
from edgedial.protocol.events import Transcript
from edgedial.protocol.plan import Step, Value
from edgedial.understanding import Act, AddStep, Context, DenyValue, RemoveStep, SetSlot, UserAct
from edgedial.understanding.bert import match_of
from edgedial.understanding.copyt5.acts import Acts
from edgedial.understanding.copyt5.references import with_references
from edgedial.understanding.copyt5.states import Change, Changes, Words, shown, source, written
from edgedial.understanding.readings import readings
from edgedial.understanding.tagging import Tagging
from export.examples import Asked, Generator


class Sample(NamedTuple):
    source: list[list[str]]
    target: list[str]


class Simulator(Generator):
    """It is both the user and, since it knows what the user meant, the understander."""

    def __init__(self, name: str, domain: Domain, chatter: Sequence[str], seed: int, noise: float) -> None:
        super().__init__(name, domain, chatter, seed, noise)
        self._domain, self._acts = domain, Acts(domain)
        self._context, self._text, self._tagging = Context(), "", Tagging("none")
        self._recorded: list[Sample] = []

    def samples(self, seed: str) -> Iterator[Sample]:
        self._random.seed(f"{self._name} {seed}")
        while True:
            conversation = Conversation(Setup(self._domain, self._random.choice(["always", "always", None])))
            for _ in range(self._random.choice([1, 1, 2, 3, 4, 6])):
                self._context, self._recorded = conversation.context, []
                is_asked = bool(self._context.plan) and not self._context.sent
                self._shares |= {self._reply: 90 if is_asked else 20 * bool(self._context.plan)}
                self._shares |= {self._bare_act: 60 if is_asked else 5}
                example = self.example()
                text = self._text = " ".join(example.words)
                self._tagging = example.tagging
                if self._plain(text) == example.words:  # else some words have become one time
                    turn = Turn.of([Transcript(text, 1)], self, self._context, self._domain)
                    conversation = take_turn(conversation, turn)
                    yield from self._recorded[-1:] if self._chance(0.6) else self._recorded[:1]

    def understand(self, text: str, context: Context) -> list[UserAct]:
        if text != self._text:
            return []  # the dialogue asks about a part of the sentence, and the tagging is of the whole
        act: Act = "none"
        changes = Changes()
        if self._tagging.act != "none":
            meant = readings([match_of(self._tagging, text, self._domain)], text, context, self._domain)
            # A correction that fits nothing in the plan teaches nothing.
            if not meant or (context.plan and self._tagging.content.stretches and not meant[0].edits):
                return []
            tasks = [each.step.task for each in meant[0].edits if isinstance(each, AddStep)]
            if self._spec.carry_over and len(set(tasks)) < len(tasks):
                return []
            act, changes = cast(Act, meant[0].act), self._changes(meant[0], context)
        self._recorded.append(Sample(source(self._name, context, text, self._plain), written(changes, act)))
        return [replace(each, probability=1) for each in self._acts.of(changes, act, text, context).acts[:1]]

    def _changes(self, act: UserAct, context: Context) -> Changes:
        state = shown(context)
        keys, tasks = [key for key, _ in state], [step.task for _, step in state]
        old: dict[int, dict[str, Words]] = {}
        steps: list[Change] = []
        for edit in act.edits:
            if isinstance(edit, AddStep) and self._spec.carry_over:
                # As in MultiWOZ: one step for each task, and names in place of what refers to them.
                step = with_references(edit.step, "", [each for _, each in state], self._domain)
                if step.task in tasks:
                    held = state[tasks.index(step.task)][1].slots
                    news = Step(step.task, {slot: each for slot, each in step.slots.items() if held.get(slot) != each})
                    old.setdefault(tasks.index(step.task), {}).update(self._said(news))
                else:
                    steps.append(Change(step.task, self._said(step)))
            elif isinstance(edit, AddStep):
                steps.append(Change(edit.step.task, self._said(edit.step)))
            elif isinstance(edit, RemoveStep) and edit.key in keys:
                steps.append(Change(keys.index(edit.key), removed=True))
            elif isinstance(edit, SetSlot | DenyValue) and edit.key in keys and edit.value.ref is None:
                words = self._words(edit.slot, edit.value) if isinstance(edit, SetSlot) else ()
                old.setdefault(keys.index(edit.key), {})[edit.slot] = words
        extra = not self._spec.carry_over and any(isinstance(each, AddStep) and each.extra for each in act.edits)
        return Changes((*(Change(at, tuple(sorted(slots.items()))) for at, slots in old.items()), *steps), extra)

    def _said(self, step: Step) -> tuple[tuple[str, Words], ...]:
        return tuple((slot, self._words(slot, value)) for slot, value in sorted(step.slots.items()) if value.text)

    def _words(self, slot: str, value: Value) -> Words:
        """As said, so that any vocabulary will do. But where tasks carry over, a value may be said turns earlier."""
        is_time = ":" in str(value.value)
        return self._plain(str(value.value) if self._spec.carry_over and not is_time else value.text or "")

    def _plain(self, text: str) -> Words:
        return tuple(self._domain.vocabulary.plain(text))

    def _any_question(self, share: float = 0) -> Asked:
        return self._context.requested[1] if self._context.requested else () if self._context.plan else None

    def _reply_about(self) -> tuple[str, bool, Words | None]:
        if self._context.requested and self._chance(0.85):
            return self._random.choice(self._context.requested[1][:2]), True, None
        step = self._random.choice(list(self._context.plan.values()))
        slot = self._random.choice([*self._spec.tasks[step.task].slots, *step.slots, *step.slots] or self._slots)
        held = step.slots.get(slot)
        return slot, self._chance(0.15), plain_words(str(held.value)) if held else None
