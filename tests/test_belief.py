import pytest
from helpers import shown

from edgedial import Session, Step, Value, load_tracker
from edgedial.dialogue.belief import Belief
from edgedial.dialogue.evidence import evidence_of
from edgedial.understanding import AddStep, SetSlot, UserAct

KITCHEN, BEDROOM = Value("kitchen", "room"), Value("bedroom", "room")
GO, FIND = Step("go", {"destination": KITCHEN}), Step("find", {"object": Value("cup", "item")})


def heard(belief, *acts, confirming=None):
    return belief.updated(evidence_of(acts, belief, confirming or {}, None))


def command(probability, *steps):
    return UserAct("inform", probability, tuple(map(AddStep, steps)))


def destinations(belief):
    return belief.slots[0, "destination"]


def test_equal_acts_of_different_readings_are_summed():
    belief = heard(Belief(), command(0.5, GO), command(0.2, GO), command(0.1, Step("go", {"destination": BEDROOM})))
    assert destinations(belief) == pytest.approx({KITCHEN: 0.7, BEDROOM: 0.1})
    assert belief.requested == pytest.approx(0.8)
    assert belief.likeliest_plan()[1] == pytest.approx(0.7)


def test_inform_rule():
    belief = heard(heard(Belief(), command(0.6, GO)), command(0.5, GO))
    assert destinations(belief)[KITCHEN] == pytest.approx(1 - 0.4 * 0.5)


@pytest.mark.parametrize(("act", "expected"), [("affirm", 1 - 0.4 * 0.2), ("negate", 0.6 * 0.2)])
def test_affirm_and_negate_rules(act, expected):
    belief = heard(heard(Belief(), command(0.6, GO)), UserAct(act, 0.8), confirming={0: GO})
    assert destinations(belief)[KITCHEN] == pytest.approx(expected)


def test_a_correction_displaces_its_slot_and_keeps_the_rest():
    correction = UserAct("negate", 0.9, (SetSlot(0, "destination", BEDROOM),))
    belief = heard(heard(Belief(), command(1, GO, FIND)), correction, confirming={0: GO, 1: FIND})
    assert destinations(belief) == pytest.approx({KITCHEN: 0.1, BEDROOM: 0.9})
    assert shown(belief.likeliest_plan()[0].values()) == "go(destination=bedroom) find(object=cup)"


def test_a_half_heard_step_lowers_confidence():
    plan, confidence = heard(Belief(), command(0.7, FIND), command(0.3, GO, FIND)).likeliest_plan()
    assert (shown(plan.values()), confidence) == ("find(object=cup)", pytest.approx(0.7))


def test_a_half_heard_slot_lowers_confidence():
    longer = Step("find", {**FIND.slots, "source": KITCHEN})
    plan, confidence = heard(Belief(), command(0.6, FIND), command(0.4, longer)).likeliest_plan()
    assert (shown(plan.values()), confidence) == ("find(object=cup)", pytest.approx(0.6))


def test_doubt_that_anything_was_asked_counts_once():
    assert heard(Belief(), command(0.8, GO, FIND)).likeliest_plan()[1] == pytest.approx(0.8)


def test_a_half_heard_value_is_kept_if_its_slot_is_required():
    belief = heard(Belief(), command(0.6, Step("go", {})), command(0.4, GO))
    plan, confidence = belief.likeliest_plan(lambda step: [] if step.slots else [["destination"]])
    assert (shown(plan.values()), confidence) == ("go(destination=kitchen)", pytest.approx(0.4))


@pytest.mark.parametrize(("chance", "cleared"), [(0.6, True), (0.4, False)])
def test_restart_rule(domains, chance, cleared):
    session = Session(domains["home"], confirm="always")
    session.text("go to the kitchen")
    session.transcripts({"start over": chance})
    assert (session.belief == Belief()) == cleared


@pytest.mark.parametrize(
    ("heard", "act"),
    [
        ({"hmm": 1}, "request"),  # 1: no intent
        ({"go": 0.45}, "confirm"),  # 2: the intent is at or under the slot threshold
        ({"go to the kitchen": 0.9}, "confirm"),  # 3: the plan is at or under the task threshold
        ({"go": 0.95}, "request"),  # 4: a required slot is missing
        ({"go to the kitchen": 0.91}, "acknowledge"),
    ],
)
def test_manager_rules(domains, heard, act):
    session = Session(domains["home"], tracker=load_tracker(domains["home"], "templates"))
    assert session.transcripts(heard)[-1].act == act


def test_an_answer_is_no_likelier_than_its_step():
    answers = [
        UserAct("inform", chance, (SetSlot(0, slot, KITCHEN),)) for slot, chance in (("to", 0.67), ("via", 0.33))
    ]
    plan, _ = heard(heard(Belief(), command(0.6, Step("go", {}))), *answers).likeliest_plan()
    assert shown(plan.values()) == "go(to=kitchen)"
