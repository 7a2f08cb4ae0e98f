"""One conversation: turns in, events out. No threads, clock or devices."""

from collections.abc import Mapping
from uuid import uuid4

from edgedial.dialogue.belief import Belief, Evidence
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.interpretation import WORTH_ASKING, Turn, likeliest_plan
from edgedial.dialogue.phrasing import phrase_plan, spoken_name
from edgedial.dialogue.policy import Confirm, Confirmation, Execute, Request, Standing, decide
from edgedial.domain.loading import Domain
from edgedial.events import Event, Plan, Say, Stop, SystemAct
from edgedial.plan import Step
from edgedial.understanding import Act, Context

AGREED = 0.8  # the chance of a yes from which the robot acts; below it, the robot asks again
MAX_REPEATS = 3  # of one question
MAX_QUESTIONS = 20
_PLEASANTRIES: dict[Act, SystemAct] = {"greet": "greet", "thank": "acknowledge", "bye": "bye"}


class Manager:
    def __init__(self, domain: Domain, confirm: Confirmation = "unsure") -> None:
        self.domain, self._confirm = domain, confirm
        self._last_said = self._say("request", "request")
        self.forget()

    def forget(self) -> None:
        self.belief = Belief()
        self.context = Context()
        self._questions: list[Say] = []
        self._repairing = False

    def respond(self, turn: Turn, addressed: bool) -> list[Event]:
        """`addressed` is false for what an open microphone merely overheard."""
        events = self._respond(turn, addressed or turn.addressed)
        self._last_said = next((event for event in reversed(events) if isinstance(event, Say)), self._last_said)
        return events

    def refuse_long(self, addressed: bool) -> list[Event]:
        return [self._say("too_long", "apologize")] if addressed or self._questions else []

    def _respond(self, turn: Turn, addressed: bool) -> list[Event]:
        act, _ = turn.likeliest_act()
        if self.context.sent and act == "negate" and turn.has_edits:
            return [Stop(), *self._track(turn, addressed)]
        if act == "stop" or (self.context.sent and act in ("negate", "restart")):
            self.forget()
            return [Stop(), self._say("stop", "acknowledge")]
        if self.context.sent and (act == "inform" or act in _PLEASANTRIES):
            self.forget()
        is_verdict = act in ("affirm", "negate") and bool(self._confirming or (self._questions and turn.has_edits))
        if act == "inform" or is_verdict:
            return self._track(turn, addressed)
        return self._converse(act) if addressed or self._questions else []

    def _converse(self, act: Act) -> list[Event]:
        """Answer a turn that says nothing of the plan."""
        if act == "repeat":
            return [self._questions[-1] if self._questions else self._last_said]
        if act == "restart" or (act == "negate" and self._questions):
            return self._start_over("restart" if act == "restart" else "declined", "acknowledge")
        apology: list[Event] = [self._say("misheard", "apologize")] if act == "none" else []
        if self._questions and act != "bye":
            return self._ask(self._questions[-1], apology)
        if act in _PLEASANTRIES:
            self.forget()
            return [self._say(act, _PLEASANTRIES[act])]
        return [*apology, self._say("request", "request")]

    def _track(self, turn: Turn, addressed: bool) -> list[Event]:
        requested = self.context.requested[0] if self.context.requested else None
        self.belief = self.belief.updated(evidence_of(turn.acts, self.belief, self._confirming, requested))
        if self.belief.requested <= WORTH_ASKING:
            return self._start_over("declined", "acknowledge")
        apologies = self._drop_unlisted()
        plan, confidence = likeliest_plan(self.belief, self.domain)
        act, chance = turn.likeliest_act()
        self._repairing |= act == "negate"
        said_yes = act == "affirm" and plan == self._confirming
        # A reply to the robot's question was said to the robot. Another command from the room need not be.
        is_reply = bool(self._questions) and plan.keys() <= self.context.plan.keys()
        trusted = (addressed or is_reply) and not (self._repairing or apologies or said_yes)
        standing = Standing(self.belief.requested, confidence, said_yes and chance >= AGREED, trusted)
        words = phrase_plan(plan.values(), self.domain)
        match decide(plan, standing, self.domain.spec, self._confirm):
            case Request(key, slots):
                self.context = Context(plan, (key, slots))
                return self._ask(self._request(slots[0]), apologies)
            case Confirm():
                self.context = Context(plan)
                return self._ask(self._say("confirm", "confirm", plan=words), apologies)
            case Execute():
                # The belief stays, since the next turn may be "no, the bedroom".
                self.context, self._questions, self._repairing = Context(plan, sent=True), [], False
                sent = Plan(tuple(plan.values()), confidence, uuid4().hex)
                return [*apologies, sent, self._say("acknowledge", "acknowledge", plan=words)]
        return self._start_over("misheard", "apologize")

    def _drop_unlisted(self) -> list[Event]:
        """Refuse each value that no list holds, unless its slot is open."""
        refusal = Evidence(list(self.belief.order))
        apologies: list[Event] = []
        for key, step in likeliest_plan(self.belief, self.domain)[0].items():
            for slot, value in step.slots.items():
                if not value.listed and not self.domain.spec.slot(slot).open:
                    refusal.informed[key, slot][None] = 1
                    apologies.append(self._say("unlisted", "apologize", value=str(value.value)))
        self.belief = self.belief.updated(refusal)
        return apologies

    @property
    def _confirming(self) -> Mapping[int, Step]:
        """The plan that the robot has just read back, if any."""
        return self.context.plan if self._questions and self._questions[-1].act == "confirm" else {}

    def _ask(self, question: Say, before: list[Event]) -> list[Event]:
        if self._questions[-MAX_REPEATS:] == [question] * MAX_REPEATS or len(self._questions) >= MAX_QUESTIONS:
            self.forget()
            return [self._say("give_up", "apologize")]
        self._questions.append(question)
        return [*before, question]

    def _start_over(self, prompt: str, act: SystemAct) -> list[Event]:
        self.forget()
        return [self._say(prompt, act), self._say("request", "request")]

    def _request(self, slot: str) -> Say:
        question = self.domain.spec.slot(slot).ask
        return Say(question, "request") if question else self._say("ask", "request", slot=spoken_name(slot))

    def _say(self, prompt: str, act: SystemAct, **fields: str) -> Say:
        return Say(self.domain.prompts[prompt].format(**fields), act)
