"""Moves that halt the robot, redirect it, or have it carry on."""

from dataclasses import replace

from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.cues import is_for_the_robot, is_with_someone
from edgedial.dialogue.draft import Draft
from edgedial.dialogue.execution import Execution
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.moves.chatting import invite
from edgedial.dialogue.moves.drafting import begin, halted, proceed
from edgedial.protocol.events import Stop


def stop(conversation: Conversation, turn: Turn) -> Conversation:
    """Send `stop`, whatever the robot is thought to be doing."""
    return _halt(conversation.emit(Stop()), turn, conversation.execution.halting("stop"), "stop")


def pause(conversation: Conversation, turn: Turn) -> Conversation:
    """Send `stop`, and keep what is left for "carry on"."""
    return _halt(conversation.emit(Stop()), turn, conversation.execution.halting("wait"), "stop")


def cancel(conversation: Conversation, turn: Turn) -> Conversation:
    """Drop what is left for good."""
    prompt = "stop" if conversation.execution.may_be_moving else "cancelled"
    return _halt(halted(conversation), turn, conversation.execution.cancelling(), prompt)


def restart(conversation: Conversation, turn: Turn) -> Conversation:
    """Drop the draft, and take any command that follows, as in "never mind, go to the bedroom"."""
    if (command := turn.command_after_halt()) and not conversation.is_questioning:
        return begin(conversation.rest(), command)
    return conversation.start_over(
        conversation.prompts.say("restart", "acknowledge"), is_with_someone(conversation, turn)
    )


def correct(conversation: Conversation, turn: Turn) -> Conversation:
    """Stop, and make a draft of what is left, with the correction in it."""
    domain, execution = conversation.domain, conversation.execution
    draft = replace(Draft.of_jobs(execution.left, domain), is_addressed=is_for_the_robot(conversation, turn))
    context = replace(conversation.context, plan=execution.steps, sent=True)
    return proceed(halted(conversation).rest(), draft.after(turn, context, domain), turn)


def resume(conversation: Conversation, turn: Turn) -> Conversation:
    """Send what is left. It is read back first, unless the user paused it with "wait" and now says to carry on."""
    execution = conversation.execution
    if execution.phase in ("sent", "running"):
        return conversation.say("declined", "acknowledge")
    if execution.phase == "resting":
        return conversation.say("nothing_to_resume", "inform")
    draft = Draft.of_jobs(execution.left, conversation.domain)
    draft = replace(
        draft,
        confidence=turn.likeliest_act[1],
        is_addressed=is_for_the_robot(conversation, turn),
        is_repair=execution.halted_by == "stop",
    )
    # After a failed step, the program may have gone on to the next.
    return proceed(halted(conversation) if execution.may_be_moving else conversation, draft, turn)


def resume_or_invite(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a yes that answers nothing. After "wait" it may mean to carry on, so the robot asks."""
    is_waiting = conversation.execution.halted_by == "wait" and not conversation.is_questioning
    return resume(conversation, turn) if is_waiting and conversation.execution.left else invite(conversation, turn)


def _halt(conversation: Conversation, turn: Turn, execution: Execution, prompt: str) -> Conversation:
    """Drop the dialogue. The robot answers nothing that may have come from the room's talk, or from itself."""
    is_heeded = conversation.is_listening and (turn.is_addressed or turn.circumstances.prominence != "ambient")
    conversation = replace(conversation.rest(), execution=execution)
    if not is_heeded or turn.circumstances.is_drowned:
        return conversation
    if (command := turn.command_after_halt()) and not conversation.is_questioning:
        return begin(conversation, command)
    return conversation.say(prompt, "acknowledge")
