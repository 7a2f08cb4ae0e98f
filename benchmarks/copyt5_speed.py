"""A turn of CopyT5 through the runtime, beside the same weights in torch. Needs the export extra."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from multiwoz import tracked

from edgedial import load_tracker
from edgedial.models.bundle import SHIPPED, TOKENIZER
from edgedial.protocol.events import Transcript
from edgedial.understanding.copyt5.pieces import MAX_OUTPUT, Pieces
from edgedial.understanding.copyt5.states import ACTS, source
from export.copyt5.base import base_model
from export.multiwoz import Normalizer, concierge_with_venues, load_dialogues
from export.recipe import Recipe


class Timed:
    """Runs both on each turn, so that a busy moment slows both."""

    def __init__(self, understander, split, model, pieces):
        self._understander, self._split, self._model, self._pieces = understander, split, model, pieces
        self.rows = []

    def understand(self, text, context):
        tokens = self._pieces.fitted(source("concierge", context, text, self._split))
        began = time.perf_counter()
        with torch.inference_mode():
            self._model.greedy(tokens, {self._pieces.markers[act] for act in ACTS}, MAX_OUTPUT)
        torch_seconds = time.perf_counter() - began
        time.sleep(0.02)  # torch's threads spin for a while
        began = time.perf_counter()
        acts = self._understander.by_model(text, context)
        self.rows.append((time.perf_counter() - began, torch_seconds))
        return acts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="MultiWOZ 2.1")
    parser.add_argument("--model", type=Path, default=SHIPPED / "copyt5")
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    domain = concierge_with_venues(args.data)
    recipe = Recipe(sources={}, domains={}, base=str(args.model), chatter=None, examples=0, seed=0, decoder_layers=6)
    with tempfile.TemporaryDirectory() as scratch:
        model, pieces = base_model(recipe, [], Path(scratch)).eval(), Pieces(Path(scratch, TOKENIZER))
    understander = load_tracker(domain, "copyt5", args.model, args.threads)(domain)
    timed = Timed(understander, Normalizer(domain).words, model, pieces)
    for turns in load_dialogues(args.data, "test")[:30]:
        list(tracked([each.system for each in turns], [[Transcript(each.user, 1)] for each in turns], timed, domain))
    ours, theirs = 1000 * np.mean(timed.rows, axis=0)
    print(f"{len(timed.rows)} turns, {args.threads} threads. Mean: {ours:.1f} ms with the beam and post-processing.")
    print(f"Torch, greedy: {theirs:.1f} ms. Ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
