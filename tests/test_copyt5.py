"""CopyT5, with the shipped weights."""

import subprocess
import sys

import numpy as np
import pytest
from helpers import AUDIO, json_lines, outcome, shown
from hypothesis import given
from hypothesis import strategies as st

from edgedial import Session, Step, Value, load_domain, load_tracker
from edgedial.models.bundle import SHIPPED, TOKENIZER
from edgedial.understanding import Context
from edgedial.understanding.copyt5 import CopyT5
from edgedial.understanding.copyt5.acts import Acts
from edgedial.understanding.copyt5.pieces import MAX_INPUT, START, Pieces
from edgedial.understanding.copyt5.search import Decoding, Search
from edgedial.understanding.copyt5.states import Change, Changes, read, source, written
from edgedial.understanding.tuning import tuning


@pytest.fixture(scope="module")
def concierge():
    return load_domain("concierge")


@pytest.fixture(scope="module")
def tracker(concierge):
    return load_tracker(concierge)


@pytest.fixture(scope="module")
def pieces():
    return Pieces(SHIPPED / "copyt5" / TOKENIZER)


def test_a_guest_refers_to_earlier_requests(concierge, tracker):
    session = Session(concierge, tracker=tracker)
    for said, result in [
        ("I'm looking for a hotel called the Maple Lodge", None),
        ("yes", "hotel(name=Maple Lodge)"),
        ("can you book a table at Quillfeather for two on Friday", "At what time?"),
        ("quarter past seven", None),
        ("yes", "restaurant(book day=friday, book people=2, book time=19:15, name=Quillfeather?)"),
        ("and a taxi from there to the hotel", "When do you want to leave?"),
        ("at 10 pm", None),
        ("no, at half past ten in the evening", None),
        ("yes", "taxi(departure=Quillfeather?, destination=Maple Lodge, leaveat=22:30)"),
    ]:
        answer = outcome(session.text(said))
        assert answer == result if result else answer.startswith("Should I"), (said, answer)


@pytest.mark.parametrize(
    ("domain", "text", "steps"),
    [
        ("home", "I was wondering if you could carry the mug over to Emma", "deliver(object=mug, recipient=Emma)"),
        ("home", "head for the garage and look for my wallet", "go(destination=garage) find(object=wallet?)"),
        ("home", "you must not go into the bedroom", ""),
        ("home", "what is the capital of France", ""),
        (
            "cafe",
            "I think I'll go with two lattes and a muffin",
            "order(item=latte, quantity=2) order(item=muffin, quantity=1)",
        ),
    ],
)
def test_the_other_domains(domains, domain, text, steps):
    session = Session(domains[domain], tracker=load_tracker(domains[domain], "copyt5"))
    assert shown(session.parse(text).steps) == steps


def test_it_runs_on_speech_and_loads_only_when_used(edgedial):
    done = edgedial("run", "--json", "--tracker", "copyt5", "--input", AUDIO / "my-glasses.ogg", AUDIO / "yes.ogg")
    assert [each["steps"][0]["task"] for each in json_lines(done.stdout) if each["event"] == "plan"] == ["deliver"]
    watch = "import sys; sys.addaudithook(lambda kind, args: kind == 'open' and print(args[0]))"
    script = f"{watch}; import edgedial; edgedial.Session(edgedial.load_domain())"
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "bundles/nlu" in opened and "bundles/copyt5" not in opened


WORDS = st.lists(st.sampled_from(["tea", "17:15", "zoë", "x"]), max_size=3).map(tuple)
SLOTS = st.lists(st.tuples(st.sampled_from(["name", "book day"]), WORDS), max_size=2).map(tuple)
CHANGE = st.builds(Change, st.integers(0, 11) | st.just("taxi"), SLOTS) | st.just(Change(3, removed=True))


@given(st.builds(Changes, st.lists(CHANGE, max_size=4).map(tuple), st.booleans()))
def test_changes_survive_being_written_as_tokens(pieces, changes):
    assert read(pieces.words(pieces.tokens(written(changes, "inform")[:-1]), ["zoë"])) == changes


@pytest.mark.parametrize("name", ["xqzjv", "łukasz", "москва", "b52"])
def test_any_name_can_be_spelt(pieces, name):
    assert pieces.words(pieces.tokens([name]), ["to", name]) == [name]


def test_long_history_is_cut_oldest_first(pieces):
    context = Context(said=("oldest " * 300, "older " * 100, "newest"))
    tokens = pieces.fitted(source("home", context, "this turn", str.split))
    words = pieces.words(tokens, [])
    assert len(tokens) == MAX_INPUT and tokens[0] == pieces.markers["<domain:home>"] and words.count("older") == 100
    assert words[-5:-1] == ["newest", "<user>", "this", "turn"]
    assert pieces.fitted(source("home", context, "word " * MAX_INPUT, str.split)) is None


def test_output_that_never_ends_leaves_the_state_as_it_was(concierge, tracker, pieces, monkeypatch):
    session = Session(concierge, tracker=tracker)
    session.text("I need a cheap hotel")
    before, babble = session.belief, np.zeros(len(pieces.names), np.float32)
    babble[pieces.tokens(["<task:taxi>", "<slot:departure>", "the"])] = 0.33
    monkeypatch.setattr(Decoding, "step", lambda _, tokens, parents: np.tile(babble, (len(tokens), 1)))
    assert outcome(session.text("with a view of the sea")).startswith("Sorry") and session.belief == before


@pytest.mark.parametrize(
    ("slot", "words", "said", "value"),
    [
        ("name", "harbor view", "the Harbor View please", "Harbour View"),  # snapped
        ("name", "harbour inn", "the Harbour Inn please", "Harbour Inn"),  # too unlike to snap
        ("name", "acorn guest house", "I need somewhere to stay", None),  # nobody said it
        ("name", "quillfeathers", "the Quillfeather", "Quillfeather"),  # miscopied
        ("name", "ravenna hotel", "I want a hotel, the Ravenna Hostel", "Ravenna Hostel"),  # its end made up
        ("area", "center of town", "in the center of town", "centre"),
        ("book day", "next friday", "from next Friday", "friday"),
        ("book people", "twenty one", "for 21", 21),
    ],
)
def test_post_processing(concierge, slot, words, said, value):
    context = Context({0: Step("hotel", {"stars": Value(4, "ratings")})})
    acts = Acts(concierge).of(Changes((Change(0, ((slot, tuple(words.split())),)),)), "inform", said, context).acts
    assert [edit.value.value for act in acts for edit in act.edits] == ([] if value is None else [value])


@pytest.mark.parametrize(
    ("said", "written", "meant"),
    [
        ("a taxi to the museum at six", "museum", "Museum of Toys"),
        ("a taxi to the lodge", "lodge", "Maple Lodge"),
        ("a taxi to the museum of art", "museum of art", "museum of art"),
        ("a taxi to the Lodge Bar", "lodge bar", "Lodge Bar"),
    ],
)
def test_a_place_may_be_called_by_its_kind(concierge, said, written, meant):
    held = {"attraction": Value("Museum of Toys", "unlisted"), "hotel": Value("Maple Lodge", "hotels")}
    context = Context(done=tuple(Step(task, {"name": name}) for task, name in held.items()))
    changes = Changes((Change("taxi", (("destination", tuple(written.split())),)),))
    [act] = Acts(concierge).of(changes, "inform", said, context).acts
    assert act.edits[0].step.slots["destination"].value == meant


def test_an_unlisted_name_is_kept_on_the_evidence_that_keeps_a_listed_one(concierge, tracker, monkeypatch):
    changes = Changes((Change(0, (("name", ("quillfeather",)),)),))
    for chance in 0.6, 1:
        session = Session(concierge, confirm="unsure", tracker=tracker)
        session.text("I need a cheap hotel")
        with monkeypatch.context() as patch:
            found = [(changes, {"affirm": chance}), (Changes(), {"none": 1 - chance})]
            patch.setattr(CopyT5, "changes", lambda *_, found=found: found)
            assert outcome(session.text("yes the Quillfeather sounds lovely")).startswith("Should I find the Quill")


@pytest.mark.parametrize("whole", [True, False])
def test_a_guess_is_discounted_once_even_if_the_sentence_broke_off(domains, monkeypatch, whole):
    changes = Changes((Change("find", (("object", ("wallet",)),)),))
    monkeypatch.setattr(CopyT5, "changes", lambda *_: [(changes, {"inform": 1})])
    understander = load_tracker(domains["home"], "copyt5")(domains["home"])
    [act] = understander.by_model("look for my wallet", Context(), whole)
    assert act.probability == pytest.approx(tuning.guess_trust)


@pytest.mark.parametrize(
    ("said", "meant"), [("Stansted", "Stansted Airport"), ("Station", "Station"), ("London Kings", "London Kings")]
)
def test_the_start_of_one_listed_name_stands_for_it(concierge, said, meant):
    places = ["Stansted Airport", "Station Road", "London Kings Cross", "London Kings Road"]
    changes = Changes((Change("train", (("destination", tuple(said.lower().split())),)),))
    [act] = Acts(concierge.with_lists({"stations": places})).of(changes, "inform", f"to {said}", Context()).acts
    assert act.edits[0].step.slots["destination"].value == meant


def test_a_new_name_is_copied_piece_by_piece(pieces):
    parts = source("concierge", Context(), "i want a hotel called the zwolniak portico", str.split)
    search = Search(SHIPPED / "copyt5", pieces, load_domain("concierge").signature, 1)
    decoding, name = search.begin(pieces.fitted(parts)), pieces.tokens(["zwolniak", "portico"])
    rows = [decoding.step([token], [0])[0] for token in [START, *pieces.tokens(["<task:hotel>", "<slot:name>"]), *name]]
    assert [row.argmax() for row in rows[2:-1]] == name
    assert all(row[sorted(set(pieces.fitted(parts)))].sum() > 0.9 for row in rows[2:-1])
