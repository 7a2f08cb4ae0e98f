"""Moves for turns that say nothing of a plan."""

from dataclasses import replace
from uuid import uuid4

from edgedial.dialogue import inquiries
from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.cues import is_with_someone
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.policy import is_clear
from edgedial.dialogue.states import Declined, Interrupted, Invited, ReadingBack, Referred, Sent
from edgedial.protocol.events import Ended, Say, Unhandled, Verdict


def stay(conversation: Conversation, _: object) -> Conversation:
    return conversation


def invite(conversation: Conversation, _: Turn) -> Conversation:
    """Repeat the open question, or with none ask what to do."""
    return _go_on(conversation)


def repeat(conversation: Conversation, _: Turn) -> Conversation:
    last_line = conversation.history.last_line
    is_about_question = conversation.asked and not isinstance(conversation.state, Sent)
    return conversation.emit(last_line) if last_line and not is_about_question else _go_on(conversation)


def hold(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a "wait" from someone who needs time to answer. With nothing to wait for, the robot asks what to do."""
    if turn.act == "wait" and not (conversation.asked or conversation.execution.left):
        return _go_on(conversation)
    state = conversation.state
    waiting = Interrupted(state.draft) if isinstance(state, ReadingBack) else state
    return conversation.enter(waiting).say("declined", "acknowledge")


def say_no(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a "no" that answers no question of yes or no."""
    okay = conversation.prompts.say("declined", "acknowledge")
    if conversation.draft and not isinstance(conversation.state, Declined):
        return conversation.start_over(okay, is_with_someone(conversation, turn))
    return conversation.moved_on().rest().emit(okay, Ended("declined")) if conversation.asked else _go_on(conversation)


def be_polite(conversation: Conversation, turn: Turn) -> Conversation:
    """Answer a greeting, thanks, or a remark such as "no hurry"."""
    if turn.act == "aside":
        return hold(conversation, turn) if not conversation.draft else _go_on(conversation)
    conversation = conversation.moved_on()
    if conversation.asked and (conversation.open_call or not isinstance(conversation.state, Declined)):
        return conversation.ask_again()
    ending = [Ended("declined")] if conversation.asked else []
    if turn.act == "thank":
        return conversation.rest().say("thank", "acknowledge").emit(*ending)
    return conversation.rest().enter(Invited()).say("greet", "greet").emit(*ending)


def part(conversation: Conversation, turn: Turn) -> Conversation:
    """Take a goodbye. "That's all" is one too, but not while an order is still being settled."""
    if turn.act == "enough" and conversation.draft and not isinstance(conversation.state, Declined):
        return _go_on(conversation)
    ending = [Ended("declined")] if conversation.asked else []
    return conversation.rest().say("bye" if turn.act == "bye" else "declined", "bye").emit(*ending)


def answer(conversation: Conversation, turn: Turn) -> Conversation:
    """Answer a question about the robot, from its state and its domain. The program gets any that these leave open."""
    if turn.act == "status" and conversation.draft and not conversation.execution.left:
        return conversation.ask_again()
    line, is_settled = inquiries.answer(turn, conversation.execution, conversation.setup.domain)
    return after_remark(conversation, line) if is_settled else apologize(conversation, turn, line)


def not_understood(conversation: Conversation, turn: Turn) -> Conversation:
    apology = conversation.prompts.say("too_long" if turn.is_too_long else "misheard", "apologize")
    return apologize(conversation, turn, apology)


def apologize(conversation: Conversation, turn: Turn, apology: Say) -> Conversation:
    """Hand the turn to a program that has asked for such turns. Otherwise apologize, and ask again."""
    if "unhandled" in conversation.setup.subscribed and turn.text and is_with_someone(conversation, turn):
        unhandled = Unhandled(turn.text, uuid4().hex)
        return conversation.enter(Referred(unhandled.id, apology, conversation.state)).emit(unhandled)
    return after_apology(conversation, apology)


def after_apology(conversation: Conversation, apology: Say) -> Conversation:
    if apology.act == "inform":
        return after_remark(conversation, apology)
    return conversation.ask_again(apology) if conversation.asked else conversation.emit(apology, conversation.opening)


def after_remark(conversation: Conversation, remark: Say) -> Conversation:
    """Say a line that is beside the point, and then repeat any question that waits. That counts as no failure."""
    if not (conversation.draft or conversation.is_questioning):
        return conversation.emit(remark)
    return replace(conversation, asked=conversation.asked[-1:]).ask_again(remark)


def take_verdict(conversation: Conversation, turn: Turn) -> Conversation:
    """Take the reply to the program's question of yes or no. Whatever isn't plainly one of them is asked again."""
    act, chance = turn.likeliest_act
    if act in ("affirm", "negate", "enough") and is_clear(turn):
        return conversation.emit(Verdict(act == "affirm", chance))
    apology = conversation.prompts.say("too_long" if turn.is_too_long else "yes_or_no", "apologize")
    is_puzzling = act == "none" or turn.reservation
    return apologize(conversation, turn, apology) if is_puzzling else conversation.ask_again(apology)


def lapse(conversation: Conversation, _: Turn) -> Conversation:
    """Drop a question in silence, when the talk that drew it goes on about something else."""
    return conversation.rest() if conversation.open_call else conversation.rest().emit(Ended("expired"))


def move_on(conversation: Conversation, _: Turn) -> Conversation:
    """People have gone on to talk of something else, so their next "no" is not about the plan."""
    return conversation.moved_on()


def withdraw_invitation(conversation: Conversation, _: Turn) -> Conversation:
    return conversation.rest()


def _go_on(conversation: Conversation) -> Conversation:
    if conversation.asked:
        return conversation.ask_again()
    state = conversation.state
    return conversation.enter(state if isinstance(state, Sent | Invited) else Invited()).emit(conversation.opening)
