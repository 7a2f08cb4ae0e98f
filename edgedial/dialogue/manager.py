"""One conversation: turns in, events out. No threads, clock or devices."""

from uuid import uuid4

from edgedial.dialogue.belief import Belief, Evidence
from edgedial.dialogue.evidence import evidence_of
from edgedial.dialogue.interpretation import Turn, likeliest_plan
from edgedial.dialogue.phrasing import phrase_plan, spoken_name
from edgedial.dialogue.policy import Confirm, Confirmation, Request, Standing, decide
from edgedial.domain.loading import Domain
from edgedial.events import Event, Plan, Say, Stop, SystemAct
from edgedial.understanding import Act, Context

AGREED = 0.8  # the chance of a yes from which the robot acts; below it, the robot asks again
MAX_REPEATS = 3  # of one question
MAX_QUESTIONS = 20
_PLEASANTRIES: dict[Act, SystemAct] = {"greet": "greet", "thank": "acknowledge", "bye": "bye"}


class Manager:
    def __init__(self, domain: Domain, confirm: Confirmation = "unsure") -> None:
        self._domain, self._confirm = domain, confirm
        self._last_said: Say | None = None
        self.forget()

    def forget(self) -> None:
        self.belief = Belief()
        self.context = Context()
        self._questions: list[Say] = []
        self._must_confirm = False

    def respond(self, turn: Turn, addressed: bool) -> list[Event]:
        """`addressed` is false for what an open microphone merely overheard."""
        events = self._respond(turn, addressed or turn.addressed)
        self._last_said = next((event for event in reversed(events) if isinstance(event, Say)), self._last_said)
        return events

    def refuse_long(self, addressed: bool) -> list[Event]:
        return [self._say("too_long", "apologize")] if addressed or self._questions else []

    def _respond(self, turn: Turn, addressed: bool) -> list[Event]:
        act, chance = turn.likeliest_act()
        if act == "stop" or (self.context.sent and act in ("negate", "restart")):
            if act == "negate" and turn.has_edits:
                return [Stop(), *self._track(turn, act, chance, addressed)]
            self.forget()
            return [Stop(), self._say("stop", "acknowledge")]
        if act == "inform" and self.context.sent:
            self.forget()
        if act == "inform" or (self._questions and (turn.has_edits or (self._confirming and act in ("affirm", "negate")))):
            return self._track(turn, act, chance, addressed)
        return self._small_talk(act) if addressed or self._questions else []

    def _small_talk(self, act: Act) -> list[Event]:
        if act == "repeat":
            return [self._questions[-1] if self._questions else self._last_said or self._say("request", "request")]
        if act == "restart" or (act == "negate" and self._questions):
            return self._start_over("restart" if act == "restart" else "declined", "acknowledge")
        if self._questions and act != "bye":
            return self._ask(self._questions[-1], [self._say("misheard", "apologize")] if act == "none" else [])
        if act == "bye":
            self.forget()
        if act in _PLEASANTRIES:
            return [self._say(act, _PLEASANTRIES[act])]
        apology: list[Event] = [self._say("misheard", "apologize")] if act == "none" else []
        return [*apology, self._say("request", "request")]

    def _track(self, turn: Turn, act: Act, chance: float, addressed: bool) -> list[Event]:
        before, asked = self.belief, self.context.plan if self._confirming else {}
        requested = self.context.requested[0] if self.context.requested else None
        evidence = evidence_of(turn.acts, before, asked, requested)
        if act == "negate" and not turn.has_edits:
            return self._start_over("declined", "acknowledge")
        self.belief = before.updated(evidence)
        apologies = self._drop_unlisted()
        plan, confidence = likeliest_plan(self.belief, self._domain)
        if not plan:
            return self._start_over("declined", "acknowledge")

        # A reply to the robot's question was said to the robot. Another command from the room need not be.
        is_reply = bool(self._questions) and set(plan) <= set(self.context.plan)
        self._must_confirm |= act == "negate"
        agreed = act == "affirm" and chance >= AGREED and plan == asked and list(plan) == list(asked)
        trusted = (addressed or is_reply) and not self._must_confirm and not apologies and (act != "affirm" or plan != asked)
        standing = Standing(self.belief.requested, confidence, agreed, trusted)
        action = decide(plan, standing, self._domain.spec, self._confirm)
        if isinstance(action, Request):
            self.context = Context(plan, (action.key, action.slots))
            return self._ask(self._request(action.slots[0]), apologies)
        words = phrase_plan(plan.values(), self._domain)
        if isinstance(action, Confirm):
            self.context = Context(plan)
            return self._ask(self._say("confirm", "confirm", plan=words), apologies)
        # The belief stays for one more turn, which may be "no, the bedroom".
        self.context, self._questions, self._must_confirm = Context(plan, sent=True), [], False
        sent = Plan(tuple(plan.values()), confidence, uuid4().hex)
        return [*apologies, sent, self._say("acknowledge", "acknowledge", plan=words)]

    def _drop_unlisted(self) -> list[Event]:
        """Refuse each value that no list holds, unless its slot is open."""
        refusal = Evidence(list(self.belief.order))
        apologies: list[Event] = []
        for key, step in likeliest_plan(self.belief, self._domain)[0].items():
            for slot, value in step.slots.items():
                if not value.listed and not self._domain.spec.slot(slot).open:
                    refusal.informed[key, slot][None] = 1
                    apologies.append(self._say("unlisted", "apologize", value=str(value.value)))
        self.belief = self.belief.updated(refusal)
        return apologies

    @property
    def _confirming(self) -> bool:
        return bool(self._questions) and self._questions[-1].act == "confirm"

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
        question = self._domain.spec.slot(slot).ask
        return Say(question, "request") if question else self._say("ask", "request", slot=spoken_name(slot))

    def _say(self, prompt: str, act: SystemAct, **fields: str) -> Say:
        return Say(self._domain.prompts[prompt].format(**fields), act)
