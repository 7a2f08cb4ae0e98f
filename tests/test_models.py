import json
import shutil

import pytest

from edgedial import EdgedialError, load_ears
from edgedial.cli import main
from edgedial.models import silero_graph
from edgedial.models.store import GRAPHS, check_models, models_home, speech_models


@pytest.fixture
def home(ears, tmp_path, monkeypatch):
    """A private copy of the prepared models."""
    shutil.copytree(models_home() / GRAPHS, tmp_path / GRAPHS)
    monkeypatch.setenv("EDGEDIAL_MODELS", str(tmp_path))
    yield tmp_path / GRAPHS
    shutil.rmtree(tmp_path / GRAPHS)


def test_an_interrupted_build_leaves_nothing_in_use(home, monkeypatch):
    def interrupted(out):
        (out / "gate.onnx").write_bytes(b"half")
        raise KeyboardInterrupt

    shutil.rmtree(home / "silero")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(silero_graph, "build", interrupted)
        speech_models()
    assert sorted(path.name for path in home.iterdir()) == ["whisper-base.en", "whisper-tiny.en"]
    assert speech_models().gate.stat().st_size > 1_000_000


@pytest.mark.parametrize(
    "name", ["decoder.onnx", "decoder.weights", "encoder.weights", "embeddings.npy", "tokenizer.json"]
)
def test_setup_mends_a_damaged_model(home, name):
    (home / "whisper-tiny.en" / name).write_bytes(b"damaged")
    with pytest.raises(EdgedialError, match=f"{name.partition('.')[0]}.*edgedial setup"):
        load_ears()
    assert main(["setup"]) == 0
    load_ears()
    assert len({path.stat().st_mode for path in (home / "whisper-tiny.en").iterdir()}) == 1  # none is private


def test_a_folder_without_stock_models_is_named(home, tmp_path):
    shutil.rmtree(home / "whisper-tiny.en")
    with pytest.raises(EdgedialError, match="expected intact copies"):
        speech_models(tmp_path / "usb-stick")


@pytest.mark.parametrize("name", ["whisper-tiny.en/encoder.weights", "silero/gate.onnx", "silero/manifest.json"])
def test_checksums_name_a_file_that_has_changed(home, name):
    path = home / name
    shutil.rmtree(path.parent)
    speech_models()
    listed = json.loads((path.parent / "manifest.json").read_text())["sha256"]
    assert {*listed, "manifest.json"} == {file.name for file in path.parent.iterdir()}
    check_models(with_whisper=True)
    contents = bytearray(path.read_bytes())
    contents[-2] ^= 1
    path.write_bytes(contents)
    with pytest.raises(EdgedialError, match=f"{name}.*edgedial setup"):
        check_models(with_whisper=True)


def test_models_without_a_manifest_still_load(home):
    for path in home.glob("*/manifest.json"):
        path.unlink()
    check_models(with_whisper=True)
    load_ears()
    assert not list(home.glob("*/manifest.json"))
