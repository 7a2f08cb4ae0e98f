from random import Random

import pytest
from helpers import outcome
from hypothesis import given
from hypothesis import strategies as st

from edgedial import Session, load_domain, load_tracker
from edgedial.language.times import DAY, Time, spoken_time, time_of, words_with_times
from export.transcripts import with_spoken_times


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("at quarter past five in the afternoon for 4", "at 17:15 for four"),
        ("by 1945, or 5.15 p.m.", "by 19:45 or 17:15"),
        ("ten to six", "05:50"),
        ("quarter to one", "12:45"),
        ("at 12:30 am", "at 00:30"),
        ("around noon", "around 12:00"),
        ("for 2 after 6", "for two after 06:00"),
        ("at one of the hotels for twenty five people", "at one of the hotels for twenty five people"),
        ("by 10:30 and am leaving", "by 10:30 and am leaving"),
    ],
)
def test_times_in_a_sentence(said, words):
    assert " ".join(each.plain for each in words_with_times(said)) == words


@given(st.integers(0, DAY - 1), st.integers())
def test_every_time_survives_being_spoken(minutes, seed):
    time = str(Time(minutes))
    assert time_of(spoken_time(time)) == Time(minutes)
    assert str(time_of(with_spoken_times(time, Random(seed)))) == time


def test_a_range_settles_the_half_of_the_day_and_the_read_back_names_it():
    domain = load_domain("concierge")
    session = Session(domain, tracker=load_tracker(domain, "templates"))
    assert outcome(session.text("book a table at the Old Mill at quarter past five")) == "For which day?"
    assert outcome(session.text("on Friday")) == "For how many people?"
    assert outcome(session.text("two")) == "Should I find a table for two at the Old Mill on friday at 5:15 PM?"
    assert outcome(session.text("yes")) == "restaurant(book day=friday, book people=2, book time=17:15, name=Old Mill)"
    assert outcome(session.text("I need a taxi from Park Inn to the airport at half past six")).endswith("6:30 AM?")
    assert outcome(session.text("no, 6:30 in the evening")).endswith("at 6:30 PM?")
