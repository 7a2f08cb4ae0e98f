"""Sorts a turn into a cue for the state machine, by what was said and by whether it was said to the robot."""

from typing import Literal

from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.states import Declined, Interrupted, Invited, Sent, Vetting
from edgedial.dialogue.tuning import tuning
from edgedial.understanding import AnyAct

Halting = Literal["stop", "cancel", "wait", "objection", "correction"]
Talking = Literal[
    "command", "yes", "no", "resume", "restart", "hold", "repeat", "inquiry", "courtesy", "bye", "unclear"
]
Bystanding = Literal["chatter", "ignored"]
Program = Literal["listen", "question", "say", "accept", "refuse", "ask_again", "reply", "report", "end", "expire"]
Cue = Literal[Halting, Talking, Bystanding, Program]

_CUES: dict[AnyAct, Cue] = {
    "inform": "command",
    "affirm": "yes",
    "negate": "no",
    "resume": "resume",
    "restart": "restart",
    "cancel": "restart",
    "wait": "hold",
    "repeat": "repeat",
    "status": "inquiry",
    "abilities": "inquiry",
    "availability": "inquiry",
    "greet": "courtesy",
    "thank": "courtesy",
    "aside": "courtesy",
    "enough": "bye",
    "bye": "bye",
    "none": "unclear",
}
# The robot answers these from anyone who speaks up. Any other cue must be known to be for the robot.
_WORTH_ANSWERING = ("command", "inquiry")


def cue_of(conversation: Conversation, turn: Turn) -> Cue:
    if halt := _halt(conversation, turn):
        return halt
    if not conversation.is_listening or _is_the_room(turn):
        return "ignored"
    cue = _CUES[turn.act]
    draft = conversation.draft
    if cue in ("yes", "no") and turn.has_edits and draft:
        cue = "command"
    if (
        cue in ("yes", "no")
        and turn.circumstances.is_early
        and not turn.circumstances.interrupts
        and conversation.asked
        and not (cue == "no" and draft)
    ):
        return "ignored"  # it answers some other question, or none
    if turn.is_addressed:
        return cue
    if cue == "unclear" and turn.circumstances.prominence == "faint":
        return "ignored"
    if draft and not draft.is_addressed:
        # Overheard talk can't promote itself: its question takes an answer, or lapses.
        return "chatter" if cue in ("unclear", "courtesy", "bye") else cue
    if conversation.asked:
        return cue
    may_resume = cue == "resume" and conversation.execution.phase in ("paused", "failed")
    return cue if (cue in _WORTH_ANSWERING or may_resume) and _may_request(conversation, turn) else "chatter"


def is_for_the_robot(conversation: Conversation, turn: Turn) -> bool:
    """Whether a new command is known to be meant for the robot, as against overheard."""
    if turn.is_addressed:
        return True
    if turn.circumstances.prominence != "clear":
        return False
    state = conversation.standing
    is_invited = isinstance(state, Invited) or (isinstance(state, Declined) and state.draft.is_addressed)
    return conversation.open_call is not None or (is_invited and turn.circumstances.is_immediate)


def is_with_someone(conversation: Conversation, turn: Turn) -> bool:
    """Whether the speaker has addressed the robot, now or earlier in this dialogue."""
    draft = conversation.draft
    return turn.is_addressed or (draft.is_addressed if draft else conversation.open_call is not None)


def _is_the_room(turn: Turn) -> bool:
    return turn.circumstances.prominence == "ambient" and not turn.is_addressed


def _may_request(conversation: Conversation, turn: Turn) -> bool:
    """Whether the speaker may start something, by name or by speaking up."""
    needs_no_name = not conversation.domain.spec.only_addressed and not _is_the_room(turn)
    return needs_no_name or is_for_the_robot(conversation, turn)


def _halt(conversation: Conversation, turn: Turn) -> Cue | None:
    """The cue, if the turn halts the robot. The vaguer the words, the surer it must be that they are about the plan."""
    act, execution = turn.act, conversation.execution
    if act == "stop":
        # In the room's talk, a model finds many a "stay where you are".
        return "ignored" if _is_the_room(turn) and turn.plain_stopping < tuning.min_stop_probability else "stop"
    is_prompt = turn.is_addressed or (turn.circumstances.is_immediate and not _is_the_room(turn))
    is_at_once = is_prompt and isinstance(conversation.standing, Sent)
    may_halt = is_at_once or _may_request(conversation, turn)
    # While the robot asks about something else, "wait" and "never mind" are about that.
    is_asking = conversation.draft is not None or conversation.is_questioning
    if act == "cancel" or (act == "restart" and may_halt and not is_asking):
        return "cancel" if execution.may_be_moving or (execution.left and not is_asking) else None
    if act == "wait" and may_halt and execution.may_be_moving:
        is_unasked = not is_asking or isinstance(conversation.standing, Vetting | Interrupted)
        return "wait" if is_unasked or execution.phase == "running" else None
    if act == "negate" and not is_asking:
        if turn.has_edits and may_halt and execution.left:
            return "correction" if conversation.is_listening and _may_request(conversation, turn) else "objection"
        if is_at_once and execution.may_be_moving:
            return "objection"
    return None
