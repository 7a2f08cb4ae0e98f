"""A real sound server, with a virtual microphone that hears what is played."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec

import pytest
from helpers import AUDIO

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("pulseaudio") and find_spec("pyaudio")),
    reason="needs PulseAudio and the microphone extra",
)


@pytest.fixture
def room():
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder}
        modules = "-L", "module-native-protocol-unix", "-L", "module-null-sink sink_name=room"
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *modules]
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as server:
            for _ in range(100):
                if not subprocess.run(
                    ["pactl", "set-default-source", "room.monitor"], env=env, capture_output=True
                ).returncode:
                    break
                time.sleep(0.1)
            yield env
            server.terminate()


def test_a_command_through_the_microphone(ears, room):
    command = ["timeout", "60", sys.executable, "-m", "edgedial", "run", "--json"]
    with subprocess.Popen(command, env=room, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as robot:
        try:
            assert any("Listening on" in line for line in robot.stderr)
            subprocess.run(["paplay", AUDIO / "robot-follow-me.ogg"], env=room, check=True)
            plan = next(event for event in map(json.loads, robot.stdout) if event["event"] == "plan")
        finally:
            robot.terminate()
    assert plan["steps"][0]["task"] == "follow"
