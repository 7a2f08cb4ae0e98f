"""Moves for what the robot's program does, and for the passing of time."""

from dataclasses import replace

from edgedial.dialogue.conversation import Conversation, History, OpenCall
from edgedial.dialogue.moves.chatting import after_apology, after_remark
from edgedial.dialogue.moves.drafting import send
from edgedial.dialogue.states import Declined, Idle, Interrupted, ReadingBack, Referred, Requesting, Sent, Vetting
from edgedial.errors import InputError, suggestion
from edgedial.protocol.calls import Accept, AskAgain, Listen, Refuse, Reply, Report, Speak
from edgedial.protocol.events import Ended, Reason, Said, Say
from edgedial.understanding.answers import emptying


def listen_on(conversation: Conversation, call: OpenCall) -> Conversation:
    """Open a `listen` with no prompt. The user sees no break, so a question still stands, and "no" still stops."""
    conversation = replace(conversation, open_call=call, asked=conversation.asked or (call.opening,))
    return conversation.rest() if isinstance(conversation.state, Idle) else conversation


def put_question(conversation: Conversation, call: OpenCall) -> Conversation:
    """Open a call that begins a dialogue of its own."""
    conversation = replace(conversation.moved_on(), open_call=call).rest()
    is_silent = call.opening == conversation.prompts.opening and not call.call.text
    return conversation if is_silent else conversation.emit(call.opening)


def speak(conversation: Conversation, call: Speak) -> Conversation:
    """Say the program's line. An empty one only waits for the voice, and interrupts nothing."""
    return (_interrupted(conversation) if call.text.strip() else conversation).emit(Say(call.text, "inform"), Said())


def accept(conversation: Conversation, decision: Accept) -> Conversation:
    state = _vetting(conversation, decision.plan)
    return send(conversation, state.draft, state.proposal.id) if state else conversation


def refuse(conversation: Conversation, decision: Refuse) -> Conversation:
    """Say why not. The user may then mend the plan, or give another."""
    if not (state := _vetting(conversation, decision.plan)):
        return conversation
    reason = Say(decision.text, "apologize") if decision.text else conversation.prompts.say("refused", "apologize")
    return conversation.ask(conversation.opening, Declined(state.draft), reason)


def ask_again(conversation: Conversation, decision: AskAgain) -> Conversation:
    """Drop one value of the proposal, and ask for another."""
    if not (state := _vetting(conversation, decision.plan)):
        return conversation
    key, slot = _key_with_slot(conversation, state, decision), decision.slot
    linked = emptying(key, slot, conversation.context)
    draft = state.draft.refusing([((edit.key, edit.slot), edit.value) for edit in linked], conversation.domain)
    question = Say(decision.text, "request", slot=slot) if decision.text else conversation.prompts.request(slot)
    return conversation.ask(question, Requesting(draft, key, (slot,)))


def reply(conversation: Conversation, decision: Reply) -> Conversation:
    state = conversation.state
    if not (isinstance(state, Referred) and state.id == decision.turn):
        return conversation
    if not decision.text:
        return apologize_after_all(conversation, decision)
    return after_remark(conversation.enter(state.back), Say(decision.text, "inform"))


def apologize_after_all(conversation: Conversation, _: object) -> Conversation:
    """The program has nothing to say to a turn that it was handed."""
    assert isinstance(conversation.state, Referred)
    return after_apology(conversation.enter(conversation.state.back), conversation.state.apology)


def report(conversation: Conversation, report: Report) -> Conversation:
    conversation = replace(conversation, execution=conversation.execution.reporting(report))
    return conversation if conversation.execution.left else conversation.moved_on()


def end(conversation: Conversation, reason: Reason) -> Conversation:
    """Give up the call or dialogue under way, if any. A plan that has just been sent can still be objected to."""
    is_open = conversation.asked or conversation.draft
    closed = replace(conversation, open_call=None, asked=()).emit(*([Ended(reason)] if is_open else []))
    return closed if isinstance(closed.state, Sent) else closed.rest()


def forget(conversation: Conversation, reason: Reason) -> Conversation:
    """The next turn is from someone new. A `listen` goes on, and so does the plan that may be running."""
    is_listening = conversation.open_call and isinstance(conversation.open_call.call, Listen)
    return replace((conversation if is_listening else end(conversation, reason)).rest(), history=History())


def give_up_vetting(conversation: Conversation, reason: Reason) -> Conversation:
    """The program has not decided in time, so there is no plan."""
    return forget(conversation.say("refused", "apologize"), reason)


def _interrupted(conversation: Conversation) -> Conversation:
    """After another line, a yes is no longer about the read-back, and overheard talk is forgotten."""
    state, draft = conversation.state, conversation.draft
    if draft and not draft.is_addressed and not isinstance(state, Vetting):
        return conversation.rest()
    if isinstance(state, Referred) and isinstance(state.back, ReadingBack):
        return conversation.enter(replace(state, back=Interrupted(state.back.draft)))
    return conversation.enter(Interrupted(state.draft)) if isinstance(state, ReadingBack) else conversation


def _vetting(conversation: Conversation, plan_id: str) -> Vetting | None:
    """The state, if that proposal still waits. The user may well have dropped it while the program was deciding."""
    state = conversation.state
    return state if isinstance(state, Vetting) and state.proposal.id == plan_id else None


def _key_with_slot(conversation: Conversation, state: Vetting, decision: AskAgain) -> int:
    tasks, plan = conversation.domain.spec.tasks, state.draft.plan
    keys = list(plan) if decision.step is None else list(plan)[decision.step : decision.step + 1]
    if not keys:
        raise InputError(f"ask_again: this proposal has the steps 0 to {len(plan) - 1}, and no step {decision.step}.")
    filled = (key for key in keys if decision.slot in plan[key].slots)
    possible = (key for key in keys if decision.slot in tasks[plan[key].task].slots)
    if (key := next(filled, next(possible, None))) is None:
        slots = {slot for key in keys for slot in tasks[plan[key].task].slots}
        raise InputError(f'ask_again: no such step has a slot "{decision.slot}". {suggestion(decision.slot, slots)}')
    return key
