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

from edgedial import Plan, Say, Stop, read_audio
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
    """What a turn came to: a plan, a stop or the robot's words."""
    if plans := [event for event in events if isinstance(event, Plan)]:
        return shown(plans[0].steps)
    return " ".join("STOP" if isinstance(each, Stop) else each.text for each in events if isinstance(each, Say | Stop))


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
