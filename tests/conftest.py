import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest
from helpers import BARISTA, Service, Talk
from hypothesis import settings

from edgedial import load_domain, load_ears, load_tracker

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def domains():
    return {"home": load_domain("home"), "cafe": load_domain("cafe"), "barista": load_domain(BARISTA)}


@pytest.fixture(scope="session")
def talk(domains):
    """Opens a typed conversation in a domain, with a tracker."""
    known = domains | {"concierge": load_domain("concierge")}
    trackers = cache(lambda domain, name: load_tracker(known[domain], name))
    return lambda domain, tracker=None, **options: Talk(known[domain], trackers(domain, tracker), **options)


@pytest.fixture(scope="session")
def ears():
    return load_ears()


@pytest.fixture
def edgedial(ears):
    """Runs the command. It depends on `ears` so that the models are prepared once, beforehand."""

    def run(*args, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "edgedial", *map(str, args)], input=stdin, capture_output=True, env=env
        )
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return subprocess.CompletedProcess(args, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture
def socket_path():
    """pytest's own folders have longer paths than a socket may."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "robot.sock")


@pytest.fixture
def start(ears, socket_path):
    started = []

    def start(*options, env=os.environ):
        started.append(Service(socket_path, options, env))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        assert "Traceback" not in "".join(each.log), "".join(each.log)
