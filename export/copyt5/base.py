"""The model that training starts from: a stock T5, pruned, or the weights of a bundle."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.numpy import load_file

from edgedial.errors import InputError, ModelError
from edgedial.models.bundle import DECODER, ENCODER, MANIFEST, TOKENIZER, open_bundle
from edgedial.models.graph import Array, stored_weights
from edgedial.understanding.copyt5.pieces import UNKNOWN, WORD_START, Pieces
from edgedial.understanding.copyt5.states import markers
from export.copyt5.model import WEIGHTS, CopyT5, config_for
from export.copyt5.samples import SENTINELS
from export.recipe import Recipe

VOCABULARY = 7000
SHORT_RUN = 200_000  # examples; it sees little twice, so dropout would only slow it
EMBEDDINGS = "t5.shared.weight"
Weights = dict[str, Array]


def base_model(recipe: Recipe, words: Iterable[str], out: Path) -> CopyT5:
    """Also writes the tokenizer. `words` are a sample of the training text, whose pieces are kept first."""
    weights, path = _bundled(Path(recipe.base)) if Path(recipe.base, MANIFEST).exists() else _stock(recipe.base)
    pieces, tokenizer = Pieces(path), json.loads(path.read_bytes())
    kept = _kept(pieces, Counter(pieces.tokens(word for word in words if not word.startswith("<"))))
    new = [marker for marker in [*SENTINELS, *markers(recipe.domains)] if marker not in pieces.markers]
    # A new marker starts out as the words in its name.
    rows = [weights[EMBEDDINGS][pieces.tokens(re.findall(r"[a-z]+|\d+", each.lower()))].mean(0) for each in new]
    weights[EMBEDDINGS] = np.vstack([weights[EMBEDDINGS][kept], *rows])
    _write_tokenizer([tokenizer["model"]["vocab"][token] for token in kept] + [[each, -99.0] for each in new], out)
    weights = _with_decoder_layers(weights, recipe.decoder_layers)
    config = config_for(weights)
    config.dropout_rate *= recipe.examples > SHORT_RUN
    model = CopyT5(config)
    model.load_state_dict({name: torch.tensor(value) for name, value in weights.items()}, strict=False)
    return model


def _bundled(folder: Path) -> tuple[Weights, Path]:
    if open_bundle(folder).manifest.tracker != "copyt5":
        raise InputError(f"{folder}: this is no CopyT5 bundle. Give another --base.")
    return stored_weights(folder / ENCODER) | stored_weights(folder / DECODER), folder / TOKENIZER


def _stock(name: str) -> tuple[Weights, Path]:
    try:
        weights, tokenizer = (transformers.utils.cached_file(name, file) for file in (WEIGHTS, TOKENIZER))
        return {f"t5.{key}": value for key, value in load_file(weights).items()}, Path(tokenizer)
    except (OSError, ValueError) as error:
        raise ModelError(f"{name}: can't load this T5 from the hub or a folder ({type(error).__name__}).") from error


def _kept(pieces: Pieces, counts: Counter[int]) -> list[int]:
    """Plain words are lower case, so most pieces can go. Every letter stays, so that any name can be spelt."""
    special = [token for name, token in pieces.markers.items() if name in SENTINELS or "extra_id" not in name]
    plain = [
        token for token, name in enumerate(pieces.names) if name == name.lower() and re.fullmatch(r"▁?[\w:]*", name)
    ]
    plain.sort(key=lambda token: (len(pieces.names[token].lstrip(WORD_START)) > 1, -counts[token]))
    return sorted(special + plain[:VOCABULARY])


def _write_tokenizer(vocabulary: list[Any], out: Path) -> None:
    splitter = {"type": "Metaspace", "replacement": WORD_START, "prepend_scheme": "always", "split": True}
    model = {"type": "Unigram", "unk_id": UNKNOWN, "vocab": vocabulary, "byte_fallback": False}
    text = json.dumps({"version": "1.0", "added_tokens": [], "pre_tokenizer": splitter, "model": model})
    (out / TOKENIZER).write_text(text)


def _with_decoder_layers(weights: Weights, count: int) -> Weights:
    """Evenly spaced, from the first to the last."""
    depth = config_for(weights).num_decoder_layers
    places = {round(old): new for new, old in enumerate(np.linspace(0, depth - 1, min(count, depth)))}
    kept = {}
    for name, value in weights.items():
        if not (block := re.match(r"t5\.decoder\.block\.(\d+)", name)):
            kept[name] = value
        elif int(block[1]) in places:
            kept[f"t5.decoder.block.{places[int(block[1])]}{name[block.end() :]}"] = value
    return kept
