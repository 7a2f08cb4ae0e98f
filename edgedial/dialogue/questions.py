"""The questions of a robot's own program. `ask` is a dialogue in a domain of one slot, with all the usual repairs."""

from dataclasses import replace

from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.manager import Manager, is_clear
from edgedial.domain import templates
from edgedial.domain.loading import Domain, conversation
from edgedial.domain.schema import Slot, Task
from edgedial.errors import InputError, suggestion
from edgedial.language.text import plain_words
from edgedial.protocol.calls import Ask
from edgedial.protocol.events import Answer, Event, Plan, Verdict
from edgedial.understanding.replies import SLOT, TASK


def answer_domain(domain: Domain, call: Ask) -> Domain:
    spec, slot = domain.spec, Slot(lists=["choices"], open=call.choices is None)
    known = {name for task in spec.tasks.values() for name in task.slots}
    if call.slot is not None and call.slot not in known:
        raise InputError(f'{domain.path}: there is no slot "{call.slot}" to ask for. {suggestion(call.slot, known)}')
    if call.choices is not None and not (call.choices and all(map(plain_words, call.choices))):
        raise InputError("Give at least one choice, and a word in each.")
    # A choice is text, never a template. It keeps the aliases that the domain has for it.
    literal = [templates.literal(each) for each in call.choices or call.hints if plain_words(each)]
    lists = {"choices": domain.with_aliases([{each: []} for each in literal])}
    if call.slot is not None and call.choices is None:
        slot = spec.slot(call.slot).model_copy(update={"pronouns": []})
        lists = {name: spec.lists[name] for name in slot.lists}
    cue = f"({conversation().answering})" + (f" [{slot.cue}] | {slot.cue}" if slot.cue else "")
    changes = {
        "lists": lists,
        "slots": {SLOT: slot.model_copy(update={"cue": cue, "ask": call.text or slot.ask})},
        "tasks": {TASK: Task(required=[SLOT], sentences=[f"{{{SLOT}}}"], say=f"{{{SLOT}}}")},
        "prompts": spec.prompts | {"confirm": domain.prompts["check"], "acknowledge": ""},
    }
    return domain.changed(**changes, rules={}, confirm="unsure", carry_over=False)


class Asking(Manager):
    def __init__(self, domain: Domain, call: Ask) -> None:
        super().__init__(domain, call.confirm)
        self._choices = {plain_words(each): each for each in call.choices or call.hints}

    @property
    def expects_reply(self) -> bool:
        return True

    def respond(self, turn: Turn, addressed: bool) -> list[Event]:
        return [self._answer(each) if isinstance(each, Plan) else each for each in super().respond(turn, addressed)]

    def _answer(self, plan: Plan) -> Answer:
        value = plan.steps[0].slots[SLOT]
        return Answer(self._choices.get(plain_words(str(value.value)), value.value), plan.confidence, value.listed)


class YesOrNo(Manager):
    def _respond(self, turn: Turn, addressed: bool, invited: bool) -> list[Event]:
        act, chance = turn.likeliest_act()
        if act in ("affirm", "negate") and is_clear(turn):
            return [Verdict(act == "affirm", chance)]
        if act in ("stop", "repeat", "bye"):
            return super()._respond(replace(turn, acts=tuple(each for each in turn.acts if not each.edits)), True, True)
        return self._ask(self._questions[-1], [self._prompts.say("yes_or_no", "apologize")])
