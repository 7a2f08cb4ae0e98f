"""Speech, calls, decisions, reports, reloads and stalls in any order, on a running robot.

Speech here is a tone whose height stands for a sentence, so that thousands of turns take seconds. All else is real.
"""

from itertools import groupby

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from simulated import World

from edgedial import (
    Answer,
    Ended,
    Heard,
    Plan,
    Proposal,
    Said,
    Say,
    Stop,
    Unhandled,
    Verdict,
    load_domain,
    load_tracker,
)
from edgedial.asr.listener import Ears
from edgedial.audio import RATE
from edgedial.audio.gate import Gate
from edgedial.protocol.calls import (
    Accept,
    Ask,
    AskAgain,
    Confirm,
    Listen,
    Refuse,
    Reply,
    Report,
    SetLists,
    Speak,
    Subscribe,
)
from edgedial.protocol.events import Transcript
from edgedial.understanding.templates import TemplateUnderstander

HOME = load_domain("home")
FEWER_TASKS = HOME.changed(tasks={name: HOME.spec.tasks[name] for name in ("go", "find", "deliver")}, model="")
TRACKER = load_tracker(HOME)
ADDRESSED = ["Robot, go to the kitchen and find Ana", "Robot, go to the office instead", "Robot, carry on"]
OVERHEARD = ["Go to the garage", "Give me the knife", "The spoon", "No, the bedroom", "Go", "Carry on"]
YESES = ["Yes", "Carry on", "Robot, carry on"]
OTHERS = ["Yes but later", "No", "Wait", "Cancel that", "It was a dark night", "What are you doing", "Thanks", "Pardon"]
CALLS = {
    Listen(timeout=40): Plan,
    Listen(text="What now?", timeout=40): Plan,
    Ask(text="Which one?", choices=("spoon", "fork"), timeout=20): Answer,
    Confirm(text="Ready?", timeout=20): Verdict,
    Speak(text="My battery is low. Shall I go on?"): Said,
}
GAPS = st.sampled_from([0.7, 1.6, 1.6, 3, 3, 4, 12])


class Tones:
    """A recognizer, and the voices that it knows. A person's tone is higher than the robot's, and drowns it."""

    def __init__(self):
        self._texts = {}

    def sound(self, text, seconds, base):
        height = base + len(self._texts)
        self._texts[height] = text
        return np.resize(np.float32([height, -height]) / 32768, int(seconds * RATE))

    def begin(self, expectation):
        return Hearing(self._texts)


class Hearing:
    def __init__(self, texts):
        self._texts, self._heights = texts, []

    def feed(self, samples):
        self._heights += np.abs(samples[::64] * 32768).round().astype(int).tolist()

    def transcripts(self, rough=False):
        return [Transcript(". ".join(self._texts[height] for height, _ in groupby(filter(None, self._heights))), 1.0)]


class Room(World):
    def mix(self, samples, sound):
        np.copyto(samples, sound, where=np.abs(sound) > np.abs(samples))


class RunningRobot(RuleBasedStateMachine):
    @initialize(subscribed=st.booleans(), overhears=st.sampled_from([True, True, False]))
    def switch_on(self, subscribed, overhears):
        self.patch, self.tones = pytest.MonkeyPatch(), Tones()
        self.patch.setattr(Gate, "speech_probability", lambda gate, frame: float(frame.any()))

        def echo(text):
            return self.tones.sound(text, len(text) / 25, 3000)

        self.world = Room(self.patch, HOME, Ears(None, self.tones), TRACKER, echo, overhears=overhears)
        self.robot, self.spoken, self.calls, self.jobs = self.world.robot, [], [], []
        self.do(Subscribe(events=("proposal", "unhandled") * subscribed), 1)

    def do(self, control, seconds=0.1):
        self.jobs.append(self.robot.submit_control(control))
        self.world.run(seconds)

    def latest(self, kind):
        return next((event for event in reversed(self.world.told()) if isinstance(event, kind)), None)

    @rule(
        text=st.sampled_from(ADDRESSED * 2 + OVERHEARD + OTHERS + ["Yes"] * 5 + ["Stop"] * 3),
        gap=GAPS,
        stalled=st.sampled_from([False, False, False, True]),
    )
    def speak(self, text, gap, stalled):
        self.spoken.append((text, self.world.now))
        self.world.play(self.tones.sound(text, 0.5, 4000))
        self.world.stall(gap) if stalled else self.world.run(gap)

    @rule(
        command=st.sampled_from(ADDRESSED + OVERHEARD[:2] + ["Robot, bring me the vase"] * 3),
        between=st.sampled_from(["silence", "silence", "a line", "a backlog"]),
        reply=st.sampled_from(["Yes", "Yes", "Yes but later", "Stop"]),
        lag=st.sampled_from([0, 0, 0, 9]),
    )
    def command_and_reply(self, command, between, reply, lag):
        """The likeliest ways to a plan, which single rules would seldom line up."""
        self.wait_for_silence()
        self.speak(command, 1.6, stalled=between == "a backlog")
        if between == "a line":
            self.call(Speak(text="My battery is low. Shall I go on?"), 0)
        if between != "a backlog":
            self.wait_for_silence()
        self.speak(reply, 1.6 + lag, stalled=lag or between == "a backlog")
        self.world.run(1)

    def wait_for_silence(self):
        self.world.run(0.2)
        while self.world.is_speaking:
            self.world.run(0.1)
        self.world.run(0.5)

    @rule(call=st.sampled_from(list(CALLS)), seconds=st.sampled_from([0, 0.3, 3]))
    def call(self, call, seconds):
        self.calls.append((call, self.robot.submit(call), self.world.now))
        self.world.run(seconds)

    @rule(everything=st.booleans())
    def cancel(self, everything):
        self.jobs.append(self.robot.submit_cancel(None if everything or not self.calls else self.calls[-1][1]))
        self.world.run(0.1)

    @precondition(lambda self: self.latest(Proposal))
    @rule(decision=st.sampled_from(["accept", "accept", "refuse", "ask again"]))
    def decide(self, decision):
        proposal = self.latest(Proposal)
        again = AskAgain(plan=proposal.id, slot=next(iter(proposal.steps[0].slots)))
        self.do({"accept": Accept(plan=proposal.id), "refuse": Refuse(plan=proposal.id)}.get(decision, again))

    @precondition(lambda self: self.latest(Unhandled))
    @rule(text=st.sampled_from(["", "Do you like tea?"]))
    def reply(self, text):
        self.do(Reply(turn=self.latest(Unhandled).id, text=text))

    @precondition(lambda self: self.latest(Plan))
    @rule(step=st.sampled_from([0, -1]), status=st.sampled_from(["started", "done", "failed"]))
    def report(self, step, status):
        plan = self.latest(Plan)
        self.do(Report(plan=plan.id, step=step % len(plan.steps), status=status))

    @rule(change=st.sampled_from(["file", "file", "tasks", "lists"]))
    def reload(self, change):
        if change == "lists":
            return self.do(SetLists(lists={"name": ["Ana", "Bo"]}))
        domain = FEWER_TASKS if change == "tasks" else HOME
        self.jobs.append(
            self.robot.post(
                lambda: self.robot.change_domain(domain, TRACKER if domain is HOME else TemplateUnderstander)
            )
        )
        self.world.run(0.1)

    def teardown(self):
        if not hasattr(self, "world"):
            return
        try:
            self.world.run(3)
            while not all(future.done() for _, future, _ in self.calls):
                assert self.world.now < self.calls[-1][2] + 80
                self.world.run(1)
            self.check_calls()
            self.check_stops()
            self.check_plans()
        finally:
            self.patch.undo()

    def check_calls(self):
        """A second result would have raised, as a future takes only one."""
        assert all(isinstance(future.result(0), CALLS[call] | Ended) for call, future, _ in self.calls)
        assert not any(job.exception(0) for job in self.jobs)

    def check_stops(self):
        """Each "stop" comes out, unless the robot was saying that it had just stopped."""
        stops = [at for at, event in self.world.events if isinstance(event, Stop)]
        heard = [at for at, event in self.world.events if isinstance(event, Heard) and "Stop" in event.text.split(". ")]
        stopping = [(start, end) for text, start, end, _ in self.world.lines if text == "Stopping."]
        for began in (began for text, began in self.spoken if text == "Stop"):
            is_masked = any(start - 0.7 < began < end + 0.2 for start, end in stopping)
            assert is_masked or any(at > began for at in heard if at in stops)

    def check_plans(self):
        proposals, heard, line, is_engaged = {}, None, None, False
        for at, event in self.world.events:
            if isinstance(event, Heard):
                heard, question = event.text, line
                is_engaged |= "Robot" in heard
            elif isinstance(event, Say):
                line = event
            elif isinstance(event, Stop):
                proposals.clear()
            elif isinstance(event, Plan) and event.id in proposals:
                assert {step.task for step in event.steps} <= {step.task for step in proposals.pop(event.id).steps}
            elif isinstance(event, Plan | Proposal):
                proposals[event.id] = event
                self.check_consent(event, at, heard.split(". "), question, is_engaged)

    def check_consent(self, plan, at, sentences, question, is_engaged):
        began = max(began for text, began in self.spoken if text == sentences[-1] and began < at)
        assert at - began < 7, "it was old"
        assert "Stop" not in sentences and "Yes but later" not in sentences
        if set(sentences) <= {*YESES, "Thanks"} and question and question.act == "confirm":
            assert all(step in question.steps for step in plan.steps)
            assert (
                max(end for text, start, end, _ in self.world.lines if text == question.text and start < at)
                <= began + 0.5
            )
        else:
            assert not set(sentences) <= {"Yes", "Thanks"}
            assert is_engaged or any(isinstance(call, Listen) and made < at for call, _, made in self.calls)


TestRunningRobot = RunningRobot.TestCase
TestRunningRobot.settings = settings(max_examples=60, stateful_step_count=30)
