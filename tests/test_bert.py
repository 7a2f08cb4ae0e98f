import json
import shutil
from itertools import product

import numpy as np
import pytest
from helpers import BARISTA, outcome, shown
from hypothesis import given
from hypothesis import strategies as st

from edgedial import EdgedialError, Plan, Session, load_domain, load_tracker
from edgedial.understanding.tagging import ACTS, INSIDE, Decoder, Labels, Span, Stretch, Tagging


@pytest.fixture(scope="module")
def session(domains):
    trackers = {name: load_tracker(domains[name]) for name in ("home", "cafe")}
    return lambda name, **options: Session(domains[name], tracker=trackers[name], **options)


@pytest.mark.parametrize(
    ("domain", "text", "steps"),
    [
        ("home", "would you mind heading over to the garage for a moment", "go(destination=garage)"),
        ("home", "I can't find my phone", "find(object=phone)"),
        (
            "home",
            "grab the mug that's on the counter and, uh, drop it in the sink",
            "grasp(object=mug, source=counter) place(destination=sink, object=mug@0)",
        ),
        ("home", "go to the kitchen, no sorry, the office", "go(destination=office)"),
        ("home", "before you follow Peter, pick up the bag", "grasp(object=bag) follow(person=Peter)"),
        (
            "home",
            "hand me a spoon and a bowl",
            "deliver(object=spoon, recipient=me) deliver(object=bowl, recipient=me)",
        ),
        ("home", "walk behind the person dressed in a grey coat", "follow(person=gray coat)"),
        ("home", "show Ngozi the way to the conservatory", "guide(destination=conservatory?, person=Ngozi?)"),
        (
            "cafe",
            "we'd love three espressos and maybe a cookie for my friend",
            "order(item=espresso, quantity=3) order(item=cookie, quantity=1)",
        ),
    ],
)
def test_free_wording(session, domain, text, steps):
    assert shown(session(domain).parse(text).steps) == steps


@pytest.mark.parametrize(
    "text",
    [
        "",
        "whatever happens you must never enter the bedroom",
        "I'd rather you didn't bring me the knife",
        "there's no need to follow Laura",
        "avoid going into the garage",
        "the apple is on the kitchen table",
        "Peter went to the office an hour ago",
        "find me a cheap flight to Lisbon",
        "bring mir bitte einen Apfel aus der Küche",
        "请去厨房",
        "then would you kindly go to the kitchen " * 40,
    ],
    ids=lambda text: text[:30],
)
def test_no_steps(session, text):
    assert session("home").parse(text).steps == ()


@pytest.mark.parametrize(
    "text",
    [
        "grab the plate and polish it",
        "go to the kitchen or the bedroom",
        "stay out of the bedroom",
        "bring me anything except the coke",
    ],
)
def test_what_it_may_have_misread_is_never_acted_on(session, text):
    assert not any(isinstance(event, Plan) for event in session("home").text(text))


def test_replies_are_read_in_the_light_of_the_question(session):
    robot = session("home", confirm="always")
    turns = "could you escort Emma", "I think it's the garage", "nope, I meant the office", "absolutely, that's it"
    assert [outcome(robot.text(text)) for text in turns] == [
        "Where to?",
        "Should I guide Emma to the garage?",
        "Should I guide Emma to the office?",
        "guide(destination=office, person=Emma)",
    ]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("model.onnx", lambda data: data[:-1] + b"x", r"model\.onnx: missing or damaged"),
        ("tokenizer.json", lambda data: data[:100], r"tokenizer\.json: missing or damaged"),
        ("manifest.json", lambda _: b'{"name": "some other tool"}', "not a model bundle"),
        ("manifest.json", lambda data: json.dumps(json.loads(data) | {"edgedial_bundle": 2}).encode(), "format 2"),
    ],
)
def test_a_bad_bundle_is_refused_by_name(domains, tmp_path, name, change, message):
    bundle = shutil.copytree(domains["home"].model, tmp_path / "bundle")
    (bundle / name).write_bytes(change((bundle / name).read_bytes()))
    with pytest.raises(EdgedialError, match=f"bundle.*{message}"):
        load_tracker(domains["home"], model=bundle)


def test_a_model_for_other_tasks_or_slots_is_refused(domains, tmp_path):
    with pytest.raises(EdgedialError, match='not trained for task "orderDrink"'):
        load_tracker(load_domain(BARISTA), model=domains["home"].model)
    path = tmp_path / "menu.yaml"
    path.write_text(domains["cafe"].path.read_text().replace("optional: quantity", "optional: [quantity, number]"))
    with pytest.raises(EdgedialError, match='not trained for slot "number" of task "order"'):
        Session(load_domain(path))


SIGNATURE = {"go": ["to"], "take": ["what"]}
LABELS = Labels({"toy": SIGNATURE})


def path_score(tagging, logits):
    kinds, links, tags = LABELS.targets(tagging, len(logits))
    heads = (logits[:, head] for head in LABELS.heads[1:])
    return sum(
        head[np.arange(len(logits)), chosen].sum() for head, chosen in zip(heads, (kinds, links, tags), strict=True)
    )


def all_taggings(length):
    options = [(kind, slot, mark) for kind, [slot] in SIGNATURE.items() for mark in "OBI"]
    for choice, opens in product(product(options, repeat=length), product([0, 1], repeat=length - 1)):
        stretches = []
        for at, ((kind, slot, mark), is_new) in enumerate(zip(choice, (1, *opens), strict=True)):
            if (mark == "I" and (is_new or choice[at - 1][2] == "O")) or (not is_new and kind != choice[at - 1][0]):
                break
            stretches += [(kind, at, [])] * is_new
            spans = stretches[-1][2]
            spans += [] if mark == "O" else [Span(slot, spans.pop().start if mark == "I" else at, at + 1)]
        else:
            yield Tagging("inform", tuple(Stretch(kind, 1, at, tuple(spans)) for kind, at, spans in stretches))


@given(st.integers(0, 10**6), st.integers(1, 3))
def test_the_decoder_finds_the_best_valid_tagging(seed, length):
    logits = np.random.default_rng(seed).normal(0, 2, (length + 1, LABELS.size)).astype(np.float32)
    logits[0, ACTS.index("inform")] = 50
    logits[:, LABELS.heads[1]][:, :2] = logits[:, LABELS.heads[2]][:, INSIDE + 2 :] = -50  # steps only, in order
    tagging, probability = Decoder(LABELS, SIGNATURE, 1).decode(logits, range(1, length + 1))
    assert tagging == max(all_taggings(length), key=lambda each: path_score(each, logits[1:]))
    assert 0 < probability <= 1
