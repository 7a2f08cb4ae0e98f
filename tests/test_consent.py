"""A plan follows only a sure, addressed command, or a plain yes to the read-back that was last spoken."""

import pytest

from edgedial import Plan, Say, Verdict
from edgedial.protocol.calls import Confirm, Listen, Speak

TRACKERS = ["templates", "bert", "copyt5"]
TAXI = "I need a taxi from the Park Inn to the airport at 6 am"
RESERVED = [
    *("yes but not now", "yes but later", "sure, after dinner", "okay, once the film is over", "yes if it's clean"),
    *("yeah, in a bit", "yes, and I need a child seat", "right, what does that cost?", "yes, how long will it take"),
    *("of course, unless it rains", "yes, quietly", "yes but one of us is allergic to shellfish", "yes, why?"),
]
PLAIN = [
    *("yes", "Yes please!", "yeah, that's right", "okay, go ahead", "no problem", "sure, thank you", "absolutely"),
    *("yes, no hurry", "yes, that's all", "robot, yes"),
]


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize("reply", RESERVED)
def test_a_yes_with_a_reservation_is_no_yes(talk, tracker, reply):
    home = talk("home", tracker, confirm="always")
    home("bring me the cup", reply)
    assert not home.count(Plan)
    question = talk("home", tracker)
    question(Confirm(text="Shall I open the door?"), reply)
    assert not any(isinstance(event, Verdict) and event.yes for event in question.events)


@pytest.mark.parametrize("reply", [*RESERVED, "yes but on Thursday", "yes, plus my two kids"])
@pytest.mark.parametrize("wish", [TAXI, "A table for two at Blue Lantern on Friday at 8 pm"])
def test_the_concierge_takes_no_reserved_yes(talk, wish, reply):
    concierge = talk("concierge")
    concierge(wish, reply)
    assert not concierge.count(Plan)


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize("reply", PLAIN)
def test_a_plain_yes_is_one(talk, tracker, reply):
    assert talk("home", tracker, confirm="always")("go to the kitchen", reply) == "go(destination=kitchen)"
    question = talk("home", tracker)
    question("go to the kitchen", Confirm(text="Ready?"), reply)
    assert question.events[-1].yes


@pytest.mark.parametrize("reply", ["yes, bring it", "yeah, that'd be great", "yes, bring me the cup", "yes that one"])
def test_a_yes_may_repeat_the_question(talk, reply):
    assert talk("home", confirm="always")("bring me the cup", reply) == "deliver(object=cup, recipient=me)"


def test_the_robot_names_a_reservation_and_then_takes_a_plain_yes(talk):
    concierge = talk("concierge")
    assert concierge(TAXI, "yes but on Thursday").startswith('Sorry, I can\'t help with "on Thursday". Should I book')
    assert concierge("yes").startswith("taxi(")


def test_a_yes_that_changes_the_plan_is_read_back(talk):
    assert talk("home")("bring me the red cup", "yes but the bowl") == "Should I bring the bowl to you?"


@pytest.mark.parametrize("question", ["can you reach the shelf?", "are you able to reach the sink"])
def test_a_question_about_an_ability_is_no_sure_command(talk, question):
    home = talk("home")
    home(question)
    assert not home.count(Plan)


@pytest.mark.parametrize(
    "turns",
    [
        ["~Give me the knife", "~The spoon"],
        ["~Bring the book", "~To Maria"],
        ["~Follow Ana", "~No", "~Follow Peter"],
        ["~Follow Ana", "~Never mind", "~Go to the garage"],
        ["~Go to the kitchen", "~It was a dark night", "~Nobody came", "~Yeah"],
        ["~Go to the kitchen", 11, "~Yes"],
        ["~Go to the kitchen", 6, "~What a lovely dress", 25, "~Where did you buy it", 25, "~Yeah, I know"],
        ["~Go to the kitchen", Speak(text="Battery low. Shall I carry on?"), "~Yes"],
        ["bring me the red cup", Speak(text="Battery low. Shall I carry on?"), "yes"],
        ["bring me the red cup", "hang on", "okay"],
        ["robot", 20, "~go to the garage"],
    ],
)
def test_talk_that_gives_no_plan(talk, turns):
    home = talk("home")
    home(*turns)
    assert not home.count(Plan)


def test_an_overheard_read_back_takes_an_immediate_answer_or_lapses_in_silence(talk):
    assert talk("home")("~Give me the knife", 3, "~The spoon", 3, "~Yes") == "deliver(object=spoon, recipient=me)"
    assert talk("home")("~Give me the knife", "~It was a dark night") == "ENDED(expired)"
    assert talk("home")("~Give me the knife", 11) == "ENDED(expired)"


def test_an_interrupted_read_back_is_put_again(talk):
    home = talk("home", confirm="always")
    assert home("go to the office", Speak(text="My battery is low."), "yes") == "Should I go to the office?"
    assert home("yes") == "go(destination=office)"


CHATTER = [
    turn for line in ("It was a dark night", "Nobody came", "She left him", "He cried") for turn in (f"~{line}", 2)
]


@pytest.mark.parametrize("call", [[], [Listen(timeout=600)]])
def test_the_rooms_talk_draws_no_question_without_the_address_word(talk, call):
    home = talk("home")
    home(*CHATTER, *call)
    for line in "~Go to the kitchen", "~All right", "~What are you doing?":
        assert home(2, line) == ""
    assert home(2, "~Robot, go to the office") == "go(destination=office)"


def test_someone_who_speaks_up_after_the_talk_has_ended_is_answered(talk):
    assert talk("home")(*CHATTER, 15, "~Go to the kitchen") == "Should I go to the kitchen?"


def test_the_first_reply_to_a_prompt_counts_in_a_talking_room_but_is_read_back(talk):
    home = talk("home")
    assert home(*CHATTER, Listen(text="Yes?"), 1, "~Go to the kitchen") == "Should I go to the kitchen?"
    assert home(1, "~Yes") == "go(destination=kitchen)"


def test_talk_wears_out_the_apologies_of_a_program_that_always_listens(talk):
    home = talk("home")
    for _ in range(40):
        home(*([] if home.session.call else [Listen()]), "~It was a dark night", 3)
    assert home.count(Say) <= 12


def test_a_greeting_starts_afresh_where_tasks_carry_over(talk):
    turns = "Find me a Thai restaurant in the north", "yes", "Hello, I'd like a cheap restaurant", "yes"
    assert talk("concierge")(*turns) == "restaurant(pricerange=cheap)"
