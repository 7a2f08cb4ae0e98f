import os
import re
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr
from helpers import AUDIO, ROOT, clip, json_lines, pcm, silence

from edgedial import open_robot
from edgedial.audio import RATE

KITCHEN = [{"task": "go", "slots": {"destination": {"value": "kitchen", "kind": "room", "text": "kitchen"}}}]


def test_run_takes_each_file_as_a_turn(edgedial):
    done = edgedial(
        "run", "--json", "--confirm", "always", "--input", AUDIO / "go-to-the-kitchen.ogg", AUDIO / "yes.ogg"
    )
    events = json_lines(done.stdout)
    assert [(event["event"], event.get("act")) for event in events] == [
        ("heard", None), ("say", "confirm"), ("heard", None), ("plan", None), ("say", "acknowledge"),
    ]  # fmt: skip
    assert events[0]["alternatives"][0]["text"] == events[0]["text"] == "Go to the kitchen."
    assert events[0]["timings"]["recognition_ms"] > 0
    assert events[3]["steps"] == KITCHEN


def test_run_confirms_what_a_stream_overhears(edgedial):
    stream = pcm(np.r_[clip("go-to-the-kitchen"), silence(1), clip("yes")]) + b"\0"
    lines = edgedial("run", "--input", "-", stdin=stream).stdout.splitlines()
    assert lines[1] == "robot  Should I go to the kitchen?"
    assert lines[3] == "plan   1. go(destination=kitchen)"


def test_parse_reads_any_format(edgedial, tmp_path):
    forms = [
        ("wav", 8000, "PCM_U8", 1),
        ("wav", 44100, "PCM_24", 2),
        ("wav", 48000, "FLOAT", 6),
        ("flac", 22050, "PCM_16", 1),
    ]
    paths = [tmp_path / f"{rate}.{suffix}" for suffix, rate, _, _ in forms]
    for path, (_, rate, depth, channels) in zip(paths, forms, strict=True):
        soundfile.write(
            path, np.tile(soxr.resample(clip("go-to-the-kitchen"), RATE, rate)[:, None], channels), rate, depth
        )
    assert [result["steps"] for result in json_lines(edgedial("parse", *paths).stdout)] == [KITCHEN] * len(forms)


def test_parse_reports_bad_files_and_goes_on(edgedial, tmp_path):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("go to the kitchen")
    (tmp_path / "folder.wav").mkdir()
    soundfile.write(tmp_path / "no-samples.wav", silence(0), RATE)
    soundfile.write(tmp_path / "nan.wav", silence(1) + np.nan, RATE, "FLOAT")
    for suffix in "wav", "flac", "ogg":
        path = tmp_path / f"cut.{suffix}"
        soundfile.write(path, clip("fetch-a-coke"), RATE)
        path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    bad = [*tmp_path.iterdir(), tmp_path / "missing.wav"]
    done = edgedial("parse", *bad, AUDIO / "go-to-the-kitchen.ogg")
    *errors, good = json_lines(done.stdout)
    assert [result.get("error", "").split(": ")[0] for result in errors] == list(map(str, bad))
    assert (good["steps"], done.returncode, len(done.stderr.splitlines())) == (KITCHEN, 2, len(bad))


def test_parse_answers_every_line(edgedial):
    lines = b"\xef\xbb\xbfgo to the kitchen\r\n\n\xff\xfe\n" + b"go " * 100_000 + b"\nstop"
    results = json_lines(edgedial("parse", stdin=lines).stdout)
    assert [result["act"] for result in results] == ["inform", "none", "none", "none", "stop"]
    assert "Too long" in results[3]["error"]


def test_typed_text_cannot_steer_the_terminal(edgedial):
    done = edgedial("chat", stdin=b"go to the \x1b[2J {plan}\n")
    assert "\x1b" not in done.stdout and "\\x1b[2J {plan}" in done.stdout


def test_check(edgedial, tmp_path):
    assert edgedial("check", "--domain", "cafe").returncode == 0
    (tmp_path / "menu.yaml").write_text("version: 1\ntasks:\n  order: {required: drink, sentences: hi}\n")
    done = edgedial("check", tmp_path / "menu.yaml")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"{tmp_path / 'menu.yaml'}:3: ")
    assert edgedial("chat", "--domain", "garden").returncode == 2


def test_options_override_the_settings_file(edgedial, tmp_path):
    (tmp_path / "menu.yaml").write_bytes((ROOT / "edgedial" / "domains" / "cafe.yaml").read_bytes())
    (tmp_path / "robot.yaml").write_text("version: 1\ndomain: menu.yaml\nconfirm: always\n")
    chat = "chat", "--config", tmp_path / "robot.yaml"
    assert "right?" in edgedial(*chat, stdin=b"a tea").stdout
    assert "1. order(item=tea" in edgedial(*chat, "--confirm", "never", stdin=b"a tea").stdout


@pytest.mark.parametrize("command", ["run --input -", "setup"])
def test_a_missing_model_offline_gets_one_line(edgedial, tmp_path, command):
    env = {"EDGEDIAL_MODELS": str(tmp_path / "models"), "HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    done = edgedial(*command.split(), env=os.environ | env)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "edgedial setup" in done.stderr
    assert not [path for path in (tmp_path / "models").rglob("*") if "whisper" in path.name or "partial" in path.name]


def test_once_set_up_nothing_touches_the_network_or_torch(ears):
    program = """if True:
        import sys
        sys.addaudithook(lambda event, _: event.startswith("socket.") and print("NETWORK", event))
        from edgedial.cli import main
        main(["run", "--input", sys.argv[1]])
        print("IMPORTED", {"torch", "transformers", "huggingface_hub", "onnx"} & set(sys.modules))
    """
    out = subprocess.run([sys.executable, "-c", program, AUDIO / "stop.ogg"], capture_output=True, text=True).stdout
    assert "Stopping." in out and "NETWORK" not in out and "IMPORTED set()" in out


def test_settings_may_come_through_a_pipe(edgedial):
    settings = b"version: 1\ndomain: cafe\n"
    done = edgedial("run", "--config", "/dev/stdin", "--input", AUDIO / "two-coffees.ogg", stdin=settings)
    assert done.returncode == 0 and "order(" in done.stdout


def test_importing_edgedial_turns_telemetry_off_and_offers_its_names():
    program = "import os, edgedial; print(os.environ['ORT_DISABLE_TELEMETRY'], 'Session' in dir(edgedial))"
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", program], text=True, env=env).split() == ["1", "True"]


def test_the_readme_shows_what_the_example_prints(edgedial):
    printed = edgedial("run", "--input", AUDIO / "fetch-a-coke.ogg").stdout
    assert printed.split("\n", 1)[1] in (ROOT / "README.md").read_text()


def test_the_manuals_programs_run(ears, monkeypatch, capsys):
    calls, vetting, session = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)
    assert "deliver" in subprocess.check_output([sys.executable, "-c", session], cwd=ROOT, text=True)
    replies = {"What is your name?": "I am Ana", "Can I help you, Ana?": "yes", "What should I do?": "follow me"}

    def typed(**settings):
        robot = open_robot(hears=False, **settings)
        robot.on_event.append(lambda event: (reply := replies.get(getattr(event, "text", ""))) and robot.text(reply))
        return robot

    monkeypatch.setattr("edgedial.open_robot", typed)
    exec(calls, {})
    assert "task='follow'" in capsys.readouterr().out
    replies |= {"What should I do?": "go to the garage", "The garage is locked. Where else?": "the office"}
    exec(vetting, {})
    assert "value='office'" in capsys.readouterr().out
