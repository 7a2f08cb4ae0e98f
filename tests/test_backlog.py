"""Real speech that meets a backlog, the robot's own voice, or the talk of a room."""

import os
import time

import numpy as np
import pytest
from helpers import clip, outcome, pcm, silence, trimmed
from simulated import World

from edgedial import Ended, Plan, Said, Session, Stop
from edgedial.audio import RATE
from edgedial.audio.sources import Pipe
from edgedial.protocol.calls import Speak


@pytest.fixture
def world(monkeypatch, domains, ears):
    world = World(monkeypatch, domains["home"], ears)
    world.run(1)
    return world


def test_a_stop_in_a_backlog_comes_out_and_the_old_command_is_not_sent(world):
    world.stall(2)
    world.play(clip("robot-follow-me"))
    world.stall(7)
    world.play(clip("stop"))
    world.stall(13)
    world.run(5)
    assert outcome(world.told()) == "Should I follow you? STOP Stopping."


def test_a_short_backlog_delays_nothing_more(world):
    world.play(clip("robot-follow-me"))
    world.stall(4)
    world.run(1)
    assert outcome(world.told()) == "follow(person=me)"


@pytest.mark.parametrize("stall", [0, 20])
def test_a_yes_confirms_no_question_that_was_not_yet_spoken(world, stall):
    sound = np.r_[trimmed(clip("go-to-the-kitchen")), silence(1), trimmed(clip("yes")), silence(1)]
    world.play(sound)
    world.stall(len(sound) / RATE + stall)
    world.run(3)
    assert outcome(world.told()) == "Should I go to the kitchen?"
    world.play(clip("yes"))
    world.run(2)
    assert isinstance(world.told()[-2], Plan)


@pytest.mark.parametrize("delay", [-1.5, -1.1, -0.5, 0, 0.15, 0.3, 0.45, 0.6])
def test_a_stop_comes_out_whenever_the_program_begins_to_speak(world, delay):
    """The line lasts 1.3 s, so a "stop" falls before it, across either end, or within it."""
    if delay >= 0:
        world.play(trimmed(clip("stop")))
        world.run(delay)
    said = world.robot.submit(Speak(text="My battery is running low."))
    if delay < 0:
        world.run(-delay)
        world.play(trimmed(clip("stop")))
    world.run(5)
    assert Stop() in world.told() and said.result(0) in (Said(), Ended("stopped"))


def test_a_gap_in_the_sound_loses_no_stop(domains, ears):
    session = Session(domains["home"], ears)
    assert list(session.stream(np.r_[silence(0.5), trimmed(clip("stop")), silence(0.1)])) == []
    assert outcome(session.break_stream()) == "STOP"


def test_the_robot_does_not_answer_its_own_voice(monkeypatch, domains, ears):
    echoes = {"One.": "go-to-the-kitchen", "Two.": "yes", "Stop.": "stop"}
    world = World(monkeypatch, domains["home"], ears, echo=lambda text: trimmed(clip(echoes[text])))
    for text in echoes:
        world.robot.submit(Speak(text=text))
        world.run(3)
    assert outcome(world.told()) == "One. Two. Stop."


@pytest.mark.parametrize(("decibels", "result"), [(0, ""), (15, "Should I go to the kitchen? go(destination=kitchen)")])
def test_only_someone_who_is_louder_than_the_talk_needs_no_address_word(domains, ears, decibels, result):
    talk = np.tile(np.r_[clip("chatter"), silence(1.5)], 4) / 10 ** (decibels / 20)
    sound = np.r_[talk, clip("go-to-the-kitchen"), silence(1.5), clip("yes"), silence(1)].astype(np.float32)
    assert outcome(list(Session(domains["home"], ears).stream(sound))) == result


def test_a_pipe_dates_a_backlog_and_not_what_comes_faster_than_the_clock():
    reading, writing = os.pipe()
    pipe = Pipe(reading)
    assert pipe.read(0) is None
    empty = time.monotonic()
    os.write(writing, pcm(silence(0.02)))
    time.sleep(0.05)
    assert pipe.read(0).captured <= empty
    os.write(writing, pcm(silence(2)))
    assert [pipe.read(0) for _ in range(8)][-1].captured == float("inf")
