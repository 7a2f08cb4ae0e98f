"""Works out the circumstances of each turn, from when the robot last spoke and from the talk in the room."""

from collections.abc import Callable, Sequence

from edgedial.asr.utterance import Utterance
from edgedial.audio.noise import loudness
from edgedial.dialogue.clock import Clock
from edgedial.dialogue.cues import Cue
from edgedial.dialogue.interpretation import Circumstances, Turn
from edgedial.dialogue.room import Room
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.events import Answer, Ended, Event, Plan, Proposal, Say, Unhandled, Verdict


class Attention:
    def __init__(self, timer: Callable[[], float]) -> None:
        self.clock = Clock(timer)
        self._room = Room(self.clock)
        # When the robot last spoke at all, and when the dialogue did, as against the program with its `say`
        self._spoke = self._prompted = self.clock.now()
        self._line_began = self._spoke

    @property
    def silence(self) -> float:
        """The seconds since the robot last spoke."""
        return self.clock.since(self._spoke)

    def use_timer(self, timer: Callable[[], float]) -> None:
        """Go by `timer` from now on, unless the session was given one."""
        if self.clock.timer is float:
            self.clock.timer = timer
            self._spoke = self._prompted = self._line_began = self.clock.now()

    def note_speaking(self) -> None:
        """The robot's voice is still sounding. The user's time to reply starts when it ends."""
        self._spoke = self.clock.now()
        if self.clock.since(self._prompted) < tuning.unbroken_speech_seconds:
            self._prompted = self._spoke

    def circumstances(
        self, utterance: Utterance, addressed: bool, began_ago: float = 0, lag: float = 0
    ) -> Circumstances:
        """`lag` is for how long the end of the utterance has waited to be heard."""
        if addressed:
            return Circumstances()
        # A line that is only shown takes no time. But where others talk, a reply that left none to read it is theirs.
        is_hasty = self.clock.since(self._line_began) - began_ago < tuning.reading_seconds
        overlaps = self._overlaps(utterance, began_ago)
        prominence = self._room.prominence(decibels := _decibels(utterance), began_ago)
        may_be_talk = self._room.talk > tuning.some_talk and not self._room.stands_out(decibels)
        return Circumstances(
            addressed=False,
            prominence="faint" if prominence == "clear" and utterance.is_cut else prominence,  # it came out of talk
            is_immediate=self.clock.since(self._prompted) - began_ago <= tuning.immediate_seconds,
            is_early=overlaps or (is_hasty and may_be_talk),
            interrupts=utterance.over_line is not None and overlaps,
            is_late=lag > tuning.max_lag_seconds,
        )

    def note_move(self, cue: Cue, events: Sequence[Event]) -> None:
        """Note what the robot has done on a cue that was no turn."""
        self._note(events, is_dialogue=cue != "say")
        if cue == "question":
            self._room.awaits_faint_reply = bool(events)
        elif cue in ("end", "expire"):
            self._room.awaits_faint_reply = False

    def note_turn(self, turn: Turn, utterance: Utterance, events: Sequence[Event]) -> None:
        self._note(events, is_dialogue=True)
        if turn.circumstances.addressed or turn.circumstances.is_drowned or turn.circumstances.interrupts:
            return
        is_clear, timings = turn.circumstances.prominence == "clear", utterance.heard.timings
        is_answered = any(isinstance(event, Say | Proposal | Unhandled) for event in events)
        is_success = any(isinstance(event, Plan | Answer | Verdict) for event in events)
        self._room.awaits_faint_reply = is_answered and not is_clear
        if is_success and is_clear:
            self._room.note_success(_decibels(utterance))
        elif _is_stray(turn, is_answered):
            self._room.note_stray(_decibels(utterance), timings.speech_end - timings.speech_start, is_answered)
        elif not (is_clear or is_answered):
            self._room.note_more_talk()

    def _overlaps(self, utterance: Utterance, began_ago: float) -> bool:
        """Whether it began before the robot's line had ended. Over the voice, its end must be well after that too."""
        lead, timings = began_ago - self.silence, utterance.heard.timings
        if utterance.over_line is None:
            return lead > 0
        tail = timings.speech_end - timings.speech_start - lead
        return lead > tuning.overlap_slack_seconds or tail < tuning.overlap_slack_seconds

    def _note(self, events: Sequence[Event], is_dialogue: bool) -> None:
        if any(not isinstance(event, Ended) for event in events):
            self._spoke = self._line_began = self.clock.now()
            self._prompted = self._spoke if is_dialogue else self._prompted


def _is_stray(turn: Turn, is_answered: bool) -> bool:
    """Whether a turn shows that people are talking among themselves.

    A sure command or a yes that was passed over doesn't, or someone who tries again and again would never get through.
    """
    if turn.is_addressed or turn.act in ("affirm", "greet", "stop", "wait"):
        return False
    if turn.act == "inform":
        return turn.likeliest_act[1] < tuning.max_stray_command_probability
    return turn.act == "none" or not is_answered


def _decibels(utterance: Utterance) -> float | None:
    return None if utterance.samples is None else loudness(utterance.samples)
