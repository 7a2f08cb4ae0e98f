import pytest
from helpers import outcome
from hypothesis import given, settings
from hypothesis import strategies as st

from edgedial import Plan, Say, Session, load_tracker
from edgedial.asr import Transcript
from edgedial.dialogue.interpretation import Turn
from edgedial.dialogue.manager import Manager
from edgedial.understanding.templates import TemplateUnderstander

# A domain and a confirmation mode, then each turn and what it comes to
SCRIPTS = """
home unsure
go to the kitchen > go(destination=kitchen)
wait > STOP Stopping.

home unsure
go to the kitchen > go(destination=kitchen)
no, the bedroom > STOP Should I go to the bedroom?
yes > go(destination=bedroom)
thanks > You're welcome.
no > What can I do for you?

home unsure
put the cup > Where to?
say that again > Where to?
on the table > place(destination=table, object=cup)

home unsure
bring the coke > Who should get it, or where should it go?
Ana > deliver(object=coke, recipient=Ana)

home unsure
bring me my glasses > Should I bring the glasses to you?
it is raining in the city > Sorry, I didn't understand. Should I bring the glasses to you?
yes > deliver(object=glasses?, recipient=me)

home always
follow me > Should I follow you?
yes, but to the office > Should I follow you to the office?
no > Okay. What can I do for you?
yes > What can I do for you?

home always
fetch a coke from the desk and bring it to Ana > Should I pick up the coke from the desk and then bring it to Ana?
no, the beer > Should I pick up the beer from the desk and then bring it to Ana?
no, to Maria > Should I pick up the beer from the desk and then bring it to Maria?
correct > grasp(object=beer, source=desk) deliver(object=beer@0, recipient=Maria)

home always
go to the kitchen > Should I go to the kitchen?
not the kitchen > Where to?
start over > Okay, let's start over. What can I do for you?
go to the garage > Should I go to the garage?
stop > STOP Stopping.
yes > What can I do for you?

home unsure
go > Where to?
it is raining in the city > Sorry, I didn't understand. Where to?
it is raining in the city > Sorry, I didn't understand. Where to?
it is raining in the city > Sorry, I can't work that out. Let's start over.

home never
bring me my glasses > deliver(object=glasses?, recipient=me)

cafe always
two coffees > You'd like two coffees, right?
make that three > You'd like three coffees, right?
and a muffin > You'd like three coffees and one muffin, right?
a cookie instead of the muffin > You'd like three coffees and one cookie, right?
no coffee > You'd like one cookie, right?
yes please > order(item=cookie, quantity=1)

cafe unsure
a tea > order(item=tea, quantity=1)
a coke > order(item=coke, quantity=1)

cafe never
I'd like two pizzas > Sorry, we don't have pizzas. What would you like?
sandwiches > order(item=sandwich, quantity=2)

barista unsure
a large latte with honey > Sorry, I don't have honey. You'd like a large latte, right?
yes > orderDrink(coffeeDrink=latte, size=large)
""".strip().split("\n\n")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.splitlines()[1].split(" > ")[0])
@pytest.mark.parametrize("tracker", ["templates", None], ids=["templates", "default"])
def test_script(domains, script, tracker):
    head, *turns = script.splitlines()
    domain, confirm = head.split()
    session = Session(domains[domain], confirm=confirm, tracker=load_tracker(domains[domain], tracker))
    said = [turn.split(" > ")[0] for turn in turns]
    assert [f"{text} > {outcome(session.text(text))}" for text in said] == turns


class Robot:
    def __init__(self, domain, confirm="unsure"):
        self.manager, self.understander = Manager(domain, confirm), TemplateUnderstander(domain)

    def hear(self, alternatives, addressed=True):
        transcripts = [Transcript(*pair) for pair in alternatives.items()]
        return self.manager.respond(Turn.of(transcripts, self.understander, self.manager.context), addressed)


def test_doubt_earns_a_question_and_so_does_a_doubtful_yes(domains):
    robot = Robot(domains["home"])
    question = "Should I go to the bedroom?"
    assert outcome(robot.hear({"go to the bedroom": 0.6, "go to the bathroom": 0.4})) == question
    assert outcome(robot.hear({"yes": 0.6, "no": 0.3})) == question
    assert outcome(robot.hear({"yes": 0.99})) == "go(destination=bedroom)"


def test_a_possible_stop_wins(domains):
    assert outcome(Robot(domains["home"]).hear({"follow me": 0.6, "stop": 0.4})) == "STOP Stopping."


def test_what_is_overheard_is_confirmed_and_chatter_is_ignored(domains):
    robot = Robot(domains["home"])
    assert robot.hear({"lovely weather today": 1}, addressed=False) == []
    assert outcome(robot.hear({"go to the kitchen": 1}, addressed=False)) == "Should I go to the kitchen?"
    assert outcome(robot.hear({"follow Ana": 1}, addressed=False)) == "Should I follow Ana?"
    assert outcome(robot.hear({"yes": 1}, addressed=False)) == "follow(person=Ana)"
    assert outcome(robot.hear({"robot, go to the office": 1}, addressed=False)) == "go(destination=office)"


PHRASES = [
    *("yes", "no", "stop", "start over", "repeat", "thanks", "blah blah", "no, the bedroom", "not the kitchen"),
    *("go to the kitchen", "go", "the office", "bring it to Ana", "the coke", "and follow me", "yes but to Maria"),
    *("fetch a beer and bring it to me", "take Bob to the garage", "no, find the apple"),
]
TURNS = st.dictionaries(st.sampled_from(PHRASES), st.floats(0.01, 1), min_size=1, max_size=3)


@settings(max_examples=300)
@given(st.lists(st.tuples(TURNS, st.booleans()), max_size=8), st.sampled_from(["always", "unsure"]))
def test_any_conversation_is_safe(domains, turns, confirm):
    robot, was_confirming = Robot(domains["home"], confirm), False
    for weights, addressed in turns:
        alternatives = {text: weight / max(1, sum(weights.values())) for text, weight in weights.items()}
        events = robot.hear(alternatives, addressed)
        for values in robot.manager.belief.slots.values():
            assert min(values.values()) > 0 and sum(values.values()) < 1 + 1e-9
        for plan in (event for event in events if isinstance(event, Plan)):
            assert 0 < plan.confidence < 1 + 1e-9
            assert not any(domains["home"].spec.tasks[step.task].missing(step.slots) for step in plan.steps)
            assert sum(p for text, p in alternatives.items() if text.startswith(("no", "stop"))) < 0.5
            assert confirm != "always" or was_confirming
        if said := [event for event in events if isinstance(event, Say)]:
            was_confirming = said[-1].act == "confirm"
