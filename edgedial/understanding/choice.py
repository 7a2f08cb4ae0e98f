"""Picks and loads the understander for a domain."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from edgedial.domain.loading import Domain
from edgedial.errors import InputError
from edgedial.models.bundle import open_bundle
from edgedial.understanding import Understander
from edgedial.understanding.bert import BertUnderstander, Tagger
from edgedial.understanding.templates import TemplateUnderstander

TrackerName = Literal["templates", "bert"]
Tracker = Callable[[Domain], Understander]  # takes the domain that it was loaded for, with any vocabulary


def load_tracker(domain: Domain, name: TrackerName | None = None, model: str | Path | None = None) -> Tracker:
    """By default, BERT if `model` or the domain names a bundle, and otherwise the templates."""
    folder = Path(model) if model else domain.model
    if name == "templates" or not (name or folder):
        return TemplateUnderstander
    if folder is None:
        raise InputError(f"{domain.path}: this domain names no `model`. Give --model, or use --tracker templates.")
    # A sentence is too little work to share between threads.
    return partial(BertUnderstander, tagger=Tagger(open_bundle(folder), domain, threads=1))
