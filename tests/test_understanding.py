from random import Random

import pytest
from helpers import shown
from hypothesis import given
from hypothesis import strategies as st

from edgedial import EdgedialError, Session, load_tracker


def by_templates(domain):
    return Session(domain, tracker=load_tracker(domain, "templates"))


@pytest.mark.parametrize(
    ("domain", "text", "steps"),
    [
        ("home", "Um, robot, could you please go to the LOUNGE, thanks", "go(destination=living room)"),
        ("home", "meet Ána and take her to the couch", "meet(person=Ana) guide(destination=sofa, person=Ana@0)"),
        (
            "home",
            "find the waving person and tell the time",
            "find(person=waving) tell(recipient=waving@0, what=the time)",
        ),
        ("home", "how many drinks are on the shelf?", "count(object=drink, source=shelf)"),
        ("home", "bring me my glasses", "deliver(object=glasses?, recipient=me)"),
        ("home", "bring it to me", "deliver(recipient=me)"),
        ("home", "go to the", "go()"),
        ("home", "okay go to the kitchen", "go(destination=kitchen)"),
        (
            "cafe",
            "2 coffees, tea & a cola",
            "order(item=coffee, quantity=2) order(item=tea, quantity=1) order(item=coke, quantity=1)",
        ),
        ("cafe", "twenty-one sandwiches please", "order(item=sandwich, quantity=21)"),
        ("cafe", "can I get an apple muffin", "order(item=apple muffin?, quantity=1)"),
        ("barista", "a large tea", "orderDrink(coffeeDrink=tea?, size=large)"),
        ("barista", "I’d like a chai latte", "orderDrink(coffeeDrink=chai latte?)"),
        (
            "barista",
            "brew a dark-roast, 12oz mocha",
            "orderDrink(coffeeDrink=mocha, roast=dark roast, size=twelve ounce)",
        ),
    ],
)
def test_commands(domains, domain, text, steps):
    parse = by_templates(domains[domain]).parse(text)
    assert (parse.act, shown(parse.steps)) == ("inform", steps)
    assert (parse.confidence > 0.9) == ("?" not in steps)


@pytest.mark.parametrize(
    ("domain", "text", "act"),
    [
        ("home", "don't go in the bedroom", "negate"),
        ("home", "please do not follow me", "negate"),
        ("home", "okay, stop", "stop"),
        ("home", "stop, don't go in there", "stop"),
        ("home", "don't stop", "negate"),
        ("home", "stop following me around", "stop"),
        ("home", "Yes please!", "affirm"),
        ("home", "no thanks", "negate"),
        ("home", "never mind", "restart"),
        ("home", "what did you say?", "repeat"),
        ("home", "", "none"),
        ("home", "geh in die Küche", "none"),
        ("cafe", "I don't want a coffee", "negate"),
        ("cafe", "no coffee", "negate"),
        ("cafe", "one moment", "negate"),
        ("cafe", "one idea", "none"),
        ("cafe", "1.5 coffees", "none"),
        ("cafe", "-2 coffees", "none"),
    ],
)
def test_sentences_that_give_no_steps(domains, domain, text, act):
    parse = by_templates(domains[domain]).parse(text)
    assert (parse.act, parse.steps) == (act, ())


def test_result_has_the_documented_shape(domains):
    steps = Session(domains["home"]).parse("fetch a Cola from the desk and bring it to Ana").to_json()["steps"]
    assert steps == [
        {
            "task": "grasp",
            "slots": {
                "object": {"value": "coke", "kind": "item", "text": "Cola"},
                "source": {"value": "desk", "kind": "location", "text": "desk"},
            },
        },
        {
            "task": "deliver",
            "slots": {
                "object": {"value": "coke", "kind": "item", "text": "it", "ref": 0},
                "recipient": {"value": "Ana", "kind": "name", "text": "Ana"},
            },
        },
    ]


def test_an_order_that_breaks_off_is_not_trusted(domains):
    assert Session(domains["barista"]).parse("can I get a latte with").confidence < 0.9


def test_long_text_is_refused_and_not_cut(domains):
    with pytest.raises(EdgedialError, match="Too long"):
        Session(domains["home"]).parse("go to the kitchen and " * 100)


@pytest.mark.parametrize("name", ["home", "cafe", "barista"])
def test_every_sampled_command_is_understood(domains, name):
    random, session = Random(1), by_templates(domains[name])
    for _ in range(300):
        text = domains[name].guide.sampler.command(random)
        assert session.parse(text).steps, text


@pytest.fixture(scope="module")
def waiter(domains):
    return Session(domains["cafe"])


@given(st.text(max_size=60) | st.lists(st.sampled_from(["a", "and", "two", "tea", "no", "want", "not"])).map(" ".join))
def test_any_text_gives_a_probability(waiter, text):
    assert 0 <= waiter.parse(text).confidence <= 1
    assert waiter.text(text)
