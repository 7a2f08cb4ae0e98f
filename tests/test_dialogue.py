from copy import deepcopy
from functools import cache
from itertools import cycle, islice

import pytest
from helpers import ROOT, outcome
from hypothesis import given, settings
from hypothesis import strategies as st

from edgedial import Plan, Say, Session, load_tracker
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.tuning import tuning
from edgedial.protocol.calls import Ask, Confirm, Listen
from edgedial.protocol.events import Result, Transcript
from edgedial.understanding import Context

SCRIPTS = (ROOT / "tests" / "dialogues.txt").read_text().strip().split("\n\n")[1:]


def alternatives(turn):
    return {text: float(chance or 1) for text, _, chance in (each.partition("=") for each in turn.split(" / "))}


@pytest.fixture(scope="module")
def trackers(domains):
    return cache(lambda domain, name: load_tracker(domains[domain], name if domains[domain].model else None))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.splitlines()[1].split(" > ")[0])
@pytest.mark.parametrize("tracker", ["templates", "bert"])
def test_script(domains, trackers, script, tracker):
    head, *turns = script.splitlines()
    domain, confirm = head.split()
    session = Session(domains[domain], confirm=confirm, tracker=trackers(domain, tracker))
    said = [turn.split(" > ")[0] for turn in turns]
    assert [f"{text} > {outcome(session.transcripts(alternatives(text)))}" for text in said] == turns


def plain_session(domain, **options):
    return Session(domain, tracker=load_tracker(domain, "templates"), **options)


def overheard(session, text):
    return outcome(session.transcripts({text: 1}, addressed=False))


def test_a_possible_stop_wins(domains):
    assert outcome(Session(domains["home"]).transcripts({"follow me": 0.6, "stop": 0.4})) == "STOP Stopping."


def test_what_is_overheard_is_confirmed_and_chatter_is_ignored(domains):
    session = plain_session(domains["home"])
    assert overheard(session, "lovely weather today") == ""
    assert overheard(session, "go to the kitchen") == "Should I go to the kitchen?"
    assert overheard(session, "follow Ana") == "Should I follow Ana?"
    assert overheard(session, "yes") == "follow(person=Ana)"
    assert overheard(session, "robot, go to the office") == "go(destination=office)"


def test_with_a_required_address_word_only_stop_works_without_it(domains):
    session = plain_session(domains["home"].changed(address=["Rosie"], only_addressed=True))
    assert overheard(session, "go to the kitchen") == ""
    assert overheard(session, "stop") == "STOP Stopping."
    assert overheard(session, "Rosie") == "Hello."
    assert overheard(session, "go") == "Where to?"
    assert overheard(session, "the kitchen") == "go(destination=kitchen)"
    assert overheard(session, "go to the garage") == ""


@pytest.mark.parametrize(
    ("domain", "task", "session", "call", "asks"),
    [
        ("always", None, None, None, True),
        ("always", None, "unsure", None, False),
        ("unsure", "always", None, None, True),
        ("unsure", "always", "unsure", None, True),
        ("always", "never", None, None, False),
        ("unsure", "never", "always", None, True),
        ("always", "always", "always", "never", False),
        ("unsure", None, "never", "always", True),
    ],
)
def test_confirmation_by_domain_task_session_and_call(domains, domain, task, session, call, asks):
    tasks = domains["home"].spec.tasks
    changed = domains["home"].changed(confirm=domain, tasks={"go": tasks["go"].model_copy(update={"confirm": task})})
    robot = plain_session(changed, confirm=session)
    robot.begin(Listen(confirm=call))
    assert outcome(robot.text("go to the kitchen")).startswith("Should") == asks


def test_the_next_person_does_not_inherit_a_stale_dialogue(domains):
    now = [0]
    session = plain_session(domains["home"], confirm="always", timer=lambda: now[0])
    session.text("go to the kitchen")
    now[0] = 29
    assert outcome(session.text("pardon")) == "Should I go to the kitchen?"
    now[0] = 60
    events = session.text("yes")
    assert outcome(events) == "ENDED(expired) What can I do for you?"


def test_the_question_guides_the_recognizer(domains):
    session = plain_session(domains["home"])
    session.text("put the cup")
    assert session.expectation().guide.expects("kitchen") and not session.expectation().guide.expects("banana")
    session.transcripts({"the bedroom": 0.5, "the bathroom": 0.45})
    assert session.expectation().hints == ("bedroom", "bathroom")


PHRASES = [
    *("yes", "no", "stop", "start over", "repeat", "thanks", "blah blah", "no, the bedroom", "not the kitchen"),
    *("go to the kitchen", "go", "the office", "bring it to Ana", "the coke", "and follow me", "yes but to Maria"),
    *("fetch a beer and bring it to me", "take Bob to the garage", "no, find the apple", "the second one"),
    *("go to the bedroom", "skip the kitchen", "don't follow me", "bye"),
]
TURNS = st.dictionaries(st.sampled_from(PHRASES), st.floats(0.01, 1), min_size=1, max_size=3)


@settings(max_examples=500)
@given(st.lists(st.tuples(TURNS, st.booleans()), max_size=8), st.sampled_from(["always", "unsure"]))
def test_any_conversation_is_safe(domains, turns, confirm):
    session, read_back, ids = plain_session(domains["home"], confirm=confirm), (), set()
    for weights, addressed in turns:
        heard, *events = session.transcripts(weights, addressed)
        for values in session.belief.slots.values():
            assert min(values.values()) > 0 and sum(values.values()) < 1 + 1e-9
        for plan in (event for event in events if isinstance(event, Plan)):
            assert 0 < plan.confidence < 1 + 1e-9 and plan.id not in ids
            assert not any(domains["home"].spec.tasks[step.task].missing(step.slots) for step in plan.steps)
            assert sum(each.probability for each in heard.alternatives if each.text.startswith(("no", "stop"))) < 0.5
            assert confirm != "always" or plan.steps == read_back
            # No plan is sent twice: once it is on its way, no reply sends it again.
            for reply in "yes", "repeat", "the office":
                assert not any(isinstance(each, Plan) for each in copy_of(session).text(reply))
            ids.add(plan.id)
        if said := [event for event in events if isinstance(event, Say)]:
            read_back = said[-1].steps


def copy_of(session):
    return deepcopy(session, {id(session.domain): session.domain})


@given(st.lists(TURNS, min_size=1, max_size=5), st.sampled_from([Listen(), Ask(slot="destination"), Ask(), Confirm()]))
def test_every_call_ends_in_one_result(domains, turns, call):
    session = plain_session(domains["home"], confirm="always")
    events = session.begin(call)
    for weights in islice(cycle(turns), tuning.max_questions + 1):
        if session.call:
            events += session.transcripts(weights)
    assert session.call is None and sum(isinstance(each, Result) for each in events) == 1


def test_a_listen_that_has_ended_makes_nothing_addressed(domains):
    session = plain_session(domains["home"])
    session.text("follow me")
    session.begin(Listen())
    session.end("timeout")
    assert overheard(session, "go to the kitchen") == "Should I go to the kitchen?"


def test_a_question_goes_stale_within_a_long_listen(domains):
    now = [0]
    session = plain_session(domains["home"], timer=lambda: now[0])
    session.begin(Listen(confirm="always", timeout=600))
    session.text("go to the kitchen")
    now[0] = 100
    assert outcome(session.text("yes")) == "What can I do for you?" and session.call


@pytest.mark.parametrize(
    ("heard", "is_over"),
    [
        ({"go to the door": 0.99}, True),
        ({"go to the door": 0.88, "go to the": 0.1}, False),
        ({"take the cup too": 1}, False),
        ({"could you": 1}, False),
    ],
)
def test_a_hint_that_a_sentence_broke_off_keeps_the_turn_open(domains, heard, is_over):
    home, transcripts = domains["home"], [Transcript(*pair) for pair in heard.items()]
    turn = Turn.of(transcripts, load_tracker(home)(home), Context(), home)
    assert turn.finished == pytest.approx(float(is_over), abs=0.1)
