"""The mix of training samples: turns of simulated dialogues and of MultiWOZ, and their text with spans masked."""

from collections.abc import Iterator
from random import Random

from edgedial.domain.loading import load_domain
from export.chatter import load_chatter
from export.copyt5.corpus import Corpus
from export.copyt5.simulation import Sample, Simulator
from export.recipe import Recipe

SENTINELS = [f"<extra_id_{index}>" for index in range(24)]
MASKED = 0.15
CORPUS_SHARE = 0.72


class Samples:
    def __init__(self, recipe: Recipe) -> None:
        chatter = load_chatter(recipe.chatter) if recipe.chatter else []
        noise = float("augmentation" not in recipe.without)
        self._simulators = [
            Simulator(name, load_domain(each), chatter, recipe.seed, noise) for name, each in recipe.sources.items()
        ]
        self._weights = [2 + len(tasks) for tasks in recipe.domains.values()]
        self._corpus = recipe.multiwoz and Corpus(recipe.multiwoz, recipe.transcripts, augmented=bool(noise))

    def drawn(self, seed: str, start: float = 0) -> Iterator[Sample]:
        """Without end. `start` is how far into the corpus to begin."""
        random = Random(seed)
        simulated = [each.samples(seed) for each in self._simulators]
        corpus = self._corpus and self._corpus.samples(random, start)
        while True:
            is_simulated = not corpus or random.random() > CORPUS_SHARE
            yield next(corpus if corpus and not is_simulated else random.choices(simulated, self._weights)[0])

    def masked(self, seed: str, start: float = 0) -> Iterator[Sample]:
        """T5's own task, on what was said in the dialogues."""
        random = Random(seed)
        for sample in self.drawn(seed, start):
            source: list[str] = []
            target: list[str] = []
            sentinels, hiding = iter(SENTINELS), 0
            for word in (word for part in sample.source[1:] for word in part):
                if not hiding and random.random() < MASKED / 2 and (sentinel := next(sentinels, None)):
                    hiding = random.randint(1, 3)
                    source.append(sentinel)
                    target.append(sentinel)
                (target if hiding else source).append(word)
                hiding = max(0, hiding - 1)
            if target:
                yield Sample([[], source], [*target, "</s>"])
