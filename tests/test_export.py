import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from helpers import BARISTA, ROOT, clip, json_lines

from edgedial import EdgedialError, load_domain
from edgedial.asr.whisper.features import HOP, POSITIONS, encoder_inputs, log_mel
from edgedial.asr.whisper.model import EARLIER_TEXT, END, START, Model, TokenTree
from edgedial.asr.whisper.search import Hypothesis
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.audio import RATE
from edgedial.models.descriptions import descriptions
from edgedial.models.store import speech_models
from edgedial.understanding.copyt5.states import markers
from edgedial.understanding.tagging import Encoder, Labels
from export.copyt5.simulation import Simulator
from export.copyt5.swapping import Exchange, swapped
from export.examples import Generator
from export.recipe import Recipe
from export.train import BASES
from export.whisper.likelihood import Outcome, fitted, fitted_share
from export.whisper.scenes import NOISES

needs_torch = pytest.mark.skipif(not find_spec("optimum"), reason="needs the export extra")


def manual_block(page):
    return re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


@pytest.fixture
def hotel(tmp_path):
    """The manual's domain, with the manual's wordings."""
    (tmp_path / "hotel.yaml").write_text(manual_block("domains.md") + "wordings: hotel-wordings.yaml\n")
    (tmp_path / "hotel-wordings.yaml").write_text(manual_block("training.md"))
    return tmp_path / "hotel.yaml"


def export(command, *args):
    done = subprocess.run([sys.executable, "-m", f"export.{command}", *map(str, args)], capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize("name", ["home", "cafe", "barista"])
def test_generated_labels_fit_their_tasks(domains, name):
    generator, signature = Generator(name, domains[name], ["nice weather"], seed=0), domains[name].signature
    examples = [generator.example() for _ in range(3000)]
    assert {each.tagging.act for each in examples} >= {"inform", "none", "forbid", "negate", "affirm", "stop"}
    for example in examples:
        Labels({name: signature}).targets(example.tagging, len(example.words))
        for stretch in (each for each in example.tagging.stretches if each.is_step):
            assert {span.slot for span in stretch.spans} <= set(signature[stretch.kind]), example
            assert all(stretch.start <= span.start < span.end <= len(example.words) for span in stretch.spans)


def test_a_seed_gives_the_same_sentences(domains):
    recipe = Recipe(
        sources={"cafe": "cafe"}, domains={"cafe": domains["cafe"].signature}, base="", chatter=None, examples=1, seed=0
    )
    first, again, other = (list(islice(recipe.generated(seed), 50)) for seed in (0, 0, 1))
    assert first == again != other


def test_every_version_of_tokenizers_gives_the_trained_ids(domains):
    encoder = Encoder(domains["home"].model / "tokenizer.json")
    ids = [101, 2188, 102, 18584, 1996, 26927, 3070, 4244, 102]
    assert encoder.encode("home", ["fetch", "the", "pringles"]) == (ids, [3, 4, 5])


def test_a_fault_in_the_wordings_names_its_line(hotel):
    wordings = hotel.with_name("hotel-wordings.yaml")
    wordings.write_text('version: 1\nsentences:\n  - "{@deliver} I need {suply=soap}"\n')
    with pytest.raises(EdgedialError, match=r'hotel-wordings\.yaml:3: there is no slot "suply". Did you mean "supply"'):
        Generator("hotel", load_domain(hotel), [], 0)


def test_quantize_says_how_to_get_a_checkpoint():
    done = export("quantize")
    assert done.returncode == 2 and "python -m export.train" in done.stderr


@needs_torch
def test_from_yaml_to_a_working_bundle(hotel, tmp_path, edgedial):
    checkpoint, bundle = tmp_path / "checkpoint", tmp_path / "bundle"
    assert export("train", "--domain", hotel, "--out", checkpoint, "--examples", 6000).returncode == 0
    assert "other options" in export("train", "--domain", hotel, "--out", checkpoint, "--seed", 1).stderr
    assert "not just a bundle" in export("quantize", checkpoint, "--out", tmp_path).stderr
    assert export("quantize", checkpoint, "--out", bundle, "--sentences", 1000, "--max-loss", 2).returncode == 0
    typed = b"I was wondering if you could take three cushions to room 7\n"
    [result] = json_lines(edgedial("parse", "--domain", hotel, "--model", bundle, stdin=typed).stdout)
    assert {slot: each["value"] for slot, each in result["steps"][0]["slots"].items()} == {
        "count": 3,
        "supply": "pillow",
        "room": 7,
    }

    before = (bundle / "manifest.json").read_bytes()
    refused = export("quantize", checkpoint, "--out", bundle, "--sentences", 20, "--max-loss", -50)
    assert (refused.returncode, (bundle / "manifest.json").read_bytes()) == (1, before)
    shutil.rmtree(checkpoint)


@needs_torch
def test_a_resumed_run_ends_with_the_same_weights(domains, tmp_path, monkeypatch):
    from export import fitting

    recipe = Recipe(
        sources={"cafe": "cafe"},
        domains={"cafe": domains["cafe"].signature},
        base=BASES["bert"],
        chatter=None,
        examples=128,
        seed=0,
    )
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    whole.mkdir(), resumed.mkdir()
    fitting.fit(recipe, whole, 1)
    batches = fitting._batches

    def interrupted(recipe):
        yield from islice(batches(recipe), 2)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "_batches", interrupted)
        patch.setattr("export.optimizing.SAVE_SECONDS", 0)
        fitting.fit(recipe, resumed, 1)
    fitting.fit(recipe, resumed, 1)
    assert (whole / "model.safetensors").read_bytes() == (resumed / "model.safetensors").read_bytes()
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize("name", ["home", "cafe", "concierge"])
def test_simulated_dialogues_teach_every_kind_of_change(name):
    samples = list(islice(Simulator(name, load_domain(name), [], 0, 1).samples("seed"), 1500))
    written = {word for each in samples for word in each.target}
    assert written >= {"<step0>", "<empty>", "<act:negate>", "<act:affirm>", "<act:none>", "<act:stop>"}
    known = set(markers({name: load_domain(name).signature}))
    for sample in samples:
        assert {word for word in sample.target if word.startswith("<")} <= known
        assert all(word in sample.source[0] for word in sample.target if word.startswith("<step"))


def test_counterfactual_values_change_in_the_text_and_the_state_alike():
    state = {("taxi", "destination"): ("acorn", "guest", "house"), ("taxi", "leaveat"): ("09:15",)}
    said = Exchange(("try", "the", "acorn"), ("to", "acorn", "guesthouse", "at", "09:15"), state)
    [new] = swapped([said], lambda place: ("zed",), {}, Random(0))
    [time] = new.state["taxi", "leaveat"]
    assert (new.system, new.user) == (("try", "the", "zed"), ("to", "zed", "at", time)) and time != "09:15"


@needs_torch
def test_copyt5_goes_on_from_the_shipped_bundle_to_a_new_domain(hotel, tmp_path, edgedial):
    checkpoint, bundle = tmp_path / "checkpoint", tmp_path / "bundle"
    options = "--tracker", "copyt5", "--examples", 1200, "--batch", 12
    assert export("train", "--domain", hotel, "--out", checkpoint, *options).returncode == 0
    assert export("quantize", checkpoint, "--out", bundle, "--sentences", 60, "--max-loss", 5).returncode == 0
    assert json.loads((bundle / "manifest.json").read_text())["record"]["fp32_as_torch"] == 100
    typed = b"I was wondering if you could take three cushions to room 7\n"
    [result] = json_lines(edgedial("parse", "--domain", hotel, "--model", bundle, stdin=typed).stdout)
    assert [each["value"] for each in result["steps"][0]["slots"].values()] == ["pillow", 7, 3]
    assert "not bert" in edgedial("check", hotel, "--model", bundle, "--tracker", "bert").stderr
    shutil.rmtree(tmp_path)


def reference_features(samples):
    from transformers import WhisperFeatureExtractor

    return WhisperFeatureExtractor()(samples, sampling_rate=RATE, return_tensors="pt").input_features


@needs_torch
@pytest.mark.parametrize("name", ["yes", "fetch-a-coke"])
def test_our_features_are_whispers(name):
    samples = clip(name)
    reference, short = reference_features(samples)[0].numpy(), encoder_inputs(samples)["mel"][0]
    assert np.abs(log_mel(samples, 30 * RATE // HOP) - reference).max() < 1e-3
    assert np.abs(short - reference[:, : short.shape[1]]).max() < 1e-3


@needs_torch
@pytest.mark.parametrize("name", descriptions())
def test_our_graphs_score_as_whisper_does(name):
    import torch
    from transformers import WhisperForConditionalGeneration

    folder = next(path for path in speech_models().whispers if path.name == name)
    model, tokenization, samples = Model(folder, 1), Tokenization(folder / "tokenizer.json"), clip("fetch-a-coke")
    prompt = tokenization.tokens(" Go to the kitchen.")
    tokens = tokenization.tokens(" Fetch a coke from the desk and bring it to Michael.")
    stock = WhisperForConditionalGeneration.from_pretrained(f"openai/{name}", revision=descriptions()[name].revision)
    with torch.no_grad():
        given = torch.tensor([[EARLIER_TEXT, *prompt, *START, *tokens]])
        logits = stock(reference_features(samples), decoder_input_ids=given).logits
    reference = logits[0, -len(tokens) - 1 :, : END + 1].softmax(-1).numpy()
    whole_window = {
        "mel": log_mel(samples, 2 * POSITIONS)[None],
        "frames": np.arange(POSITIONS),
        "positions": np.arange(POSITIONS),
        "frame_weights": np.zeros(POSITIONS, np.float32),
    }
    for sound in whole_window, encoder_inputs(samples):
        tree = TokenTree(model, sound, prompt)
        tree.score([tokens])
        ours = np.exp([tree[tokens[:length]] for length in range(len(tokens) + 1)])
        moved = np.abs(ours - reference).sum(axis=1) / 2  # the probability that int8 and the window have moved
        assert moved.mean() < 0.03 and moved.max() < 0.15


def test_the_fit_finds_the_constants_that_made_the_truth():
    random, shipped = np.random.default_rng(0), descriptions()["whisper-tiny.en"].calibration
    true = shipped.model_copy(update={"sharpness": 0.7, "unheard_score": -3.0, "unheard_score_per_second": 0})
    outcomes = []
    for _ in range(600):
        scores = -random.exponential(4, 3)
        odds = np.exp([*true.sharpness * scores, true.unheard_score])
        wordless = [Hypothesis(score, score, (), (), (), SimpleNamespace(words=())) for score in scores]
        outcomes.append(Outcome(wordless, np.arange(3) == random.choice(4, p=odds / odds.sum()), 0, False))
    found = fitted(outcomes, shipped)
    assert found.sharpness == pytest.approx(true.sharpness, abs=0.1)
    assert found.unheard_score == pytest.approx(true.unheard_score, abs=0.5)
    assert fitted_share([1, 0, 0, 0], [0, 1, 1, 1]) == 0.25


def test_the_fit_runs_from_recordings_to_descriptions(tmp_path):
    order = {
        "slots": {"coffeeDrink": "latte", "size": "large", "roast": "dark roast", "milkAmount": "a bit of soy milk"}
    }
    hiss = np.random.default_rng(0).normal(0, 0.1, RATE)
    sounds = {"barista/speech/clean/a.flac": clip("large-latte"), "talk/train/a.flac": clip("chatter")}
    for name, samples in (sounds | {f"noise/{name}": hiss for name in NOISES}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(tmp_path / name, samples, RATE)
    options = tmp_path, "--synthetic", 0, "--barista", BARISTA, "--out", tmp_path / "models.json"
    assert "expected label/label.json" in export("whisper.fit", *options).stderr
    (tmp_path / "barista" / "label").mkdir()
    (tmp_path / "barista" / "label" / "label.json").write_text(json.dumps({"a.wav": order}))
    assert "fitted" in export("whisper.fit", *options).stdout
    assert json.loads((tmp_path / "models.json").read_text()).keys() == descriptions().keys()
