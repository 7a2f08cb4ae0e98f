"""Exports with optimum, quantizes, and checks the result against the torch model."""

import logging
import shutil
import tempfile
import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

# First, because it turns onnxruntime's telemetry off.
from edgedial.models.runtime import Network  # isort: skip

import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from optimum.exporters.onnx import onnx_export_from_model
from tqdm import tqdm

from edgedial.errors import ModelError
from edgedial.models.bundle import NETWORK, TOKENIZER, Record, write_manifest
from edgedial.models.store import publish
from edgedial.understanding.bert import logits_of
from edgedial.understanding.tagging import Decoder, Encoder, Labels, Scores
from export.examples import Example
from export.recipe import Recipe

WORD_SAMPLE = 50_000
TEMPERATURES = (0.8, 1.0, 1.2, 1.5, 2.0)
HELD_OUT_NOISE = 3  # times training's, since real speech is further from the wordings than a new seed is


def make_bundle(checkpoint: Path, recipe: Recipe, out: Path, sentences: int, max_loss: float) -> Record:
    model = transformers.BertForTokenClassification.from_pretrained(checkpoint, attn_implementation="eager").eval()
    examples = list(islice(recipe.generated(recipe.seed + 1, HELD_OUT_NOISE), sentences))
    encoder = Encoder(checkpoint / TOKENIZER)
    encoded = [encoder.encode(each.situation, each.words) for each in examples]
    record: Record = {"base": Path(recipe.base).name, "examples": recipe.examples, "seed": recipe.seed}

    def judged(logits: Sequence[Scores], temperature: float = 1) -> tuple[float, float]:
        return _accuracy_and_loss(examples, logits, [starts for _, starts in encoded], recipe, temperature)

    def build(folder: Path) -> None:
        with torch.inference_mode():
            exact = [model(torch.tensor([ids])).logits[0].numpy() for ids, _ in tqdm(encoded, "Checking", disable=None)]
        _export_int8(model, folder / NETWORK)
        network = Network(folder / NETWORK, 1)
        rounded = [logits_of(network, ids) for ids, _ in encoded]
        before, after = judged(exact)[0], judged(rounded)[0]
        if before - after > max_loss:
            raise ModelError(f"{out}: not written, as int8 gets {after}% right and torch {before}%. Train for longer.")
        record.update(torch=before, int8=after)
        shutil.copyfile(checkpoint / TOKENIZER, folder / TOKENIZER)
        temperature = min(TEMPERATURES, key=lambda each: judged(rounded, each)[1])
        words = _familiar_words(recipe)
        write_manifest(folder, "bert", recipe.domains, record, temperature=temperature, familiar_words=words)

    publish(out, build)
    return record


def _familiar_words(recipe: Recipe) -> str:
    examples = islice(recipe.generated(recipe.seed), min(recipe.examples, WORD_SAMPLE))
    counts = Counter(
        word for each in examples if each.tagging.content.stretches for word in each.tagging.outside_values(each.words)
    )
    return " ".join(sorted(word for word, count in counts.items() if count > 2))


def _export_int8(model: transformers.BertForTokenClassification, path: Path) -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        onnx_export_from_model(model, scratch, task="token-classification", do_validation=False)
        plain, config = Path(scratch, "model.onnx"), model.config
        fused = optimize_model(str(plain), "bert", config.num_attention_heads, config.hidden_size, opt_level=0)
        fused.save_model_to_file(str(plain))
        # Seven-bit weights, because pairs of full 8-bit products saturate on AVX2 without VNNI.
        options = {"DefaultTensorType": 1}
        quantize_dynamic(
            plain, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8, extra_options=options
        )
    logging.disable(logging.NOTSET)


def _accuracy_and_loss(
    examples: Sequence[Example],
    logits: Sequence[Scores],
    starts: Sequence[list[int]],
    recipe: Recipe,
    temperature: float,
) -> tuple[float, float]:
    """The percentage of sentences that are entirely right, and the log loss of the confidence in that."""
    labels = Labels(recipe.domains)
    decoders = {name: Decoder(labels, signature, temperature) for name, signature in recipe.domains.items()}
    right, likelihoods = [], []
    for example, scores, places in zip(examples, logits, starts, strict=True):
        tagging, probability = decoders[example.domain].decode(scores, places)
        right.append(tagging == example.tagging.content)
        likelihoods.append(probability if right[-1] else 1 - probability)
    return round(100 * float(np.mean(right)), 2), -float(np.log(np.add(likelihoods, 1e-4)).mean())
