"""Tracks the conversation with CopyT5, after Park et al. (2023)."""

from dataclasses import replace
from functools import lru_cache

from edgedial.domain.loading import Domain
from edgedial.models.bundle import TOKENIZER, Bundle
from edgedial.understanding import Act, Context, UserAct
from edgedial.understanding.copyt5.acts import Acts
from edgedial.understanding.copyt5.pieces import Pieces
from edgedial.understanding.copyt5.search import Search
from edgedial.understanding.copyt5.states import Changes, read, shown, source
from edgedial.understanding.trained import TrainedUnderstander, capped
from edgedial.understanding.tuning import tuning


class CopyT5:
    """A bundle's model, for one of the domains that it was trained on."""

    def __init__(self, bundle: Bundle, domain: Domain, threads: int) -> None:
        self.name = bundle.domain_like(domain.signature, domain.path)
        self.pieces = Pieces(bundle.folder / TOKENIZER)
        self.search = Search(bundle.folder, self.pieces, domain.signature, threads)
        # A turn after a sent plan is read in two contexts, which often make the same input.
        self._outputs = lru_cache(32)(self.search.outputs)

    def changes(self, parts: list[list[str]], context: Context) -> list[tuple[Changes, dict[Act, float]]]:
        if (tokens := self.pieces.fitted(parts)) is None:
            return []
        said = [word for part in parts for word in part]
        outputs = self._outputs(tuple(tokens), tuple(step.task for _, step in shown(context)))
        return [(read(self.pieces.words(output.tokens, said)), output.acts) for output in outputs]


class CopyT5Understander(TrainedUnderstander):
    def __init__(self, domain: Domain, model: CopyT5) -> None:
        super().__init__(domain)
        self._model, self._acts = model, Acts(domain)

    def by_model(self, text: str, context: Context, whole: bool = True) -> list[UserAct]:
        parts = source(self._model.name, context, text, self._domain.vocabulary.plain)
        outputs = self._model.changes(parts, context) if len(parts[-1]) > 1 else []
        outputs = [output for output in outputs if self._acts.are_possible(output[0], context)] or outputs
        # What the beam missed is mostly some other change, and no sign that nothing was asked.
        scale = max(1, tuning.min_beam_coverage / (sum(sum(acts.values()) for _, acts in outputs) or 1))
        sure: list[UserAct] = []
        guesses: list[UserAct] = []
        for changes, acts in outputs:
            chances = {act: scale * share for act, share in acts.items() if scale * share > tuning.min_act_probability}
            for act, chance in chances.items():
                meant = self._acts.of(changes, act, text, context, whole)
                # Where any name may come, an unlisted one needs no more evidence than a listed one.
                for reading in meant.acts if meant.is_sure or self._domain.spec.carry_over else capped(meant.acts):
                    _add(sure if meant.is_sure else guesses, replace(reading, probability=reading.probability * chance))
        for guess in capped(guesses):
            _add(sure, guess)
        return sure


def _add(acts: list[UserAct], new: UserAct) -> None:
    """Add a reading to its equal, if there is one. Outputs that are spelt differently may mean the same."""
    for index, known in enumerate(acts):
        if (known.act, known.edits) == (new.act, new.edits):
            acts[index] = replace(known, probability=known.probability + new.probability)
            return
    acts.append(new)
