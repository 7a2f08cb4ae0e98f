"""The dialogue as one state machine.

A turn, a call, a decision of the program's or a long silence gives a cue. The table says which move each state makes
on that cue, and where the move may lead. A move may also leave the state as it is. A row of a state's own goes before
the one for any state. `step` holds every move to the table, and `diagram` draws the manual's picture from it.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from edgedial.dialogue.conversation import Conversation, History
from edgedial.dialogue.cues import Cue, cue_of
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.moves import chatting, drafting, halting, program
from edgedial.dialogue.states import (
    AwaitingVerdict,
    Declined,
    Idle,
    Interrupted,
    Invited,
    ReadingBack,
    Referred,
    Requesting,
    Sent,
    State,
    Vetting,
)
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.events import Ended, Hush, Proposal, Result, Said, Say, Stop

States = tuple[type[State], ...]


class Transition(NamedTuple):
    move: Callable[[Conversation, Any], Conversation]
    leads_to: States = ()


# With no dialogue in hand. Any move may lead here: each can give up, or end the call.
AT_REST: States = (Idle, Invited, AwaitingVerdict)
# Where the policy takes a draft
POLICY: States = (Requesting, ReadingBack, Vetting, Sent)
STAY = Transition(chatting.stay)

ANY_STATE: dict[Cue, Transition] = {
    # A halt may come with the next command, as in "cancel that and go to the bedroom".
    "stop": Transition(halting.stop, POLICY),
    "cancel": Transition(halting.cancel, POLICY),
    "wait": Transition(halting.pause),
    "objection": Transition(halting.stop),
    "correction": Transition(halting.correct, POLICY),
    "command": Transition(drafting.revise, POLICY),
    "yes": Transition(chatting.invite),
    "no": Transition(chatting.say_no),
    "resume": Transition(chatting.invite),
    "restart": Transition(halting.restart, POLICY),
    "hold": Transition(chatting.hold),
    "repeat": Transition(chatting.repeat),
    "inquiry": Transition(chatting.answer, (Referred,)),
    "courtesy": Transition(chatting.be_polite),
    "bye": Transition(chatting.part),
    "unclear": Transition(chatting.not_understood, (Referred,)),
    "chatter": Transition(chatting.lapse),
    "ignored": STAY,
    "listen": Transition(program.listen_on),
    "question": Transition(program.put_question),
    "say": Transition(program.speak),
    "report": Transition(program.report),
    "end": Transition(program.end),
    "expire": Transition(program.forget),
    # A decision that comes too late
    "accept": STAY,
    "refuse": STAY,
    "ask_again": STAY,
    "reply": STAY,
}
_WITHOUT_DRAFT: dict[Cue, Transition] = {
    "command": Transition(drafting.begin, POLICY),
    "resume": Transition(halting.resume, POLICY),
    "yes": Transition(halting.resume_or_invite, POLICY),
    "unclear": Transition(drafting.guess, (*POLICY, Referred)),
}
_READ_BACK_AGAIN = Transition(chatting.invite, (ReadingBack,))
TRANSITIONS: dict[type[State], dict[Cue, Transition]] = {
    Idle: {**_WITHOUT_DRAFT, "chatter": STAY},
    Invited: {**_WITHOUT_DRAFT, "chatter": Transition(chatting.withdraw_invitation)},
    Requesting: {"no": Transition(drafting.decline_values, POLICY)},
    ReadingBack: {
        "yes": Transition(drafting.take_reply, (*POLICY, Referred)),
        "command": Transition(drafting.take_reply, (*POLICY, Referred)),
        "no": Transition(drafting.decline, (Declined,)),
        "hold": Transition(chatting.hold, (Interrupted,)),
        "say": Transition(program.speak, (Interrupted,)),
    },
    Interrupted: {
        "no": Transition(drafting.decline, (Declined,)),
        **dict.fromkeys(("yes", "resume", "repeat", "courtesy"), _READ_BACK_AGAIN),
        "bye": Transition(chatting.part, (ReadingBack,)),
        "inquiry": Transition(chatting.answer, (ReadingBack, Referred)),
        "unclear": Transition(chatting.not_understood, (ReadingBack, Referred)),
    },
    Declined: {"resume": Transition(halting.resume, POLICY)},
    Vetting: {
        "accept": Transition(program.accept, (Sent,)),
        "refuse": Transition(program.refuse, (Declined,)),
        "ask_again": Transition(program.ask_again, (Requesting,)),
        "expire": Transition(program.give_up_vetting),
        "no": Transition(drafting.decline, (Declined,)),
        **dict.fromkeys(("hold", "unclear", "yes"), Transition(drafting.read_back, (ReadingBack,))),
        **dict.fromkeys(("resume", "repeat", "inquiry", "courtesy", "bye", "chatter"), STAY),
    },
    Sent: {
        "command": Transition(drafting.begin, POLICY),
        "resume": Transition(halting.resume, POLICY),
        "yes": STAY,
        "chatter": Transition(chatting.move_on),
    },
    AwaitingVerdict: dict.fromkeys(
        ("yes", "no", "command", "resume", "restart", "courtesy", "unclear"),
        Transition(chatting.take_verdict, (Referred,)),
    ),
    # A turn of the user's is taken in the state that the dialogue would go back to.
    Referred: {
        "reply": Transition(program.reply, (Requesting, ReadingBack, Declined, Sent)),
        "expire": Transition(program.apologize_after_all, (Requesting, ReadingBack, Declined, Sent)),
    },
}


def take_turn(conversation: Conversation, turn: Turn) -> Conversation:
    """Make the move that a turn of the user's calls for."""
    cue = cue_of(conversation, turn)
    if cue != "ignored" and isinstance(conversation.state, Referred):
        conversation = conversation.enter(conversation.state.back)
    moved = step(conversation, cue, turn)
    # Someone who speaks over the robot and gets an answer, or says no, doesn't want to hear the rest.
    is_heeded = moved.events or (turn.act == "negate" and turn.circumstances.prominence != "ambient")
    return replace(moved, events=(Hush(), *moved.events)) if turn.circumstances.interrupts and is_heeded else moved


def step(conversation: Conversation, cue: Cue, cause: object) -> Conversation:
    """Make one move. Its events are those of the conversation that is returned."""
    before = type(conversation.state)
    move, leads_to = TRANSITIONS[before].get(cue) or ANY_STATE[cue]
    moved = move(replace(conversation, events=()), cause)
    assert type(moved.state) in (before, *AT_REST, *leads_to), f"{cue} led from {before} to {moved.state}"
    return _with_call_settled(_remembering(moved, cause.text if isinstance(cause, Turn) else ""))


def _remembering(conversation: Conversation, heard: str) -> Conversation:
    """Note the exchange, unless it is about a question of the program's."""
    lines = [event for event in conversation.events if isinstance(event, Say)]
    if not lines or conversation.is_questioning or Said() in conversation.events:
        return conversation
    said = (*conversation.history.said, heard, " ".join(line.text for line in lines))
    history = History(conversation.history.done, said[-tuning.remembered_utterances :], lines[-1])
    return replace(conversation, history=History(last_line=lines[-1]) if lines[-1].act == "bye" else history)


def _with_call_settled(conversation: Conversation) -> Conversation:
    """A call is over with its one result. A stop is one too, unless the plan that follows it waits for the program."""
    if conversation.open_call is None:
        return conversation
    if not any(isinstance(event, Result) for event in conversation.events):
        if Stop() not in conversation.events or any(isinstance(event, Proposal) for event in conversation.events):
            return conversation
        conversation = conversation.emit(Ended("stopped"))
    closed = replace(conversation, open_call=None)
    if closed.draft and not conversation.is_questioning:
        return closed
    return replace(closed, asked=()) if isinstance(closed.state, Sent) else closed.rest()


def diagram() -> str:
    """The table as a Mermaid diagram. It leaves out the ways back to rest, and moves that keep the state."""
    arrows: dict[tuple[str, str], list[Cue]] = defaultdict(list)
    rows = {"AnyState": ANY_STATE} | {state.__name__: row for state, row in TRANSITIONS.items()}
    for source, row in rows.items():
        for cue, (_, leads_to) in row.items():
            decides = set(POLICY) <= set(leads_to)
            targets = ["Policy"] * decides + [state.__name__ for state in leads_to if not (decides and state in POLICY)]
            for target in targets:
                arrows[source, target].append(cue)
    lines = [f"{source} --> {target}: {', '.join(cues)}" for (source, target), cues in arrows.items()]
    lines += [f"Policy --> {state.__name__}" for state in POLICY]
    return "\n    ".join(["stateDiagram-v2", "state Policy <<choice>>", *lines])
