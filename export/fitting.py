"""The training loop."""

import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import torch
import transformers
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from edgedial.errors import ModelError
from edgedial.models.bundle import TOKENIZER
from edgedial.understanding.tagging import ACTS, Encoder, Labels
from export.examples import Example
from export.recipe import Recipe

BATCH = 32
POOL = 40  # batches that are sorted by length together, so that little is padding
RATE, HEAD_RATE = 2e-4, 2e-3  # for a width of 384; a wider model gets less
WARM_UP = 0.05
SAVE_SECONDS = 60
PROGRESS = "progress.pt"
IGNORED = -100


def fit(recipe: Recipe, out: Path, threads: int | None) -> None:
    if threads:
        torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    labels = Labels(recipe.domains)
    model = _base_model(recipe.base, labels, out)
    encoder, steps = Encoder(out / TOKENIZER), -(-recipe.examples // BATCH)
    # Words that training never shows must stay where the others are.
    model.get_input_embeddings().requires_grad_(False)
    body = [each for each in model.base_model.parameters() if each.requires_grad]
    rate = RATE * (384 / model.config.hidden_size) ** 2
    groups = [{"params": body, "lr": rate}, {"params": model.classifier.parameters(), "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda at: min((at + 1) / (WARM_UP * steps), 1 - at / steps)
    )
    parts = {"model": model, "optimizer": optimizer, "schedule": schedule}
    if (out / PROGRESS).exists():
        for name, state in torch.load(out / PROGRESS).items():
            parts[name].load_state_dict(state)

    done, saved_at = schedule.last_epoch, time.monotonic()
    batches = tqdm(islice(_batches(recipe), done, steps), "Training", steps, initial=done, unit="batch", mininterval=1)
    model.train()
    for batch in batches:
        torch.manual_seed(recipe.seed * steps + schedule.last_epoch)  # so that a resumed run drops out alike
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            loss = _loss(model, batch, encoder, labels)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        batches.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if time.monotonic() - saved_at > SAVE_SECONDS or schedule.last_epoch == steps:
            torch.save({name: part.state_dict() for name, part in parts.items()}, out / f"{PROGRESS}.partial")
            (out / f"{PROGRESS}.partial").replace(out / PROGRESS)
            saved_at = time.monotonic()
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
        pool = sorted(islice(examples, BATCH * POOL), key=lambda each: len(each.words) + random.uniform(0, 4))
        yield from random.sample([pool[at : at + BATCH] for at in range(0, len(pool), BATCH)], POOL)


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
