"""Recording and replay, scoring, and the terminal view."""

import json
import os
import pty
import shutil
import stat
import subprocess
import sys
import threading

import pytest
from helpers import AUDIO, clip, json_lines, pcm, silence

from edgedial import open_robot
from edgedial.config.settings import load_settings


def kinds(done):
    return [(each["event"], each.get("text")) for each in json_lines(done.stdout)]


def test_a_spoken_recording_replays_to_the_same_events(edgedial, tmp_path):
    turns = "go-to-the-kitchen", "no-the-bedroom", "yes", "go-to-the"
    sound = b"".join(pcm(clip(name)) + pcm(silence(1.5)) for name in turns) + pcm(silence(35))
    recorded = edgedial("run", "--json", "--record", tmp_path / "turns", "--input", "-", stdin=sound)
    replayed = edgedial("replay", "--json", tmp_path / "turns")
    assert {"plan", "ended"} <= {kind for kind, _ in kinds(recorded)}
    assert (kinds(replayed)[:-1], replayed.returncode) == (kinds(recorded), 0)
    first = json.loads((tmp_path / "turns" / "turn-000000001.json").read_text())
    assert first["beliefs"] and first["events"][0]["alternatives"] and first["events"][0]["timings"]
    assert len(list((tmp_path / "turns").glob("*.wav"))) == len(turns)
    assert stat.S_IMODE((tmp_path / "turns").stat().st_mode) == 0o700
    assert edgedial("replay", tmp_path / "turns", "--confirm", "never").returncode == 1


def test_calls_and_new_vocabulary_replay(edgedial, tmp_path):
    with open_robot(hears=False, record=tmp_path) as robot:
        robot.set_lists(item=["pringles"])
        for call, reply in (robot.listen, "grab the pringles"), (robot.ask, "Priya"), (robot.confirm, "yes"):
            threading.Thread(target=lambda reply=reply: robot.listening.wait() and robot.text(reply)).start()
            assert call("Well?")
        robot.listen(timeout=0.05)
    assert edgedial("replay", tmp_path).stdout.endswith("8 of 8 entries gave the recorded events.\n")


def test_vetting_and_reports_replay(edgedial, tmp_path):
    events = []
    with open_robot(hears=False, record=tmp_path, overhear=True, on_event=events.append) as robot:
        robot.subscribe("proposal")
        robot.text("go to the garage and find Ana")
        robot.accept(events[-1])
        robot.report(events[-2], 0, "done")
        robot.text("no, Maria")
        assert events[-1].text == "Should I find Maria?"
    assert edgedial("replay", tmp_path).stdout.endswith("4 of 4 entries gave the recorded events.\n")


@pytest.mark.parametrize("word", ["off", "no", "null", "False", "~", "''", "none"])
def test_record_off_records_nothing(edgedial, tmp_path, word):
    (tmp_path / "robot.yaml").write_text(f"version: 1\nrecord: {word}\nmicrophone: null\nsocket: off\n")
    assert "plan" in edgedial("chat", "--config", tmp_path / "robot.yaml", stdin=b"follow me\n").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["robot.yaml"]
    assert load_settings(tmp_path / "robot.yaml").microphone is None


def test_record_off_overrides_a_file_and_record_on_is_explained(edgedial, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "robot.yaml").write_text("version: 1\nrecord: turns\n")
    edgedial("chat", "--config", "robot.yaml", "--record", "off", stdin=b"follow me\n")
    open_robot("robot.yaml", hears=False, record=False).close()
    assert [path.name for path in tmp_path.iterdir()] == ["robot.yaml"]
    (tmp_path / "robot.yaml").write_text("version: 1\nrecord: yes\n")
    done = edgedial("chat", "--config", "robot.yaml")
    assert done.returncode == 2 and "robot.yaml:2" in done.stderr and "Give a name or a path" in done.stderr


def test_a_recording_keeps_its_size_and_other_files(edgedial, tmp_path):
    (tmp_path / "turns").mkdir()
    (tmp_path / "turns" / "notes.txt").write_text("mine")
    (tmp_path / "robot.yaml").write_text("version: 1\nrecord: turns\nrecord_mb: 0.02\nconfirm: always\n")
    for _ in range(2):
        edgedial("chat", "--config", tmp_path / "robot.yaml", stdin=b"go to the kitchen\nyes\nbye\n" * 20)
    assert sum(each.stat().st_size for each in (tmp_path / "turns").iterdir()) <= 20_004
    assert (tmp_path / "turns" / "notes.txt").exists() and (tmp_path / "turns" / "turn-000000120.json").exists()
    assert edgedial("replay", tmp_path / "turns").returncode == 0


ROWS = [
    ("go to the kitchen", "go(destination=kitchen)"),
    ("robot, bring Zoë a cola", "deliver(object=coke, recipient=Zoë)"),
    ("nice weather", "none"),
    ("follow me", "go(destination=office); follow(person=me)"),
]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("".join(f'"{said}","{plan}"\n' for said, plan in ROWS), "utf-8"),
        ("".join(f"{said}, {plan}\n" for said, plan in ROWS), "utf-8"),
        (
            "My tests\r\nSentence;Plan\r\n;\r\n" + "".join(f'{said};"{plan.upper()}"\r\n' for said, plan in ROWS),
            "cp1252",
        ),
        ("".join(f"{said}\t{plan}\n\n" for said, plan in ROWS), "utf-16"),
        ("".join(f"{said};{plan}\n" for said, plan in ROWS), "utf-8-sig"),
        ("".join(f'"{plan}","{said}"\n' for said, plan in ROWS), "utf-8"),
        ("".join(f'7,"{said}","{plan}",checked\n' for said, plan in ROWS), "utf-8"),
    ],
)
def test_score_reads_a_table_however_it_was_saved(edgedial, tmp_path, text, encoding):
    (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
    miss, counts = json_lines(edgedial("score", "--json", tmp_path / "labels.csv").stdout)
    assert miss["text"] == "follow me"
    assert counts == {"total": 4, "right": 3, "right_and_sure": 2, "wrong_and_sure": 1}


def test_score_takes_recordings_and_what_parse_prints_and_names_a_fault(edgedial, tmp_path):
    (tmp_path / "labels.jsonl").write_text(edgedial("parse", shutil.copy(AUDIO / "fetch-a-coke.ogg", tmp_path)).stdout)
    assert "right 1 (100.0%)" in edgedial("score", tmp_path / "labels.jsonl").stdout
    (tmp_path / "labels.csv").write_text("stop,none\ngo home,go(destnation=home)\n")
    done = edgedial("score", tmp_path / "labels.csv")
    assert done.returncode == 2 and "labels.csv:2" in done.stderr and 'Did you mean "destination"' in done.stderr


def test_a_terminal_gets_level_beliefs_and_colour_and_a_pipe_does_not(edgedial):
    sound, (ours, theirs) = pcm(clip("go-to-the-kitchen")) + pcm(silence(1)), pty.openpty()
    command = [sys.executable, "-m", "edgedial", "run", "--input", "-"]
    subprocess.run(command, input=sound, stdout=theirs, env=os.environ | {"TERM": "xterm", "NO_COLOR": ""}, check=True)
    shown = os.read(ours, 1 << 16).decode()
    assert all(each in shown for each in ("level", "█", "destination = kitchen", "Should I go", "\x1b[1m"))
    plain = edgedial("run", "--input", "-", stdin=sound).stdout
    assert [line.split()[0] for line in plain.splitlines()] == ["heard", "robot"] and "\x1b" not in plain
