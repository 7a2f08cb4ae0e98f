"""Damaged input gives a clear error or a result, and never anything else."""

from contextlib import suppress

import pytest
from helpers import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from edgedial import EdgedialError, Session, load_domain, load_tracker
from edgedial.config.settings import load_settings
from edgedial.evaluation.labels import read_labels
from edgedial.protocol.calls import Ask

PIECES = st.sampled_from([*"()[]{}<>|;,:=\"'\\#*-.\n\t\r\x00 9é", "..", "24:61", "none", "\ufeff"]) | st.text(
    max_size=3
)
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES), min_size=1, max_size=4)
FILES = {
    "domain.yaml": (ROOT / "edgedial" / "domains" / "cafe.yaml").read_text(),
    "settings.yaml": "version: 1\ndomain: cafe\nchannel: 2\nrecord: ~/turns\nvoice: none\n",
    "labels.csv": 'go to the office,go(destination=office)\n"hi, there",none\n',
    "labels.jsonl": '{"text": "go", "steps": [{"task": "go", "slots": {"destination": {"value": "office"}}}]}\n',
    "objects.md": "# Class drinks (drink)\n| Objectname | Image |\n|---|---|\n| cola | ![](a.png) |\n",
}


def damaged(text, damage):
    for place, length, piece in damage:
        at = int(place * len(text))
        text = text[:at] + piece + text[at + length :]
    return text


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=150)
@given(DAMAGE)
def test_a_damaged_file(domains, tmp_path_factory, name, damage):
    (path := tmp_path_factory.mktemp("fuzz") / name).write_text(damaged(FILES[name], damage))
    readers = {
        "domain": load_domain,
        "settings": load_settings,
        "labels": lambda path: read_labels(path, domains["home"]),
        "objects": lambda path: load_domain("home", path.parent),
    }
    try:
        assert readers[path.stem](path)
    except EdgedialError as error:
        assert str(path.parent) in str(error) or "with new lists" in str(error)


@pytest.mark.parametrize("name", ["home", "concierge"])
def test_damaged_turns_and_choices(name):
    domain = load_domain(name)
    tracker = load_tracker(domain)

    @given(DAMAGE, st.lists(PIECES, max_size=3))
    def converse(damage, choices):
        session = Session(domain, tracker=tracker)
        for text in "book a taxi from there to Park Inn at quarter to 5", "no, not the kitchen but 17:15", "yes":
            assert session.text(damaged(text, damage))[0].to_json()["event"] == "heard"
        with suppress(EdgedialError):
            session.begin(Ask(choices=[damaged("green tea", damage), *choices]))
        assert session.text(damaged("green tea", damage))

    converse()
