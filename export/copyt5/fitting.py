"""Masked-span post-training, then fine-tuning."""

import os
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.utils.data import DataLoader

from edgedial.models.bundle import TOKENIZER
from edgedial.models.graph import Array
from edgedial.understanding.copyt5.pieces import MAX_OUTPUT, Pieces
from export.copyt5.base import base_model
from export.copyt5.samples import Samples
from export.copyt5.simulation import Sample
from export.optimizing import optimize
from export.recipe import Recipe

POOL = 32  # batches that are sorted by length together, so that little is padding
RATE = 5e-3  # of each weight's size, since T5's differ by a factor of 500
SIZES = (0.07, 6.0)  # so that new layers move, and rare words' embeddings don't leap
POST_TRAINING = 0.03  # of the examples
WORD_SAMPLE = 10_000
GOLDEN = 0.618034  # its multiples spread evenly, so the pools cover the corpus before they repeat it
Batch = tuple[Array, Array]
Drawn = Callable[[str, float], Iterator[Sample]]


def fit(recipe: Recipe, out: Path, threads: int | None) -> None:
    cores, has_gpu = threads or os.cpu_count() or 1, torch.cuda.is_available()
    torch.set_num_threads(1 if has_gpu else cores)
    torch.manual_seed(recipe.seed)
    samples = Samples(recipe)
    seen = islice(samples.drawn("words"), min(WORD_SAMPLE, recipe.examples))
    model = base_model(recipe, (word for each in seen for part in each.source for word in part), out)
    if "copy" in recipe.without:
        model.never_copy()
    model.to("cuda" if has_gpu else "cpu")
    pieces, steps = Pieces(out / TOKENIZER), -(-recipe.examples // recipe.batch)

    rates = {each: RATE * each.square().mean().sqrt().clamp(*SIZES).item() for each in model.parameters()}
    device = model.gate.bias.device
    copyable = [name not in pieces.markers and "copy" not in recipe.without for name in pieces.names]
    is_copyable = torch.tensor(copyable, device=device)

    def loss_of(batch: Batch) -> torch.Tensor:
        source, target = (torch.as_tensor(each).to(device, non_blocking=True) for each in batch)
        is_copied = is_copyable[target] & (source[:, None] == target[..., None]).any(-1)
        return -model(source, target, is_copied).sum() / len(source)

    def run(stage: str, drawn: Drawn, steps: int) -> None:
        pools = _Pools(drawn, pieces, recipe)

        def batches(done: int) -> Iterator[Batch]:
            # On a GPU the samples are the slow part. On a CPU the model needs every core.
            wanted = range(done // POOL, -(-steps // POOL))
            loader = DataLoader(pools, None, sampler=wanted, num_workers=(cores - 1) * has_gpu, collate_fn=list)
            return islice(chain.from_iterable(loader), done % POOL, None)

        groups = [{"params": [each], "lr": rate, "weight_decay": 0} for each, rate in rates.items()]
        optimize(model, groups, batches, loss_of, steps, out / f"{stage}.pt", recipe.seed)

    first = 0 if "post-training" in recipe.without else int(POST_TRAINING * steps)
    if first:
        run("post-training", samples.masked, first)
    run("fine-tuning", samples.drawn, steps - first)
    model.cpu().save(out)


class _Pools:
    """Each pool has its own seed, so any worker can make it, and a resumed run need not make the earlier ones."""

    def __init__(self, drawn: Drawn, pieces: Pieces, recipe: Recipe) -> None:
        self._drawn, self._pieces, self._recipe = drawn, pieces, recipe

    def __getitem__(self, index: int) -> list[Batch]:
        seed, size = f"{self._recipe.seed} {index}", self._recipe.batch
        drawn = self._drawn(seed, index * GOLDEN % 1)
        encoded = ((self._pieces.fitted(each.source), self._pieces.tokens(each.target)) for each in drawn)
        fitting = ((source, target) for source, target in encoded if source and len(target) < MAX_OUTPUT)
        random = Random(seed)
        # Jitter, or short first turns and long MultiWOZ turns would never share a batch.
        pool = sorted(islice(fitting, size * POOL), key=lambda pair: len(pair[0]) + random.uniform(0, 8))
        groups = [pool[at : at + size] for at in random.sample(range(0, len(pool), size), POOL)]
        return [(_padded([pair[0] for pair in each]), _padded([pair[1] for pair in each])) for each in groups]


def _padded(rows: list[list[int]]) -> Array:
    table = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return table
