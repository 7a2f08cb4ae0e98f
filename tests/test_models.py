import shutil

import pytest

from edgedial import EdgedialError, load_ears
from edgedial.cli import main
from edgedial.models import silero_graph
from edgedial.models.store import GRAPHS, models_home, speech_models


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
