"""The training loop, which resumes where it was interrupted."""

import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import torch
from tqdm import tqdm

WARM_UP = 0.05
SAVE_SECONDS = 60
Batch = TypeVar("Batch")


def optimize(
    model: torch.nn.Module,
    groups: list[dict[str, Any]],
    batches: Callable[[int], Iterable[Batch]],
    loss_of: Callable[[Batch], torch.Tensor],
    steps: int,
    progress: Path,
    seed: int,
) -> None:
    """`batches(n)` gives those from the nth on. `groups` are AdamW's, each with its peak rate."""
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda at: min((at + 1) / (WARM_UP * steps), 1 - at / steps)
    )
    parts = {"model": model, "optimizer": optimizer, "schedule": schedule}
    device = next(model.parameters()).device
    if progress.exists():
        for name, state in torch.load(progress, device).items():
            parts[name].load_state_dict(state)

    done, saved_at = schedule.last_epoch, time.monotonic()
    shown = tqdm(islice(batches(done), steps - done), progress.stem, steps, initial=done, unit="batch", mininterval=5)
    has_bf16 = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    model.train()
    for batch in shown:
        torch.manual_seed(seed * steps + schedule.last_epoch)  # so that a resumed run drops out alike
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bf16):
            loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if schedule.last_epoch % 20 == 0:
            shown.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
        if time.monotonic() - saved_at > SAVE_SECONDS or schedule.last_epoch == steps:
            torch.save({name: part.state_dict() for name, part in parts.items()}, progress.with_suffix(".partial"))
            progress.with_suffix(".partial").replace(progress)
            saved_at = time.monotonic()
