"""The calls of a robot's program, in its own process and over the socket."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, clip, shown, silence, waited

from edgedial import (
    Answer,
    Client,
    EdgedialError,
    Ended,
    Hush,
    Plan,
    Proposal,
    Robot,
    Said,
    Say,
    Session,
    Stop,
    Unhandled,
    open_robot,
)
from edgedial.adapters.server import Server
from edgedial.audio.sources import Block
from edgedial.audio.voices import ProgramVoice


@pytest.fixture(params=["in process", "socket"])
def stage(request, socket_path):
    """The calls, a way to reply to them, and the events so far."""
    events = []
    with open_robot(hears=False, tracker="templates", on_event=events.append) as robot:

        def replying(*texts):
            def reply():
                for text in texts:
                    assert robot.listening.wait(10)
                    robot.transcripts(text) if isinstance(text, dict) else robot.text(text)

            threading.Thread(target=reply, daemon=True).start()

        if request.param == "in process":
            yield robot, replying, events
            return
        server = Server(socket_path, robot)
        with Client(socket_path) as client:
            yield client, replying, events
        robot.close()
        server.close()


def test_listen_holds_a_dialogue(stage):
    robot, replying, events = stage
    replying("put the cup", "on the table", "no, the shelf", "yes")
    assert shown(robot.listen("Yes?", confirm="always").steps) == "place(destination=shelf, object=cup)"
    assert events[0] == Say("Yes?", "request")


@pytest.mark.parametrize(
    ("options", "replies", "value"),
    [
        ({"slot": "destination"}, ["to the lounge please"], "living room"),
        ({"choices": ["Coke (diet)", "tea"]}, ["coke diet"], "Coke (diet)"),
        ({"choices": ["sofa", "armchair"]}, ["the couch"], "sofa"),
        ({"choices": ["sofa", "armchair"]}, ["the floor", "I guess the armchair would be nice", "yes"], "armchair"),
        ({"choices": ["1", "2", "3"]}, ["two"], "2"),
        ({"choices": ["yes", "no", "later"]}, ["no"], "no"),
        ({"choices": ["tea", "pea"]}, [{"tea": 0.5, "pea": 0.45}, "the second"], "pea"),
        ({"choices": ["tea", "coke"]}, [{"tea": 0.7}, "no", "coke"], "coke"),
        ({}, ["Hello, my name is Siobhan O'Neill"], "Siobhan O'Neill"),
        ({}, ["my favourite drink is iced tea"], "iced tea"),
        ({"confirm": "never"}, ["I'm Will"], "Will"),
        ({"confirm": "never"}, ["I really love gin and tonic"], "gin and tonic"),
        ({"hints": ["Sophia"]}, ["it's Sofia"], "Sophia"),
        ({"confirm": "always"}, ["Tom", "no, Tim", "yes"], "Tim"),
    ],
)
def test_ask(stage, options, replies, value):
    robot, replying, _ = stage
    replying(*replies)
    answer = robot.ask("Well?", timeout=3, **options)
    assert isinstance(answer, Answer) and answer.value == value


@pytest.mark.parametrize(
    ("replies", "truth"),
    [(["sure"], True), (["no thanks"], False), ([{"yes": 0.6, "no": 0.3}, "go to the kitchen", "yes"], True)],
)
def test_confirm(stage, replies, truth):
    robot, replying, events = stage
    replying(*replies)
    assert robot.confirm("Ready?").yes is truth
    assert not any(isinstance(each, Plan) for each in events)


@pytest.mark.parametrize("call", ["listen", "ask", "confirm"])
def test_each_way_for_a_call_to_end(stage, call):
    robot, replying, events = stage
    assert getattr(robot, call)("Well?", timeout=0.1) == Ended("timeout")
    replying("stop")
    assert getattr(robot, call)("Well?") == Ended("stopped") and Stop() in events
    replying(*["it does not look like rain to me at all"] * 3)
    assert getattr(robot, call)("Well?") == Ended("gave_up")
    with ThreadPoolExecutor() as pool:
        for ending, reason in (robot.cancel, "cancelled"), (robot.close, "closed"):
            events.clear()
            result = pool.submit(getattr(robot, call), "Well?")
            waited(lambda: events)
            ending()
            assert result.result(5) == Ended(reason)
    assert getattr(robot, call)("Well?") == Ended("closed")


def test_calls_from_many_threads_each_get_one_result(stage):
    robot, _, events = stage
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(robot.say, map(str, range(40)))) == [Said()] * 40
    assert sorted(int(each.text) for each in events if isinstance(each, Say)) == list(range(40))


def test_asyncio_and_its_cancellation(stage):
    robot, replying, events = stage

    async def program():
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(robot.aio.listen(), 0.2)
        replying("yes")
        return await robot.aio.confirm("Ready?")

    assert asyncio.run(program()) and Ended("cancelled") in events


def test_vocabulary_changes_between_calls_and_bad_calls_are_explained(stage):
    robot, replying, _ = stage
    for call, message in [
        (lambda: robot.ask(slot="destnation"), 'Did you mean "destination"'),
        (lambda: robot.ask(choices=[]), "at least one choice"),
        (lambda: robot.ask(choices="tea"), "choices"),
        (lambda: robot.listen(timeout=-1), "timeout"),
        (lambda: robot.set_lists(itme=["x"]), 'Did you mean "item"'),
        (lambda: robot.transcripts({"yes": 7}), "probability"),
    ]:
        with pytest.raises(EdgedialError, match=message):
            call()
    robot.set_lists(item=["pringles"])
    replying("grab the pringles")
    assert shown(robot.listen().steps) == "grasp(object=pringles)"


def test_between_calls_only_stop_is_heeded(stage):
    robot, replying, events = stage
    replying("follow me")
    robot.listen()
    for text in "go to the kitchen", "wait", "yes":
        robot.text(text)
    assert [type(each) for each in events if isinstance(each, Plan | Say | Stop)] == [Plan, Say, Stop]


def test_wait_stops_the_last_plan_though_the_program_is_listening_again(stage):
    robot, replying, _ = stage
    replying("go to the kitchen", "no, the bedroom", "yes", "wait")
    results = [robot.listen(timeout=5) for _ in range(4)]
    assert [shown(each.steps) if each else each.reason for each in results] == [
        *("go(destination=kitchen)", "stopped", "go(destination=bedroom)", "stopped")
    ]


def test_a_receiver_that_fails_harms_no_one(caplog):
    def fail(event):
        raise BrokenPipeError

    with open_robot(hears=False, tracker="templates", on_event=fail) as robot:
        threading.Thread(target=lambda: robot.listening.wait() and robot.text("follow me")).start()
        assert isinstance(robot.listen(timeout=5), Plan) and robot.say("Still here.") == Said()
    assert "`on_event` function failed" in caplog.text


@pytest.mark.parametrize("text", ["caf\udce9", 7, None])
def test_a_turn_that_is_no_text_is_an_error(stage, text):
    with pytest.raises(EdgedialError):
        stage[0].text(text)


def test_a_program_vets_reports_and_answers(socket_path, stage):
    robot, replying, _ = stage
    asked = iter(["The garage is locked. Where else?"])

    def on_event(event):
        if isinstance(event, Unhandled):
            program.reply(event, "Twelve.")
        elif isinstance(event, Proposal):
            question = next(asked, None)
            program.ask_again(event, "destination", question) if question else program.accept(event)
        elif isinstance(event, Say):
            lines.append(event.text)

    lines, program = [], Client(socket_path, on_event) if isinstance(robot, Client) else robot
    if program is robot:
        robot.on_event.append(on_event)
    with program:
        program.subscribe("proposal", "unhandled")
        replying("how old is the house", "go to the garage and find Ana", "the office")
        plan = robot.listen(timeout=10)
        assert shown(plan.steps) == "go(destination=office) find(person=Ana)"
        robot.report(plan, 0, "done")
        with pytest.raises(EdgedialError, match="no step 2"):
            robot.report(plan, 2, "done")
        replying("what are you doing", "bye")
        robot.listen(timeout=10)
        waited(lambda: "Goodbye." in lines)
    assert lines[:2] == ["Twelve.", "The garage is locked. Where else?"] and "I am working on this: find Ana." in lines


def test_a_program_that_speaks_itself_is_told_to_fall_silent():
    events = []
    with open_robot(hears=False, voice="program", on_event=events.append) as robot, ThreadPoolExecutor() as pool:
        robot.subscribe("hush")
        said = pool.submit(robot.say, "Once upon a time")
        waited(lambda: events)
        robot.text("stop")
        assert said.result(5) == Ended("stopped") and Hush() in events


class Room:
    is_live = False

    def __init__(self):
        self.blocks = []

    def read(self, timeout):
        return Block(self.blocks.pop(0)) if self.blocks else threading.Event().wait(timeout) and None

    def close(self):
        pass

    def play(self, name):
        self.blocks += [clip(name), silence(1.5), silence(0.1)]
        waited(lambda: not self.blocks)


def test_the_robot_is_deaf_until_its_program_has_spoken(domains, ears):
    room = Room()
    room.blocks.append(silence(0.1))
    with Robot(Session(domains["home"], ears), room, ProgramVoice()).start() as robot, ThreadPoolExecutor() as pool:
        result = pool.submit(robot.confirm, "Yes or no?", timeout=20)
        waited(lambda: robot.session.call)
        room.play("yes")
        assert not result.done()
        robot.finished_speaking()
        room.play("no")
        assert result.result().yes is False


@pytest.mark.parametrize(
    ("name", "typed", "printed"),
    [
        ("waiter", "two coffees and a muffin|remove one coffee|yes|no", ["1 is served: {'coffee': 1, 'muffin': 1}"]),
        (
            "waiter",
            "two muffins|yes|no|a muffin|a coke|yes|yes|a tea|yes|no",
            ["1 is served: {'muffin': 2}", "we don't have muffin", "2 is served: {'coke': 1, 'tea': 1}"],
        ),
        (
            "receptionist",
            "I'm Priya|iced tea|the sofa|my name is Tom|I like ginger beer|armchair",
            ["Priya, who likes iced tea", "Tom, who likes ginger beer", "take the armchair"],
        ),
    ],
)
def test_example(name, typed, printed):
    command = [sys.executable, ROOT / "examples" / f"{name}.py", "--typed"]
    done = subprocess.run(command, input=typed.replace("|", "\n"), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "") and all(each in done.stdout for each in printed), done.stdout


def test_the_gpsr_example_vets_reports_fails_a_step_and_is_redirected():
    command = [sys.executable, "-u", ROOT / "examples" / "gpsr.py", "--typed"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as example:
        watchdog = threading.Timer(60, example.kill)
        watchdog.start()
        for typed, printed in [
            ("go to the garage and grab the sponge and bring it to Morgan", "The garage is locked. Where else?"),
            ("the kitchen", "failed: grasp"),
            ("what are you doing", "I could not finish this: pick up the sponge and then bring it to Morgan."),
            ("the coke instead", "Should I pick up the coke and then bring it to Morgan?"),
            ("yes", "started: deliver"),
            ("no, bring it to Robin", "done: deliver {'object': 'coke', 'recipient': 'Robin'}"),
            ("tell me the time", "Sorry, I have no clock."),
        ]:
            print(typed, file=example.stdin, flush=True)
            assert any(printed in line for line in example.stdout), printed
        example.stdin.close()
        assert example.wait() == 0
        watchdog.cancel()
