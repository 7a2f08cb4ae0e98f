"""What the robot is doing: stopping, redirecting and resuming it, vetting and reports, and questions about it."""

import pytest
from helpers import shown

from edgedial import Answer, EdgedialError, Plan, Proposal, Stop, Unhandled
from edgedial.protocol.calls import Ask, Confirm, Listen, Speak

TRACKERS = ["templates", "bert", "copyt5"]
ERRAND = "go to the kitchen and grab the apple and bring it to John"
ORDER = "two lattes and a muffin"


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize(
    "words",
    [
        *("no hurry", "no problem, take your time", "no rush, mate", "don't rush", "no pressure", "don't stop"),
        *(
            "nothing else",
            "no thanks, that's all",
            "no, that's fine",
            "no, I'm good",
            "stop by the office",
            "no worries",
        ),
    ],
)
def test_what_does_not_stop_the_robot(talk, tracker, words):
    home = talk("home", tracker)
    home("go to the kitchen", words)
    assert not home.count(Stop)


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize("between", [[], ["thanks"], [60], [Listen(text="Anything else?")], [Ask(text="Your name?")]])
@pytest.mark.parametrize(
    "words", ["cancel that", "~Please cancel the task.", "call it off", "Nice dog. Stop!", "~halt"]
)
def test_what_stops_it_for_as_long_as_it_may_be_running(talk, tracker, between, words):
    assert talk("home", tracker)("go to the kitchen", *between, words).startswith("STOP")


@pytest.mark.parametrize(
    "words",
    ["never mind", "forget about it", "I don't need that any more", "don't go to the kitchen", "hold on a second"],
)
def test_vaguer_words_stop_it_when_nothing_else_is_being_asked(talk, words):
    assert talk("home")("go to the kitchen", 100, words) == "STOP Stopping."


def test_a_bystanders_no_stops_only_at_once(talk, domains):
    assert talk("home")("go to the kitchen", 3, "~no") == "STOP Stopping."
    assert talk("home")("go to the kitchen", 25, "~no") == ""
    assert talk("home")("go to the kitchen", 20, Speak(text="On my way."), 3, "~no") == ""
    named = talk("home")
    named.session.set_domain(domains["home"].changed(only_addressed=True))
    assert [named("go to the kitchen", 25, line) for line in ("~no", "~wait", "~no, the bedroom")] == [""] * 3


def test_replies_to_the_programs_questions_are_not_about_the_plan(talk):
    home = talk("home")
    home("bring the apple to Ana", *[Speak(text="Beep.")] * 15, Ask(text="Your name?", confirm="always"), "Tom")
    assert home("no, John") == "Did you say John?"
    home("yes")
    assert home.last(Answer).value == "John"
    home(Confirm(text="May I pass?"), "no problem")
    assert home.events[-1].yes and not home.count(Stop)


@pytest.mark.parametrize("tracker", ["templates", "bert"])
@pytest.mark.parametrize(
    ("turns", "plan"),
    [
        (["bring the apple to Maria instead"], "deliver(object=apple, recipient=Maria)"),
        (["no, bring it to Maria"], "deliver(object=apple, recipient=Maria, source=desk)"),
        (["actually, take it to the garage"], "deliver(destination=garage, object=apple, source=desk)"),
        (["thanks", 100, "go to the bedroom instead"], "go(destination=bedroom)"),
        (["cancel that and follow me"], "follow(person=me)"),
    ],
)
def test_a_redirection_stops_and_then_sends_the_new_plan(talk, tracker, turns, plan):
    assert talk("home", tracker)("bring the apple from the desk to John", *turns) == f"STOP {plan}"


@pytest.mark.parametrize("pause", ["wait", "hang on a moment", "just a second"])
@pytest.mark.parametrize("go", ["carry on", "okay continue", "resume", "never mind, keep going", "you can go on"])
def test_after_a_pause_the_remaining_steps_are_sent(talk, pause, go):
    home = talk("home")
    home(ERRAND)
    home.session.report(home.last(Plan), 0, "done")
    assert home(pause) == "STOP Stopping."
    assert home(go) == "grasp(object=apple) deliver(object=apple@0, recipient=John)"


def test_what_was_stopped_or_overheard_is_read_back_and_what_was_cancelled_is_gone(talk):
    assert talk("home")("follow me", "stop", "carry on") == "Should I follow you?"
    assert talk("home")("follow me", "wait", "~carry on") == "Should I follow you?"
    assert talk("home")("follow me", "wait", "cancel that", "carry on") == "There is nothing to carry on with."


def test_a_correction_touches_only_what_is_left(talk):
    home = talk("home")
    home(ERRAND)
    for step in 0, 1:
        home.session.report(home.last(Plan), step, "done")
    assert home(100, "no, bring it to Maria") == "STOP deliver(object=apple, recipient=Maria)"


def test_a_step_that_ends_during_the_read_back_is_not_sent_again(talk):
    home = talk("home")
    home(ERRAND, "no, to Maria")
    home.session.report(home.last(Plan), 0, "done")
    assert home("yes") == "grasp(object=apple) deliver(object=apple@0, recipient=Maria)"


def test_status_follows_the_reports(talk):
    home = talk("home")
    assert home("what are you doing?") == "I have no task right now."
    assert (
        home("go to the kitchen and find Ana", "what are you up to")
        == "My latest task is: go to the kitchen and then find Ana."
    )
    plan = home.last(Plan)
    home.session.report(plan, 1, "started")
    assert home("what are you doing") == "I am working on this: find Ana."
    home.session.report(plan, 1, "failed")
    assert home("what's your status") == "I could not finish this: find Ana."
    assert home("try again") == "STOP find(person=Ana)"
    home.session.report(home.last(Plan), 0, "done")
    assert home("what are you doing") == "I have no task right now."
    assert "STOP" not in home("cancel that")


def test_a_wrong_report_is_explained(talk):
    home = talk("home")
    home("follow me")
    with pytest.raises(EdgedialError, match="no step 1"):
        home.session.report(home.last(Plan), 1, "done")
    with pytest.raises(EdgedialError, match="no plan"):
        home.session.report(Plan((), 1, "other"), 0, "done")


@pytest.fixture
def vetted(talk):
    home = talk("home")
    home.session.subscribe("proposal", "unhandled")
    return home


def test_nothing_is_promised_before_the_program_accepts(vetted):
    assert vetted("go to the garage") == ""
    proposal = vetted.last(Proposal)
    plan, promise = vetted.session.accept(proposal)
    assert (plan.id, plan.steps, promise.text) == (proposal.id, proposal.steps, "Okay, I will go to the garage.")
    assert vetted.session.accept(proposal) == []


def test_the_program_refuses_or_has_a_slot_asked_again(vetted):
    vetted(Listen(), "grab the apple and take it to the garage")
    with pytest.raises(EdgedialError, match='Did you mean "destination"'):
        vetted.session.ask_again(vetted.last(Proposal), "destnation")
    question = "The garage is locked. Where else?"
    assert vetted.keep(vetted.session.ask_again(vetted.last(Proposal), "destination", question)) == question
    vetted("the office")
    assert shown(vetted.last(Proposal).steps) == "grasp(object=apple) deliver(destination=office, object=apple@0)"
    assert vetted.keep(vetted.session.refuse(vetted.last(Proposal), "No arm.")) == "No arm. What can I do for you?"
    assert vetted.session.call and not vetted.count(Plan)


@pytest.mark.parametrize(
    "meanwhile", ["stop", "no", "cancel that", "wait", "no, the office", "but only after lunch", 11]
)
def test_a_proposal_that_was_dropped_meanwhile_gives_no_plan(vetted, meanwhile):
    vetted("go to the garage")
    proposal = vetted.last(Proposal)
    vetted(meanwhile)
    assert vetted.session.accept(proposal) == []


def test_a_redirection_is_vetted_within_the_same_listen(vetted):
    vetted("follow me")
    vetted.session.accept(vetted.last(Proposal))
    assert vetted(Listen(), "go to the office instead") == "STOP"
    assert vetted.keep(vetted.session.accept(vetted.last(Proposal))) == "go(destination=office)"


def test_the_program_answers_what_was_not_understood(vetted):
    assert vetted("~who won the match") == "" and not vetted.count(Unhandled)
    assert vetted("who won the match") == ""
    assert vetted.keep(vetted.session.reply(vetted.last(Unhandled), "We did.")) == "We did."
    vetted("bring me the red cup", "is it clean?")
    assert (
        vetted.keep(vetted.session.reply(vetted.last(Unhandled), "It is."))
        == "It is. Should I bring the red cup to you?"
    )
    assert vetted("is it heavy?", 11) == "Sorry, I didn't understand. Should I bring the red cup to you?"


@pytest.mark.parametrize("tracker", ["templates", "bert"])
@pytest.mark.parametrize(
    ("domain", "question", "answer"),
    [
        ("home", "what can you do", "Here is what I can do: go somewhere, find something,"),
        ("home", "Robot, how can you help me?", "Here is what I can do"),
        ("cafe", "what's on the menu?", "I can take your order. We have coffee, espresso,"),
        ("cafe", "do you have croissants", "Yes, we have croissants."),
        ("cafe", "have you got any tea or wine left?", "Yes, we have tea. Sorry, we don't have wine."),
        ("cafe", "do you sell pizza", "Sorry, we don't have pizza."),
    ],
)
def test_answers_from_the_domain(talk, tracker, domain, question, answer):
    assert talk(domain, tracker)(question).startswith(answer)


def test_a_question_in_the_middle_of_an_order_keeps_it(talk):
    cafe = talk("cafe", confirm="always")
    assert cafe("a tea", "do you have cookies") == "Yes, we have cookies. You'd like one tea, right?"
    assert cafe("yes") == "order(item=tea, quantity=1)"


@pytest.mark.parametrize("tracker", TRACKERS)
@pytest.mark.parametrize("confirm", ["always", "unsure"])
@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        *((edit, "latte 1, muffin 1") for edit in ("one less latte", "remove one latte", "one latte fewer, please")),
        *((edit, "latte 1, muffin 1") for edit in ("take off one of the lattes", "just one latte", "drop a latte")),
        ("actually make one of the lattes a cappuccino", "latte 1, cappuccino 1, muffin 1"),
        ("make one of them a cappuccino", "latte 1, cappuccino 1, muffin 1"),
        ("can you swap one latte for two teas", "latte 1, tea 2, muffin 1"),
        ("an espresso instead of one of the lattes", "latte 1, espresso 1, muffin 1"),
        ("one less muffin", "latte 2"),
    ],
)
def test_an_edit_keeps_the_rest(talk, tracker, confirm, edit, lines):
    cafe = talk("cafe", tracker, confirm=confirm)
    cafe(ORDER, edit, "yes")
    ordered = (f"{step.slots['item'].value} {step.slots['quantity'].value}" for step in cafe.last(Plan).steps)
    assert ", ".join(ordered) == lines


@pytest.mark.parametrize("change", ["actually can you move that to 8?", "could you push it back to eight"])
def test_a_booking_is_moved(talk, change):
    result = talk("concierge")("Book a table at Spice Garden for 2 on Friday at 7pm", "yes", change, "yes")
    assert result == "restaurant(book day=friday, book people=2, book time=20:00, name=Spice Garden)"


@pytest.mark.parametrize(
    ("command", "last_steps"),
    [
        (
            "grab the apple and the banana and put them on the table",
            "place(destination=table, object=apple@0) place(destination=table, object=banana@1)",
        ),
        (
            "get the cup, bring it to Ana, get the fork, get the knife and put them in the sink",
            "grasp(object=knife) place(destination=sink, object=fork@2) place(destination=sink, object=knife@3)",
        ),
        ("stop by the kitchen and get me an apple", "go(destination=kitchen) deliver(object=apple, recipient=me)"),
    ],
)
def test_them_is_all_that_was_just_named_and_stop_by_is_a_visit(talk, command, last_steps):
    home = talk("home", confirm="always")
    assert "them" not in home(command)
    assert home("yes").endswith(last_steps) and not home.count(Stop)


@pytest.mark.parametrize(
    "words",
    [
        *("are you bringing the apple to the office", "why are you going to the kitchen", "have you found the apple"),
        *(
            "there's no need to stop",
            "don't drop it",
            "don't forget the apple",
            "~I don't know",
            "thanks for the apple",
        ),
    ],
)
def test_a_remark_about_the_running_plan_neither_stops_it_nor_makes_another(talk, words):
    home = talk("home")
    home("bring the apple to the office", words)
    assert (home.count(Plan), home.count(Stop)) == (1, 0)


@pytest.mark.parametrize(
    "turns", [["I'm not hungry, cancel"], ["leave it"], ["I don't want it"], ["put the cup", "don't go to the office"]]
)
def test_a_plan_is_taken_back_among_other_words(talk, turns):
    assert talk("home")("bring the apple to the office", *turns) == "STOP Stopping."


@pytest.mark.parametrize(
    ("edit", "order"),
    [
        ("sorry, one latte", "one latte, one muffin and one tea"),
        ("I'll have a cappuccino instead of the tea", "two lattes, one muffin and one cappuccino"),
        ("make them cappuccinos", "two cappuccinos, one muffin and one tea"),
        ("only the tea", "one tea"),
        ("everything but the muffin", "two lattes and one tea"),
    ],
)
def test_an_edit_finds_its_line(talk, edit, order):
    assert talk("cafe")("two lattes and a muffin and a tea", edit) == f"STOP You'd like {order}, right?"


def test_a_correction_follows_pronouns(talk, vetted):
    both = talk("home")("grab the apple and the banana and bring them to Ana", "no, to Paul")
    assert both.endswith("bring the apple to Paul and then bring the banana to Paul?")
    vetted("pick up the apple and bring it to Maria")
    vetted.session.ask_again(vetted.last(Proposal).id, "object", "No apples. What else?")
    vetted("a coke")
    assert shown(vetted.last(Proposal).steps) == "grasp(object=coke) deliver(object=coke@0, recipient=Maria)"
