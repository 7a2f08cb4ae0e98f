import json
import os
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
