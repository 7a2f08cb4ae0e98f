"""`edgedial run` and the clients of its socket."""

import json
import socket
from contextlib import contextmanager

import pytest
from helpers import clip, silence, waited

from edgedial import Client, Said


@pytest.fixture
def piped(start):
    service = start("--input", "-")
    service.hear(silence(0.1))
    return service.ready()


@contextmanager
def raw(path):
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(20)
        client.connect(str(path))
        yield client, map(json.loads, client.makefile("rb"))


def test_bad_clients_harm_no_one(piped):
    with raw(piped.path) as (garbage, replies), raw(piped.path) as (deaf, _), Client(piped.path) as robot:
        assert next(replies) == {"event": "hello", "protocol": 1}
        for line in b"\xff\x00", b"[]", b'{"call": "dance"}', b"[" * 100_000, b'{"id": [], "call": "listen"}':
            garbage.sendall(line + b"\n")
            assert next(replies)["event"] == "error"
        with pytest.raises(OSError):
            garbage.sendall(b"x" * 5_000_000)
        with raw(piped.path) as (dying, lines):
            dying.sendall(b'{"id": 1, "call": "listen", "text": "Yes?", "timeout": 1000}\n')
            assert any(each["event"] == "say" for each in lines)
            dying.shutdown(socket.SHUT_RDWR)
        for _ in range(150):
            assert robot.say("\N{ROBOT FACE}" * 1000, timeout=10) == Said()
        while deaf.recv(1 << 20):  # it was dropped, so this ends
            pass


def test_a_client_that_reconnects_learns_of_a_missed_plan_and_its_age(piped):
    with Client(piped.path) as robot:
        robot.text("go to the kitchen")
        [known] = robot.missed()
    piped.hear(clip("robot-follow-me"))
    piped.hear(silence(2))
    with Client(piped.path) as robot:
        [missed] = waited(lambda: robot.missed(after=known.plan.id))
        assert (missed.plan.steps[0].task, missed.stopped) == ("follow", False)
        robot.text("stop")
        assert (again := robot.missed()[-1]).stopped and again.age > missed.age


def test_a_second_service_does_not_take_the_socket(piped, edgedial):
    done = edgedial("run", "--input", "-", "--socket", piped.path)
    assert done.returncode == 2 and "another service" in done.stderr and piped.path.is_socket()
