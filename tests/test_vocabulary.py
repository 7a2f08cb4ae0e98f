import logging
from itertools import chain

import pytest
from helpers import clip, outcome, shown

from edgedial import EdgedialError, Session, load_domain, load_tracker
from edgedial.asr.whisper.prompt import prompt_for, sample_sentences
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.models.store import speech_models

ARENA = {
    "names/names.md": "## Names\n| Names |\n|---|\n| Zoë |\n| Zoe |\n| Björn |\n",
    "maps/room_names.md": "## Rooms\n| Name |\n| --- |\n| galley |\n| engine room |\n",
    "maps/location_names.md": (
        "## Locations\n| Number | Name | Object Category\n| --- | --- | --- |\n| 1 | sofa (p) |\n| 2 | - |\n"
        "| 3 | chart table (p) tools |\n| 4 | locker | |\n\n(p) marks where things can be put"
    ),
    "objects/objects.md": (
        "# Class hand_tools (hand_tool)\n\n| Objectname | Image |\n:---:|:---:\n| torque_wrench | ![](a/b.jpg) |\n\n"
        "# Class treats (treat)\n\n| Objectname | Image |\n:---:|:---:\n| kwass | ![](a/c.jpg) |\n"
    ),
}


def write_arena(folder, change=str.encode):
    for name, text in ARENA.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(change(text))
    return folder


def steps(domain, text, tracker="templates"):
    return shown(Session(domain, tracker=load_tracker(domain, tracker)).parse(text).steps)


@pytest.mark.parametrize(
    "change",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: ("Our arena, day 2\n" + text.replace("(p)", "(P)") + "\n| | |\n").encode(),
    ],
)
def test_an_arena_as_organizers_write_it(tmp_path, change):
    domain = load_domain("home", write_arena(tmp_path, change))
    assert {
        name: domain.vocabulary.list_phrases(name) for name in ("name", "room", "location", "item", "category")
    } == {
        "name": ["Zoë", "Björn"],
        "room": ["galley", "engine room"],
        "location": ["sofa", "chart table", "locker", "couch"],
        "item": ["torque wrench", "kwass"],
        "category": ["hand tool", "treat"],
    }
    assert (
        steps(domain, "take bjorn from the couch to the galley")
        == "guide(destination=galley, person=Björn, source=sofa)"
    )
    assert steps(domain, "go to the kitchen") == "go(destination=kitchen?)"


def test_odd_rows_are_reported_by_line(tmp_path, caplog):
    with caplog.at_level(logging.WARNING):
        load_domain("home", write_arena(tmp_path))
    assert [message.removeprefix(f"{tmp_path}/") for message in caplog.messages] == [
        'names/names.md:5: "Zoe" repeats "Zoë", and is left out.',
        "maps/location_names.md:5: this row has no name, and is left out.",
        'maps/location_names.md:6: a "|" is missing before "tools". Read as "chart table".',
    ]


def test_what_is_no_arena_is_refused(tmp_path):
    with pytest.raises(EdgedialError, match="not an arena"):
        load_domain("home", tmp_path)
    with pytest.raises(EdgedialError, match='no list "name"'):
        load_domain("cafe", write_arena(tmp_path))


@pytest.mark.parametrize("tracker", ["templates", "bert"])
@pytest.mark.parametrize(
    ("text", "expected", "sure"),
    [
        ("follow Anna", "follow(person=Ana)", True),
        ("follow Sara", "follow(person=Sarah)", True),
        ("go to the book shelf", "go(destination=bookshelf)", True),
        ("go to the kitchn", "go(destination=kitchen)", False),
        ("follow Mario", "follow(person=Mario?)", False),
        ("grab the cap", "grasp(object=cap?)", False),
        ("grab the plane", "grasp(object=plane?)", False),
        ("grab the apples", "grasp(object=apples?)", False),
    ],
)
def test_sound_alikes_and_typos_are_mended_but_real_words_stay(domains, tracker, text, expected, sure):
    parse = Session(domains["home"], tracker=load_tracker(domains["home"], tracker)).parse(text)
    assert (shown(parse.steps), parse.confidence > 0.9) == (expected, sure)


def test_lists_change_while_running(domains, ears):
    session = Session(domains["home"], ears)
    assert outcome(session.text("bring it to me")) == "Which object?"
    session.set_lists(item=["torch", {"glasses": ["spectacles"]}])
    assert outcome(session.text("my spectacles")) == "deliver(object=glasses, recipient=me)"
    assert outcome(session.recording(clip("my-glasses"))) == "deliver(object=glasses, recipient=me)"
    for bad in {"items": ["rope"]}, {"item": [3.5]}, {"item": ["(rope"]}:
        with pytest.raises(EdgedialError, match="with new lists"):
            session.set_lists(**bad)
    with pytest.raises(EdgedialError, match="other tasks"):
        session.set_domain(domains["cafe"])
    assert outcome(session.text("grab the torch")) == "grasp(object=torch)"


def test_new_words_reach_the_recognizer():
    tokenization = Tokenization(speech_models().whispers[0] / "tokenizer.json")
    domain = load_domain("home").with_lists({"name": [*(f"Ana {number}" for number in range(300)), "Oluwaseun"]})
    samples = sample_sentences(domain.guide.sampler, tokenization)
    assert "Oluwaseun" in tokenization.text(prompt_for(samples, domain.guide.sampler, tokenization))
    assert "oluwaseun" in chain(*domain.guide.start(replying=False).after("follow")[0].expected)
