"""The calls of a robot's program, as dialogues. `ask` is one in a domain of one slot, with all the usual repairs."""

from edgedial.dialogue.conversation import OpenCall
from edgedial.dialogue.draft import Draft
from edgedial.dialogue.phrasing import Prompts
from edgedial.domain import templates
from edgedial.domain.loading import Domain, conversation
from edgedial.domain.schema import Slot, Task
from edgedial.errors import InputError, suggestion
from edgedial.language.text import plain_words
from edgedial.protocol.calls import Ask, Confirm, Listen
from edgedial.protocol.events import Answer, Say
from edgedial.understanding.replies import SLOT, TASK


def opened(call: Listen | Ask | Confirm, domain: Domain) -> OpenCall:
    """Check a call, and prepare what its dialogue needs."""
    answers = _answer_domain(domain, call) if isinstance(call, Ask) else None
    text = call.text or (answers.spec.slot(SLOT).ask if answers else "")
    return OpenCall(call, Say(text, "request") if text else Prompts(domain).opening, answers)


def answer_of(draft: Draft, call: Ask) -> Answer:
    """The result of `ask`. A choice or a hint is given back as the program wrote it."""
    value = next(iter(draft.plan.values())).slots[SLOT]
    written = {plain_words(choice): choice for choice in call.choices or call.hints}
    return Answer(written.get(plain_words(str(value.value)), value.value), draft.confidence, value.listed)


def _answer_domain(domain: Domain, call: Ask) -> Domain:
    spec, slot = domain.spec, Slot(lists=["choices"], open=call.choices is None)
    known = {name for task in spec.tasks.values() for name in task.slots}
    if call.slot is not None and call.slot not in known:
        raise InputError(f'{domain.path}: there is no slot "{call.slot}" to ask for. {suggestion(call.slot, known)}')
    if call.choices is not None and not (call.choices and all(map(plain_words, call.choices))):
        raise InputError("Give at least one choice, and a word in each.")
    # A choice is text, never a template. It keeps the aliases that the domain has for it.
    literal = [templates.literal(choice) for choice in call.choices or call.hints if plain_words(choice)]
    lists = {"choices": domain.with_aliases([{choice: []} for choice in literal])}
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
