"""`edgedial run` and the clients of its socket."""

import json
import socket
import threading
from contextlib import contextmanager

import pytest
from helpers import clip, first, silence, waited

from edgedial import Beliefs, Client, Ended, Heard, Level, Said, Say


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


def test_level_and_beliefs_go_only_to_a_client_that_asks(piped):
    watching, plain = [], []
    with Client(piped.path, watching.append) as viewer, Client(piped.path, plain.append):
        viewer.subscribe("level", "beliefs")
        piped.hear(clip("go-to-the-kitchen"))
        piped.hear(silence(1))
        assert "kitchen" in [belief.value for belief in first(watching, Beliefs).beliefs]
        assert max(event.peak for event in watching if isinstance(event, Level)) > 0.1
        first(plain, Say)
    assert [type(event) for event in plain] == [Heard, Say]


def test_what_only_a_later_service_knows_harms_no_client(socket_path):
    replies = [
        [{"event": "dance"}, {"event": "say", "text": "Hi", "act": "sing", "tune": 1}],
        [{"event": "result", "id": 0, "result": {"event": "ended", "reason": "bored"}}],
        [{"event": "result", "id": 1, "result": {"event": "shrug"}}],
    ]

    def serve():
        with server.accept()[0] as connection, connection.makefile("rb") as requests:
            for lines in replies:
                connection.sendall(b"".join(json.dumps(line).encode() + b"\n" for line in lines))
                requests.readline()

    events = []
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(socket_path))
        server.listen()
        threading.Thread(target=serve, daemon=True).start()
        with Client(socket_path, events.append) as robot:
            assert [robot.listen(), robot.listen()] == [Ended("bored"), Ended("unknown")]
    assert events == [Say("Hi", "sing")]
