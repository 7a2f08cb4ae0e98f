"""Writes CopyT5's graphs, and checks them against the torch model."""

import shutil
import tempfile
from itertools import islice
from pathlib import Path

import torch
from tqdm import tqdm

from edgedial.errors import ModelError
from edgedial.models.bundle import TOKENIZER, Record, write_manifest
from edgedial.models.store import publish
from edgedial.understanding.copyt5.pieces import MAX_OUTPUT, START, Pieces
from edgedial.understanding.copyt5.search import Search
from edgedial.understanding.copyt5.states import ACTS
from export.copyt5.graphs import write_graphs
from export.copyt5.model import load_checkpoint
from export.copyt5.samples import Samples
from export.recipe import Recipe

TIES = 0.002  # the share of turns in which fp32 may differ from torch, as rounding can tip a near tie


def make_bundle(checkpoint: Path, recipe: Recipe, out: Path, sentences: int, max_loss: float) -> Record:
    model, pieces = load_checkpoint(checkpoint), Pieces(checkpoint / TOKENIZER)
    encoded = ((pieces.fitted(each.source), pieces.tokens(each.target)) for each in Samples(recipe).drawn("check"))
    sources, targets = zip(*islice((pair for pair in encoded if pair[0]), sentences), strict=True)
    ends = {pieces.markers[act] for act in ACTS}
    record: Record = {"base": Path(recipe.base).name, "examples": recipe.examples, "seed": recipe.seed}

    def outputs(folder: Path) -> list[list[int]]:
        search = Search(folder, pieces, {}, torch.get_num_threads())
        return [_greedy(search, source, ends) for source in sources]

    def share(some: list[list[int]], others: list[list[int]]) -> float:
        return round(100 * sum(map(list.__eq__, some, others)) / sentences, 2)

    def build(folder: Path) -> None:
        with torch.inference_mode():
            exact = [model.greedy(source, ends, MAX_OUTPUT) for source in tqdm(sources, "Checking", disable=None)]
        with tempfile.TemporaryDirectory() as scratch:
            write_graphs(model, Path(scratch), int8=False)
            if (same := share(outputs(Path(scratch)), exact)) < 100 * (1 - TIES):
                raise ModelError(
                    f"{out}: not written, as the fp32 graphs give torch's tokens in only {same}% of turns."
                )
        write_graphs(model, folder)
        before, after = share(exact, list(targets)), share(outputs(folder), list(targets))
        if before - after > max_loss:
            raise ModelError(f"{out}: not written, as int8 gets {after}% right and torch {before}%. Train for longer.")
        record.update(fp32_as_torch=same, torch=before, int8=after)
        shutil.copyfile(checkpoint / TOKENIZER, folder / TOKENIZER)
        write_manifest(folder, "copyt5", recipe.domains, record)

    publish(out, build)
    return record


def _greedy(search: Search, source: list[int], ends: set[int]) -> list[int]:
    decoding, output = search.begin(source), [START]
    while output[-1] not in ends and len(output) <= MAX_OUTPUT:
        output.append(int(decoding.step(output[-1:], [0]).argmax()))
    return output[1:]
