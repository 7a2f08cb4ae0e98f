"""Trains the BERT NLU."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import torch
import transformers
from torch.nn.functional import cross_entropy

from edgedial.errors import ModelError
from edgedial.models.bundle import TOKENIZER
from edgedial.understanding.tagging import ACTS, Encoder, Labels
from export.examples import Example
from export.optimizing import optimize
from export.recipe import Recipe

POOL = 40  # batches that are sorted by length together, so that little is padding
RATE, HEAD_RATE = 2e-4, 2e-3  # for a width of 384; a wider model gets less
IGNORED = -100


def fit(recipe: Recipe, out: Path, threads: int | None) -> None:
    if threads:
        torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    labels = Labels(recipe.domains)
    model = _base_model(recipe.base, labels, out)
    encoder, steps = Encoder(out / TOKENIZER), -(-recipe.examples // recipe.batch)
    # Words that training never shows must stay where the others are.
    model.get_input_embeddings().requires_grad_(False)
    body = [each for each in model.base_model.parameters() if each.requires_grad]
    rate = RATE * (384 / model.config.hidden_size) ** 2
    groups = [{"params": body, "lr": rate}, {"params": model.classifier.parameters(), "lr": HEAD_RATE}]
    optimize(
        model,
        groups,
        lambda done: islice(_batches(recipe), done, None),
        lambda batch: _loss(model, batch, encoder, labels),
        steps,
        out / "progress.pt",
        recipe.seed,
    )
    model.save_pretrained(out)


def _base_model(base: str, labels: Labels, out: Path) -> transformers.BertForTokenClassification:
    transformers.logging.set_verbosity_error()  # the new output layer is no news
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        model = transformers.BertForTokenClassification.from_pretrained(base, num_labels=labels.size)
    except (OSError, ValueError) as error:
        raise ModelError(f"{base}: can't load this BERT from the hub or a folder ({type(error).__name__}).") from error
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.save(str(out / TOKENIZER), pretty=False)
    return model


def _batches(recipe: Recipe) -> Iterator[list[Example]]:
    examples, random = recipe.generated(recipe.seed), Random(recipe.seed)
    while True:
        # Jitter, or the shortest batches would hold nothing but yes and no.
        pool = sorted(islice(examples, recipe.batch * POOL), key=lambda each: len(each.words) + random.uniform(0, 4))
        yield from random.sample([pool[at : at + recipe.batch] for at in range(0, len(pool), recipe.batch)], POOL)


def _loss(model: torch.nn.Module, batch: Sequence[Example], encoder: Encoder, labels: Labels) -> torch.Tensor:
    encoded = [encoder.encode(each.situation, each.words) for each in batch]
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(tokens) for tokens, _ in encoded], batch_first=True)
    targets = torch.full((len(labels.heads), *ids.shape), IGNORED)
    for row, (example, (_, starts)) in enumerate(zip(batch, encoded, strict=True)):
        targets[0, row, 0] = ACTS.index(example.tagging.act)
        targets[1:, row, starts] = torch.from_numpy(labels.targets(example.tagging, len(starts)))
    logits = model(input_ids=ids, attention_mask=ids != 0).logits.float()
    act, kind, link, tag = (
        cross_entropy(logits[..., head].flatten(0, 1), target.flatten(), reduction="sum") / len(batch)
        for head, target in zip(labels.heads, targets, strict=True)
    )
    # A sentence has one act but many words, and the words of a step all repeat its kind.
    return act + 0.1 * kind + 0.3 * (link + tag)
