import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from edgedial import Ended, Plan, Say, Session, Stop, read_audio
from edgedial.audio import RATE

ROOT = Path(__file__).parents[1]
AUDIO = ROOT / "examples" / "audio"
BARISTA = ROOT / "benchmarks" / "domains" / "barista.yaml"


def clip(name):
    return read_audio(AUDIO / f"{name}.ogg")


def trimmed(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.02)
    return samples[loud[0] : loud[-1]]


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def pcm(samples):
    return (samples * 32767).astype("<i2").tobytes()


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def shown(steps):
    """`?` marks an unlisted value, and `@` a reference."""

    def value(each):
        return f"{each.value}{'' if each.listed else '?'}{'' if each.ref is None else f'@{each.ref}'}"

    return " ".join(
        f"{step.task}({', '.join(f'{slot}={value(each)}' for slot, each in sorted(step.slots.items()))})"
        for step in steps
    )


def outcome(events):
    """What a turn came to: any stop, plan and ending, and the robot's words but for its promise of the plan."""
    has_plan = any(isinstance(event, Plan) for event in events)

    def part(event):
        match event:
            case Plan(steps):
                return shown(steps)
            case Stop():
                return "STOP"
            case Ended(reason):
                return f"ENDED({reason})"
            case Say(text) if not (has_plan and event.act == "acknowledge"):
                return text

    return " ".join(filter(None, map(part, events)))


class Talk:
    """A session with a clock that the test moves. A turn after `~` is overheard, and a number is a silence."""

    def __init__(self, domain, tracker, **options):
        self.now, self.events = 0, []
        self.session = Session(domain, tracker=tracker, timer=lambda: self.now, **options)

    def __call__(self, *turns):
        """Take the turns, calls and silences, and give what the last came to."""
        for turn in turns:
            if isinstance(turn, str):
                events = self.session.transcripts({turn.lstrip("~"): 1}, addressed=not turn.startswith("~"))
            elif isinstance(turn, int | float):
                self.now += turn
                events = self.session.expire()
            else:
                events = self.session.begin(turn)
            self.keep(events)
        return outcome(events)

    def keep(self, events):
        self.events += events
        return outcome(events)

    def last(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]

    def count(self, kind):
        return sum(isinstance(event, kind) for event in self.events)


def waited(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def needs(available):
    """CI installs all there is to need, and so skips nothing."""
    return pytest.mark.skipif(not (available or os.environ.get("CI")), reason="needs what .ci/run installs")


def first(events, kind):
    return waited(lambda: next((each for each in events if isinstance(each, kind)), None))


class Service:
    def __init__(self, path, options, env):
        self.path, self.notices, self.log = path, [], []
        self._notify = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._notify.bind(f"{path}.notify")
        env = env | {"NOTIFY_SOCKET": f"{path}.notify", "WATCHDOG_USEC": "200000"}
        command = [sys.executable, "-m", "edgedial", "run", "--socket", *map(str, (path, *options))]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=env, **pipes)
        threading.Thread(target=lambda: self.log.extend(map(bytes.decode, self.process.stderr)), daemon=True).start()
        threading.Thread(target=self._take_notices, daemon=True).start()

    def _take_notices(self):
        while True:
            self.notices += self._notify.recv(4096).decode().splitlines()

    def hear(self, samples):
        self.process.stdin.write(pcm(samples))
        self.process.stdin.flush()

    def ready(self):
        waited(lambda: "READY=1" in self.notices)
        return self
