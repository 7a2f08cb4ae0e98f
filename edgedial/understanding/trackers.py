"""Picks and loads the understander for a domain."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from edgedial.config.settings import TrackerName
from edgedial.domain.loading import Domain
from edgedial.errors import InputError
from edgedial.models.bundle import SHIPPED, SHIPPED_NAMES, open_bundle
from edgedial.models.runtime import DEFAULT_THREADS
from edgedial.understanding import Understander
from edgedial.understanding.bert import BertUnderstander, Tagger
from edgedial.understanding.copyt5 import CopyT5, CopyT5Understander
from edgedial.understanding.templates import TemplateUnderstander

Tracker = Callable[[Domain], Understander]  # takes the domain that it was loaded for, with any vocabulary


def load_tracker(
    domain: Domain, name: TrackerName | None = None, model: str | Path | None = None, threads: int | None = None
) -> Tracker:
    """By default, the tracker of the bundle that `model` or the domain names, and with none the templates."""
    folder = Path(model) if model else domain.model
    if name == "templates" or not (name or folder):
        return TemplateUnderstander
    if folder is None:
        raise InputError(f"{domain.path}: this domain names no `model`. Give --model, or use --tracker templates.")
    if name and folder.parent == SHIPPED:
        folder = SHIPPED / SHIPPED_NAMES[name]
    bundle = open_bundle(folder)
    if name and name != bundle.manifest.tracker:
        raise InputError(f"{folder}: this is a {bundle.manifest.tracker} model, not {name}. Give another --model.")
    if bundle.manifest.tracker == "copyt5":
        return partial(CopyT5Understander, model=CopyT5(bundle, domain, threads or DEFAULT_THREADS))
    # A sentence is too little work to share between threads.
    return partial(BertUnderstander, tagger=Tagger(bundle, domain, threads=1))
