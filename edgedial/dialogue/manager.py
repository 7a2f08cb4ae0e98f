"""One conversation: turns in, events out. No threads, clock or devices."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import uuid4

from edgedial.dialogue.belief import Belief, Evidence, Pair
from edgedial.dialogue.evidence import corrected, evidence_of
from edgedial.dialogue.interpretation import Turn, likeliest_plan
from edgedial.dialogue.phrasing import Prompts
from edgedial.dialogue.policy import Confirm, Execute, Request, Select, Standing, bar, decide
from edgedial.dialogue.priors import Priors, facts_of
from edgedial.dialogue.tuning import tuning
from edgedial.domain.loading import Domain
from edgedial.protocol.calls import Confirmation
from edgedial.protocol.events import Ended, Event, Plan, Say, Stop, SystemAct
from edgedial.protocol.plan import Step
from edgedial.understanding import Act, Context

_PLEASANTRIES: dict[Act, SystemAct] = {"greet": "greet", "thank": "acknowledge", "bye": "bye"}


def is_clear(turn: Turn) -> bool:
    """Whether a yes or no can be taken for what it seems."""
    return turn.likeliest_act()[1] >= bar(tuning.min_yes_probability, tuning.yes_noise_share * turn.noisiness)


class Manager:
    def __init__(self, domain: Domain, confirm: Confirmation | None = None) -> None:
        self.domain, self.confirm = domain, confirm
        self.forget()

    def forget(self) -> None:
        """The next turn is from someone new."""
        self._done: tuple[Step, ...] = ()
        self._said: tuple[str, ...] = ()
        self._last_said = self._prompts.opening
        self._invited = False
        self._drop_request()

    def _drop_request(self) -> None:
        self.belief = self._declined = Belief()
        self._context, self._priors, self._repairing = Context(), Priors(), False
        self._opening: Say | None = None  # if the robot's program began this dialogue
        self._questions: list[Say] = []
        self._cued: set[int] = set()

    @property
    def context(self) -> Context:
        return replace(self._context, done=self._done, said=self._said)

    @property
    def is_asking(self) -> bool:
        return bool(self._questions)

    @property
    def expects_reply(self) -> bool:
        return bool(self._context.plan)

    def give_way(self) -> None:
        """Drop the dialogue in hand. A plan that is on its way can still be stopped."""
        self._opening, self._questions = None, []
        if not self._context.sent:
            self._drop_request()

    def heed_stop(self, turn: Turn) -> list[Event]:
        act, _ = turn.likeliest_act()
        if act == "stop" or (self._context.sent and act in ("negate", "restart")):
            self._drop_request()
            return [Stop()]
        return []

    def invite(self, prompt: str) -> list[Event]:
        """Open a dialogue from the robot's side. If the user says nothing of use, it asks again, but not for ever.

        With no prompt the user sees no break, so "wait" still stops the last plan, and a question still stands.
        """
        if prompt:
            self._close_sent()
            self._drop_request()
        self._opening = Say(prompt, "request") if prompt else self._prompts.opening
        self._questions = self._questions or [self._opening]
        return self._remembered("", [self._opening]) if prompt else []

    def respond(self, turn: Turn, addressed: bool) -> list[Event]:
        """`addressed` is false for what an open microphone merely overheard."""
        addressed = addressed or turn.addressed or bool(self._opening)
        events = self._respond(turn, addressed, self._invited)
        self._invited = bool(events) and (events[-1] == self._prompts.opening or turn.is_only_address)
        return self._remembered(turn.text, events) if events else []

    def refuse_long(self, addressed: bool) -> list[Event]:
        apology: list[Event] = [self._prompts.say("too_long", "apologize")]
        return self._ask(self._questions[-1], apology) if self._questions else apology if addressed else []

    def _respond(self, turn: Turn, addressed: bool, invited: bool) -> list[Event]:
        act, _ = turn.likeliest_act()
        context, may_request = self._context, addressed or invited or not self.domain.spec.only_addressed
        if context.sent and act == "negate" and turn.has_edits:
            return [Stop(), *self._track(turn, addressed)]
        if stop := self.heed_stop(turn):
            return [*stop, self._prompts.say("stop", "acknowledge")]
        if context.sent and ((act == "inform" and may_request) or act in _PLEASANTRIES):
            self._close_sent()
            turn = turn.without_amendments()
        if act == "negate" and not turn.has_edits and (self._confirming or context.offered):
            return self._refused(addressed)
        is_verdict = act in ("affirm", "negate") and bool(self._confirming or (self._questions and turn.has_edits))
        if is_verdict or (act == "inform" and (may_request or self._questions)):
            return self._track(turn, addressed or invited)
        if act == "none" and addressed and not context.plan and turn.editing >= tuning.min_command_probability:
            self.belief = self.belief.updated(evidence_of(turn.acts, self.belief, {}, None))
            if self.belief.requested > tuning.worth_asking:
                return self._advance(not turn.is_clipped, turn.noisiness)
        return self._converse(act) if addressed or self._questions else []

    def _converse(self, act: Act) -> list[Event]:
        """Answer a turn that says nothing of the plan."""
        if act == "repeat":
            return self._ask(self._questions[-1], []) if self._questions else [self._last_said]
        if act == "restart":
            return self._start_over(self._prompts.say("restart", "acknowledge"))
        if act == "negate" and self._questions:
            if self._context.plan and not self._context.declined:
                return self._start_over(self._prompts.say("declined", "acknowledge"))
            self._drop_request()
            return [self._prompts.say("declined", "acknowledge"), Ended("declined")]
        apology: list[Event] = [self._prompts.say("misheard", "apologize")] if act == "none" else []
        if self._questions and act != "bye" and (self._opening or not self._context.declined or apology):
            return self._ask(self._questions[-1], apology)
        if act in _PLEASANTRIES:
            ending = [Ended("declined")] if self._questions else []
            self._drop_request()
            return [self._prompts.say(act, _PLEASANTRIES[act]), *ending]
        return [*apology, self._prompts.opening]

    def _track(self, turn: Turn, addressed: bool) -> list[Event]:
        before, confirming = self._context, self._confirming
        turn = self._priors.applied(turn, self._declined if before.declined else self.belief, before)
        if before.declined and turn.amends:
            self.belief, self._repairing = self._declined, True
        requested = before.requested[0] if before.requested else None
        act, _ = turn.likeliest_act()
        if act == "negate" or (act == "affirm" and turn.has_edits):
            self._refuse(corrected(turn.best, before.plan))
        self.belief = self.belief.updated(evidence_of(turn.acts, self.belief, confirming, requested))
        if self.belief.requested <= tuning.worth_asking:
            return self._start_over(self._prompts.say("declined", "acknowledge"))
        plan = likeliest_plan(self.belief, self.domain)[0]
        self._priors.values -= facts_of(plan.values())
        self._repairing |= act == "negate" or list(plan.values()) in self._priors.plans
        self._cued |= {key for key, step in plan.items() if turn.cues(self.domain.spec.tasks[step.task])}
        said_yes = act == "affirm" and plan == confirming
        # A reply to the robot's question was said to the robot. Another command from the room need not be.
        is_reply = bool(self._questions) and plan.keys() <= before.plan.keys()
        trusted = (addressed or is_reply) and not (said_yes or turn.is_clipped)
        return self._advance(trusted, turn.noisiness, said_yes and is_clear(turn))

    def _advance(self, trusted: bool, noisiness: float = 0, agreed: bool = False) -> list[Event]:
        apologies = self._drop_unlisted()
        plan, confidence = likeliest_plan(self.belief, self.domain)
        trusted = trusted and not (self._repairing or apologies)
        standing = Standing(self.belief, confidence, agreed, trusted, noisiness, self._cued)
        match decide(plan, standing, self.domain.spec, self.confirm):
            case Request(key, slots):
                self._context = Context(plan, (key, slots))
                return self._ask(self._prompts.request(slots[0]), apologies)
            case Select(key, slot, values):
                self._context = Context(plan, (key, (slot,)), offered=values)
                return self._ask(self._prompts.select(slot, values), apologies)
            case Confirm():
                self._context = Context(plan)
                return self._ask(self._prompts.confirm(plan.values()), apologies)
            case Execute():
                belief = self.belief
                self._drop_request()
                # The belief stays, since the next turn may be "no, the bedroom".
                self.belief, self._context = belief, Context(plan, sent=True)
                sent = Plan(tuple(plan.values()), confidence, uuid4().hex)
                return [*apologies, sent, *self._prompts.acknowledge(plan.values())]
        return self._start_over(self._prompts.say("misheard", "apologize"))

    def _refused(self, addressed: bool) -> list[Event]:
        """A bare "no"."""
        context = self._context
        if context.requested:
            key, [slot] = context.requested
            self._refuse([((key, slot), value) for value in context.offered])
            self._repairing = True
            return self._advance(addressed)
        # All that was asked is weakened to nothing. It is kept aside, since "the bedroom" may yet follow.
        self._priors.plans.append(list(context.plan.values()))
        self._declined, self.belief, self._repairing, self._cued = self.belief, Belief(), False, set()
        self._context = Context(context.plan, declined=True)
        return self._ask(self._opening or self._prompts.opening, [self._prompts.say("declined", "acknowledge")])

    def _refuse(self, pairs: list[Pair]) -> None:
        self._priors.values |= {(self._context.plan[key].task, slot, value) for (key, slot), value in pairs}
        self.belief = self.belief.updated(Evidence(list(self.belief.order), denied=dict.fromkeys(pairs, 1)))

    def _drop_unlisted(self) -> list[Event]:
        """Refuse each value that no list holds, unless its slot is open."""
        refusal = Evidence(list(self.belief.order))
        apologies: list[Event] = []
        for key, step in likeliest_plan(self.belief, self.domain)[0].items():
            for slot, value in step.slots.items():
                if not value.listed and not self.domain.spec.slot(slot).open:
                    refusal.informed[key, slot][None] = 1
                    apologies.append(self._prompts.say("unlisted", "apologize", value=str(value.value)))
        self.belief = self.belief.updated(refusal)
        return apologies

    @property
    def _confirming(self) -> Mapping[int, Step]:
        """The plan that the robot has just read back, if any."""
        return self._context.plan if self._questions and self._questions[-1].act == "confirm" else {}

    @property
    def _prompts(self) -> Prompts:
        return Prompts(self.domain)

    def _ask(self, question: Say, before: list[Event]) -> list[Event]:
        asked = self._questions
        is_stuck = (
            asked[-tuning.max_repeats :] == [question] * tuning.max_repeats
            or len(self._priors.plans) > tuning.max_repeats
        )
        if is_stuck or len(asked) >= tuning.max_questions:
            self._drop_request()
            return [self._prompts.say("give_up", "apologize"), Ended("gave_up")]
        asked.append(question)
        return [*before, question]

    def _start_over(self, remark: Say) -> list[Event]:
        opening, asked = self._opening, self._questions
        self._drop_request()
        if not opening:
            return [remark, self._prompts.opening]
        self._opening, self._questions = opening, asked
        return self._ask(opening, [remark])

    def _close_sent(self) -> None:
        if self._context.sent:
            self._done = self.context.moved_on(self.domain.spec.carry_over).done
            self.belief, self._context = Belief(), Context()

    def _remembered(self, heard: str, events: list[Event]) -> list[Event]:
        says = [each for each in events if isinstance(each, Say)]
        self._last_said = says[-1] if says else self._last_said
        self._said = (*self._said, heard, " ".join(each.text for each in says))[-tuning.remembered_utterances :]
        if self._last_said.act == "bye":
            self._done, self._said = (), ()
        return events
