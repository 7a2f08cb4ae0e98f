"""Microphone and voices, on a real sound server where one can do it."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest
import soundfile
from helpers import AUDIO, clip, first, json_lines, needs, outcome, shown, silence, trimmed, waited
from huggingface_hub import hf_hub_download

from edgedial import Client, Ended, Heard, Plan, Said, Say
from edgedial.audio import RATE, portaudio
from edgedial.audio.microphone import Microphone
from edgedial.audio.synthesis import Piper
from edgedial.errors import DeviceError

needs_sound = needs(shutil.which("pulseaudio") and shutil.which("espeak-ng") and find_spec("pyaudio"))


class Room:
    """A sound server whose microphone hears all that is played, the robot's own voice included."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.env = os.environ | {"XDG_RUNTIME_DIR": folder, "XDG_CONFIG_HOME": folder}
        self.start()

    def start(self):
        modules = "-L", "module-native-protocol-unix", "-L", "module-null-sink sink_name=room norewinds=1"
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *modules]
        self.server = subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL)
        choose = ["pactl", "set-default-source", "room.monitor"]
        waited(lambda: not subprocess.run(choose, env=self.env, capture_output=True).returncode)

    def kill(self):
        self.server.kill()
        self.server.wait()
        (self.folder / "pulse" / "pid").unlink(missing_ok=True)

    def play(self, samples):
        soundfile.write(self.folder / "played.wav", samples, RATE)
        subprocess.run(["paplay", "--latency-msec=30", self.folder / "played.wav"], env=self.env, check=True)


@pytest.fixture
def room():
    with tempfile.TemporaryDirectory() as folder:
        yield (room := Room(folder))
        room.kill()


@needs_sound
def test_a_spoken_dialogue_reaches_the_socket_and_the_robot_never_answers_itself(room, start):
    events = []
    with Client(start(env=room.env).ready().path, events.append) as robot:
        assert robot.say("Robot, go to the kitchen. Yes.") == Said()
        room.play(trimmed(clip("go-to-the-kitchen")))  # right after the prompt
        waited(lambda: any(isinstance(each, Say) and each.act == "confirm" for each in events))
        robot.say("")  # returns when the question has been spoken
        room.play(trimmed(clip("yes")))
        assert shown(first(events, Plan).steps) == "go(destination=kitchen)"
        robot.say("")
        time.sleep(1.2)
    assert [re.sub(r"\W+$", "", each.text.lower()) for each in events if isinstance(each, Heard)] == [
        "go to the kitchen",
        "yes",
    ]


@needs_sound
def test_a_stop_over_the_robots_voice_silences_it(room, start):
    events, line = [], "Ladies and gentlemen, the kitchen will close in ten minutes. " * 3
    with Client(start(env=room.env).ready().path, events.append) as robot, ThreadPoolExecutor() as pool:
        said = pool.submit(robot.say, line)
        first(events, Say)
        time.sleep(3)
        room.play(trimmed(clip("stop")) / 2)
        assert said.result() == Ended("stopped")
        robot.say("")
    assert outcome(events) == f"{line} ENDED(stopped) STOP Stopping."


@needs_sound
def test_it_waits_for_the_sound_server_and_hears_again_after_that_is_killed(room, start):
    room.kill()
    service, events = start("--voice", "none", env=room.env), []
    waited(lambda: any("Trying again" in line for line in service.log))
    assert "READY=1" not in service.notices
    for times in 1, 2:
        room.start()
        waited(lambda times=times: sum("Listening on" in line for line in service.log) == times)
        with Client(service.ready().path, events.append):
            room.play(clip("robot-follow-me"))
            assert first(events, Plan).steps[0].task == "follow"
        events.clear()
        room.kill()


@needs_sound
def test_doctor(room, edgedial):
    noise = ["paplay", AUDIO / "chatter.ogg"]
    done = edgedial("doctor", "--json", "--microphone", "ReSpeaker", "--socket", "/nowhere/robot.sock", env=room.env)
    found = {each["check"]: each for each in json_lines(done.stdout)}
    assert [name for name, each in found.items() if not each["ok"]] == ["microphone", "service"]
    assert '"pulse"' in found["microphone"]["finding"] and done.returncode == 1
    assert "only zeros" in edgedial("doctor", "--voice", "none", env=room.env).stdout
    with ThreadPoolExecutor() as pool:
        checked = pool.submit(edgedial, "doctor", "--voice", "none", env=room.env)
        while not checked.done():
            subprocess.run(noise, env=room.env)
    assert checked.result().returncode == 0 and "There is talk at" in checked.result().stdout, checked.result().stdout


@needs_sound
def test_doctor_measures_the_echo_or_says_that_it_has_no_reference(room, edgedial):
    left = re.search(r"left (-\d+) dB", edgedial("doctor", env=room.env).stdout)
    assert int(left[1]) < -15
    assert "listens only for" in edgedial("doctor", "--voice", "program", env=room.env).stdout


def test_with_no_speaker_it_works_and_says_so(start):
    service = start("--input", "-", "--voice", "espeak-ng", "--speaker", "no such speaker")
    service.hear(silence(0.1))
    with Client(service.ready().path) as robot:
        assert robot.say("Hello") == Said()
    waited(lambda: any("voice" in line for line in service.log))


def test_a_voice_command_gets_the_text_as_data(start, tmp_path):
    service, text = start("--input", "-", "--voice-command", f"tee {tmp_path / 'said'}"), '-n $(touch x); "quoted" `y`'
    service.hear(silence(0.1))
    with Client(service.ready().path) as robot:
        robot.say(text)
    assert (tmp_path / "said").read_text() == f"{text}\n"


class Array:
    """Stands in for PortAudio with a six-channel array, which no sound server here can offer."""

    def __init__(self, channels=6):
        self.devices = [("HDA Intel (hw:0,0)", 2), ("ReSpeaker 4 Mic Array (hw:1,0)", channels)]

    def get_device_count(self):
        return len(self.devices)

    def get_device_info_by_index(self, index):
        name, channels = self.devices[index]
        return {"index": index, "name": name, "maxInputChannels": channels, "defaultSampleRate": 48000.0}

    def open(self, rate, channels, _, input_device_index, frames_per_buffer, stream_callback, **__):
        self.opened = self.devices[input_device_index][0]
        block = (silence(1)[: frames_per_buffer * channels].reshape(-1, channels) + range(channels)).astype("f4") / 10
        self.send = lambda: stream_callback(block.tobytes(), frames_per_buffer, {}, 0)
        return self

    def get_input_latency(self):
        return 0

    def terminate(self):
        pass


def test_channel_choice_counted_drops_and_a_device_that_moves(monkeypatch, caplog):
    array = Array()
    monkeypatch.setattr(portaudio, "start_portaudio", lambda: array)
    monkeypatch.setattr("edgedial.audio.microphone.STALL_SECONDS", 0)
    monkeypatch.setattr("edgedial.audio.microphone.RETRY_SECONDS", 0)
    with pytest.raises(DeviceError, match="channels 0 to 5, not 6"):
        Microphone("respeaker", 6).read(0)
    microphone = Microphone("respeaker", 3)
    microphone.read(0)  # opens it, and finds it stalled
    monkeypatch.setattr("edgedial.audio.microphone.STALL_SECONDS", 60)
    array.devices = [("HDA Intel (hw:0,0)", 2), ("ReSpeaker 4 Mic Array (hw:1,0)", 0)]
    assert microphone.read(0) is None and "shows no channels" in caplog.text
    array.devices = [("ReSpeaker 4 Mic Array (hw:2,0)", 6), ("HDA Intel (hw:0,0)", 2)]
    microphone.read(0)
    for _ in range(1000):
        array.send()
    blocks = list(iter(lambda: microphone.read(0), None))
    array.send()
    assert microphone.read(0).after_gap and microphone.dropped_seconds == pytest.approx(
        48 - sum(len(each.samples) for each in blocks) / RATE, abs=0.1
    )
    assert array.opened.startswith("ReSpeaker") and blocks[-1].samples[-99:] == pytest.approx(0.3, abs=0.01)


@needs(find_spec("piper"))
def test_piper_speaks_from_one_process_and_is_started_again_if_that_dies():
    voice = "en/en_US/john/medium/en_US-john-medium.onnx"
    model, _ = (hf_hub_download("rhasspy/piper-voices", name) for name in (voice, f"{voice}.json"))
    with tempfile.TemporaryDirectory() as folder:
        for suffix in "", ".json":
            Path(folder, f"voice.onnx{suffix}").symlink_to(model + suffix)
        with closing(Piper(Path(folder, "voice.onnx"))) as piper:
            short, rate = piper("Yes?")
            piper._process.kill()
            piper._process.wait()
            assert rate / 10 < len(short) < len(piper("--help\n[[a]] Should I go to the kitchen?")[0]) < 10 * rate
