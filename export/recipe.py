"""All that decides a training run. It is saved with the checkpoint, to resume and to verify it."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from pydantic import BaseModel

from edgedial.domain.loading import load_domain
from edgedial.models.bundle import BundleKind, Signature
from edgedial.understanding.bert import MAX_TOKENS
from export.chatter import load_chatter
from export.examples import Example, Generator

RECIPE = "recipe.json"
DECODER_LAYERS = 5


class Recipe(BaseModel):
    sources: dict[str, str]  # each domain's bundled name or path
    domains: dict[str, Signature]
    base: str
    chatter: Path | None
    examples: int
    seed: int
    tracker: BundleKind = "bert"
    batch: int = 32
    multiwoz: Path | None = None
    transcripts: Path | None = None
    decoder_layers: int = DECODER_LAYERS
    without: list[str] = []
    fingerprint: str = ""  # of the domains and wordings, so that a run is not resumed after they changed

    def generated(self, seed: int, noise: float = 1) -> Iterator[Example]:
        """Without end. A domain with more tasks gets more of them."""
        chatter = load_chatter(self.chatter) if self.chatter else []
        generators = [Generator(name, load_domain(each), chatter, seed, noise) for name, each in self.sources.items()]
        weights, random = [2 + len(tasks) for tasks in self.domains.values()], Random(seed)
        while True:
            example = random.choices(generators, weights)[0].example()
            if len(example.words) < MAX_TOKENS / 2:
                yield example
