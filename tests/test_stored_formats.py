"""What users stored with an earlier release still opens whole. stored/README.md says where each file is from."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, json_lines

from edgedial import Session, load_domain, load_tracker, open_robot
from export.wordings import load_wordings

STORED = Path(__file__).parent / "stored"
SETTINGS_WITH_PATHS = ("domain", "arena", "vosk_model", "model", "voice", "socket", "record")


@pytest.fixture
def user_folder(tmp_path):
    """A copy of the stored files, with links to the shipped weights beside each manifest."""
    folder = shutil.copytree(STORED, tmp_path / "stored")
    for manifest in folder.glob("bundles/*/manifest.json"):
        for name in json.loads(manifest.read_text())["sha256"]:
            (manifest.parent / name).symlink_to(ROOT / "edgedial" / "bundles" / manifest.parent.name / name)
    return folder


def meaning(steps):
    """The tasks and slot values of steps that are given as JSON."""
    return [(step["task"], {slot: filler["value"] for slot, filler in step["slots"].items()}) for step in steps]


def assert_parses_as_before(session, name):
    """Check that each sentence in a domain's stored labels has the steps that it had then."""
    for label in json_lines((STORED / "labels" / f"{name}.jsonl").read_text()):
        steps = session.parse(label["text"]).to_json()["steps"]
        assert meaning(steps) == meaning(label["steps"]), label["text"]


@pytest.mark.parametrize("name", ["home", "cafe", "concierge", "hotel"])
def test_a_domain_file_means_what_it_did(name):
    assert_parses_as_before(Session(load_domain(STORED / "domains" / f"{name}.yaml")), name)


@pytest.mark.parametrize(("bundle", "name"), [("nlu", "home"), ("nlu", "cafe"), ("copyt5", "concierge")])
def test_a_bundle_loads_by_its_manifest(user_folder, bundle, name):
    domain = load_domain(user_folder / "domains" / f"{name}.yaml")
    tracker = load_tracker(domain, model=user_folder / "bundles" / bundle)
    assert_parses_as_before(Session(domain, tracker=tracker), name)


def test_a_settings_file_keeps_every_key(user_folder):
    """A recorded entry shows the settings in force."""
    written = yaml.safe_load((STORED / "settings.yaml").read_text())
    wanted = written | {key: str(user_folder / written[key]) for key in SETTINGS_WITH_PATHS}
    with open_robot(user_folder / "settings.yaml", hears=False) as robot:
        robot.say("Good morning.")
    in_force = json.loads(min((user_folder / written["record"]).glob("*.json")).read_text())["settings"]
    assert {key: in_force[key] for key in written} == wanted


def test_a_settings_file_takes_effect(edgedial, user_folder):
    typed = b"bring the pretzel to Ingrid\nyes\n"
    done = edgedial("chat", "--json", "--config", user_folder / "settings.yaml", stdin=typed)
    assert (done.returncode, done.stderr) == (0, "")
    read_back, plan = (event for event in json_lines(done.stdout) if event.get("steps"))
    assert (read_back["act"], plan["event"]) == ("confirm", "plan")
    assert meaning(plan["steps"]) == [("deliver", {"object": "pretzel", "recipient": "Ingrid"})]
    assert all(filler.get("listed", True) for filler in plan["steps"][0]["slots"].values())


def test_a_wordings_file_keeps_every_key():
    written = yaml.safe_load((STORED / "wordings.yaml").read_text())
    wordings = load_wordings(load_domain(STORED / "domains" / "hotel.yaml"))
    assert {key: getattr(wordings, key) for key in written} == written


@pytest.mark.parametrize(("name", "count"), [("home.csv", 4), ("home.jsonl", 7)])
def test_a_label_file_is_scored_whole(edgedial, name, count):
    done = edgedial("score", "--json", "--domain", STORED / "domains" / "home.yaml", STORED / "labels" / name)
    assert done.returncode == 0, done.stderr
    counts = json_lines(done.stdout)[-1]
    assert (counts["total"], counts["right"]) == (count, count), done.stdout


@pytest.mark.parametrize("name", ["typed", "order", "calls", "spoken"])
def test_recorded_turns_replay_to_the_same_events(edgedial, name):
    folder = STORED / "turns" / name
    done = edgedial("replay", "--json", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    summary = json_lines(done.stdout)[-1]
    assert (summary["entries"], summary["differing"]) == (len(list(folder.glob("*.json"))), [])


@pytest.mark.parametrize(
    ("name", "typed", "printed"),
    [
        ("gpsr", "find Morgan|no, Robin|yes|stop|grab the pringles|yes", ["'Robin'}", "stopped", "'pringles'}"]),
        (
            "waiter",
            "two muffins|yes|no|a coke|yes|yes|a tea|yes|no",
            ["1 is served: {'muffin': 2}", "2 is served: {'coke': 1, 'tea': 1}"],
        ),
        (
            "receptionist",
            "I'm Priya|iced tea|the sofa|my name is Tom|I like ginger beer|armchair",
            ["Priya, who likes iced tea", "Tom, who likes ginger beer", "take the armchair"],
        ),
    ],
)
def test_a_program_still_runs(name, typed, printed):
    command = [sys.executable, STORED / "examples" / f"{name}.py", "--typed"]
    done = subprocess.run(command, input=typed.replace("|", "\n"), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(text in done.stdout for text in printed), done.stdout
