"""Moves that build a plan with the user, up to sending it."""

from dataclasses import replace
from uuid import uuid4

from edgedial.dialogue.belief import TASK
from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.cues import is_for_the_robot
from edgedial.dialogue.draft import Draft
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.moves.chatting import apologize, not_understood, say_no
from edgedial.dialogue.policy import Confirm, Execute, Request, Select, Standing, decide, is_clear
from edgedial.dialogue.questions import answer_of
from edgedial.dialogue.states import Declined, Invited, ReadingBack, Requesting, Sent, Vetting
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.calls import Ask
from edgedial.protocol.events import Plan, Proposal, Stop


def begin(conversation: Conversation, turn: Turn) -> Conversation:
    """Start a draft from a command."""
    is_addressed = is_for_the_robot(conversation, turn)
    conversation = conversation.moved_on()
    hunch = conversation.state.hunch if isinstance(conversation.state, Invited) and is_addressed else Draft()
    turn = turn.as_new_command()
    context = replace(conversation.context, plan={}, sent=False)
    draft = replace(hunch, is_addressed=is_addressed).after(turn, context, conversation.domain)
    return proceed(conversation, draft, turn)


def guess(conversation: Conversation, turn: Turn) -> Conversation:
    """Keep a faint command in mind, and ask about it once it has been heard often enough."""
    if not isinstance(conversation.state, Invited) and not conversation.asked:
        conversation = conversation.enter(Invited())
    if turn.editing < tuning.min_command_probability or not isinstance(conversation.state, Invited):
        return not_understood(conversation, turn)
    hunch = conversation.state.hunch
    hunch = hunch.believing(evidence_of(turn.as_new_command().acts, hunch.belief, {}, None), conversation.domain)
    if hunch.belief.requested > tuning.worth_asking:
        return proceed(conversation, hunch, turn)
    return not_understood(conversation.enter(Invited(hunch)), turn)


def revise(conversation: Conversation, turn: Turn) -> Conversation:
    """Take an answer, a correction or another command into the draft."""
    before, context = conversation.draft, conversation.context
    assert before
    draft = before.after(turn, context, conversation.domain)
    is_addressed = is_for_the_robot(conversation, turn)
    # A reply to the robot's question was said to the robot. Another command from the room need not be.
    is_reply = not context.declined and draft.plan.keys() <= before.plan.keys()
    replaces_all = not (turn.amends or context.requested)
    stays_addressed = (before.is_addressed and (is_addressed or is_reply)) or (is_addressed and replaces_all)
    return proceed(conversation, replace(draft, is_addressed=stays_addressed), turn)


def take_reply(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a yes, or a command, in reply to the read-back. Only a plain yes to exactly that plan agrees to it."""
    before = conversation.draft
    assert before
    if turn.act != "affirm":
        return revise(conversation, turn)
    draft = before.after(turn, conversation.context, conversation.domain)
    if draft.plan != before.plan:
        return revise(conversation, turn)
    if words := turn.reservation:
        return apologize(conversation, turn, conversation.prompts.say("reservation", "apologize", words=words.strip()))
    return proceed(conversation, draft, turn, agreed=is_clear(turn))


def decline(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a bare "no" to the whole plan."""
    draft = conversation.draft
    assert draft
    draft = replace(draft, refused=replace(draft.refused, plans=(*draft.refused.plans, tuple(draft.plan.values()))))
    return conversation.ask(conversation.opening, Declined(draft), conversation.prompts.say("declined", "acknowledge"))


def decline_values(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a bare "no" to a question about a slot. If two values were offered, it refuses only those."""
    state = conversation.state
    assert isinstance(state, Requesting)
    if not state.offered:
        return say_no(conversation, turn)
    draft = state.draft.refusing([((state.key, state.slots[0]), value) for value in state.offered], conversation.domain)
    return proceed(conversation, replace(draft, is_repair=True), turn)


def read_back(conversation: Conversation, turn: Turn) -> Conversation:
    """Ask again about a plan that was settled, since the user may have second thoughts."""
    draft = conversation.draft
    assert draft
    if turn.act == "affirm" and not turn.reservation:
        return conversation
    apologies = [conversation.prompts.say("misheard", "apologize")] * (turn.act != "wait")
    return conversation.ask(conversation.prompts.confirm(draft.plan.values()), ReadingBack(draft), *apologies)


def proceed(conversation: Conversation, draft: Draft, turn: Turn, agreed: bool = False) -> Conversation:
    """Ask what the policy wants to know of the draft, or else commit to it."""
    domain, prompts, circumstances = conversation.domain, conversation.prompts, turn.circumstances
    unlisted = draft.unlisted(domain)
    apologies = [prompts.say("unlisted", "apologize", value=str(value.value)) for value in unlisted.values()]
    draft = _without_done(conversation, draft.emptied(unlisted, domain))
    if draft.belief.requested <= tuning.worth_asking:
        return conversation.start_over(prompts.say("declined", "acknowledge"), draft.is_addressed)
    may_be_the_room = circumstances.prominence != "clear" and not turn.is_addressed
    is_doubtful = circumstances.clipped or may_be_the_room or turn.act == "affirm"
    is_out_of_turn = circumstances.is_early and bool(conversation.asked)
    trusted = draft.is_addressed and not (draft.is_repair or apologies or is_doubtful or is_out_of_turn)
    repeats_with_more = bool(turn.reservation) and draft.plan == conversation.context.plan
    standing = Standing(draft, agreed, trusted and not repeats_with_more, turn.noisiness)
    match decide(standing, domain.spec, "always" if circumstances.is_late else conversation.confirm):
        case Request(key, slots):
            return conversation.ask(prompts.request(slots[0]), Requesting(draft, key, slots), *apologies)
        case Select(key, slot, values):
            return conversation.ask(prompts.select(slot, values), Requesting(draft, key, (slot,), values), *apologies)
        case Confirm():
            return conversation.ask(prompts.confirm(draft.plan.values()), ReadingBack(draft), *apologies)
        case Execute():
            return _commit(conversation.emit(*apologies), draft)
    return conversation.start_over(prompts.say("misheard", "apologize"), draft.is_addressed)


def send(conversation: Conversation, draft: Draft, plan_id: str) -> Conversation:
    """Send the plan, and promise it. Steps that the program has finished meanwhile are left out."""
    draft = _without_done(conversation, draft)
    if not draft.plan:
        return conversation.rest().say("nothing_to_resume", "inform")
    plan = Plan(tuple(draft.plan.values()), draft.confidence, plan_id)
    conversation = conversation.rest().emit(plan, *conversation.prompts.acknowledge(plan.steps))
    return replace(conversation, state=Sent(draft), execution=conversation.execution.sending(plan))


def halted(conversation: Conversation) -> Conversation:
    """Send `stop` before steps are sent again, unless the robot is known to stand still."""
    stop = [Stop()] if conversation.execution.may_be_moving else []
    return replace(conversation.emit(*stop), execution=conversation.execution.halting("stop"))


def _commit(conversation: Conversation, draft: Draft) -> Conversation:
    if conversation.open_call and isinstance(conversation.open_call.call, Ask):
        return conversation.rest().emit(answer_of(draft, conversation.open_call.call))
    if "proposal" not in conversation.setup.subscribed:
        return send(conversation, draft, uuid4().hex)
    proposal = Proposal(tuple(draft.plan.values()), draft.confidence, uuid4().hex)
    return conversation.enter(Vetting(draft, proposal)).emit(proposal)


def _without_done(conversation: Conversation, draft: Draft) -> Draft:
    done = (
        key
        for key, job in draft.jobs.items()
        if conversation.execution.is_done(job) and draft.plan.get(key) == job.step
    )
    return draft.emptied([(key, TASK) for key in done], conversation.domain)
