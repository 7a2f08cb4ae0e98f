"""Reads transcripts as a conversation stands, and tells the recognizer what to expect there."""

from collections.abc import Sequence
from copy import copy

from edgedial.asr import Expectation
from edgedial.asr.utterance import Utterance
from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.language.english import verb_stem
from edgedial.language.text import repeats
from edgedial.protocol.events import Transcript
from edgedial.understanding import Understander, UserAct
from edgedial.understanding.replies import ReplyUnderstander
from edgedial.understanding.trackers import Tracker

MAX_KNOWN = 100  # texts. Overheard chatter makes no move, and must not pile up.


class Reader:
    """A spoken text is read several times: by the recognizer, to see if the turn is over, and to answer it."""

    def __init__(self, tracker: Tracker, conversation: Conversation) -> None:
        self.tracker = tracker
        self._made_for: tuple[Tracker, Domain] | None = None
        self.follow(conversation)

    def follow(self, conversation: Conversation) -> None:
        """Read in this conversation from now on."""
        self._conversation = conversation
        self._known: dict[str, list[UserAct]] = {}
        if self._made_for != (self.tracker, conversation.setup.domain):
            self._made_for = self.tracker, conversation.setup.domain
            self._understander = self.tracker(conversation.setup.domain)

    def for_another(self, conversation: Conversation) -> "Reader":
        reader = copy(self)
        reader.follow(conversation)
        return reader

    def turn(self, transcripts: Sequence[Transcript]) -> Turn:
        conversation, domain = self._conversation, self._conversation.domain
        is_asking = domain is not conversation.setup.domain
        understander: Understander = ReplyUnderstander(domain) if is_asking else self._understander
        if len(self._known) > MAX_KNOWN:
            self._known.clear()
        return Turn.of(transcripts, understander, conversation.context, domain, self._known)

    def expectation(self) -> Expectation:
        conversation, context = self._conversation, self._conversation.context
        call = conversation.open_call
        hints = (*(call.call.hints if call else ()), *(str(value.value) for value in context.offered))
        expects_reply = bool(context.plan) or bool(call and call.answers)
        start = conversation.domain.guide.start(expects_reply, context.requested[1] if context.requested else ())
        return Expectation(start, hints, lambda text: self.turn([Transcript(text, 1)]).acts)

    def hears_stop(self, transcripts: Sequence[Transcript], voice: str) -> bool:
        """Whether someone said "stop" over the robot's `voice`. If the robot said so itself, that can't be told."""
        return not self._says_stop(voice) and self.turn(transcripts).plain_stopping >= tuning.min_stop_over_voice

    def may_be_echo(self, utterance: Utterance) -> bool:
        """Whether an utterance over the robot's line may be what the echo canceller has left of that line."""
        heard, line, turn = utterance.heard, utterance.over_line or "", self.turn(utterance.heard.alternatives)
        if turn.act == "stop":
            # A stop would have the robot say its own "Stopping" again, and so on for ever.
            is_own = self._conversation.domain.prompts["stop"] in line and self._says_stop(line)
            return is_own or turn.plain_stopping < tuning.min_stop_over_voice
        if repeats(heard.text, line) and turn.act != "negate":
            return True
        is_brief = heard.timings.speech_end - heard.timings.speech_start < tuning.min_interruption_seconds
        return is_brief and (
            turn.act not in ("affirm", "negate", "wait", "inform") or turn.likeliest_act[1] < tuning.min_brief_act
        )

    def _says_stop(self, line: str) -> bool:
        domain = self._conversation.domain
        stems = [verb_stem(word) for word in domain.vocabulary.plain(line)]
        return any(phrase.kind == "stop" for phrase in domain.phrasebook.scan(stems))
