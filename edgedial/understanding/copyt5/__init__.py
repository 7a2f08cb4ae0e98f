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
from edgedial.understanding.trained import TrainedUnderstander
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
        return [(read(self.pieces.words(each.tokens, said)), each.acts) for each in outputs]


class CopyT5Understander(TrainedUnderstander):
    def __init__(self, domain: Domain, model: CopyT5) -> None:
        super().__init__(domain)
        self._model, self._acts = model, Acts(domain)

    def by_model(self, text: str, context: Context, whole: bool = True) -> list[UserAct]:
        parts = source(self._model.name, context, text, self._domain.vocabulary.plain)
        found = self._model.changes(parts, context) if len(parts[-1]) > 1 else []
        found = [each for each in found if self._acts.are_possible(each[0], context)] or found
        # What the beam missed is mostly some other change, and no sign that nothing was asked.
        scale = max(1, tuning.min_beam_coverage / (sum(sum(acts.values()) for _, acts in found) or 1))
        sure: list[UserAct] = []
        guesses: list[UserAct] = []
        for changes, acts in found:
            for act, chance in (
                (act, scale * each) for act, each in acts.items() if scale * each > tuning.min_act_probability
            ):
                meant = self._acts.of(changes, act, text, context, whole)
                # Where any name may come, an unlisted one needs no more evidence than a listed one.
                for each in meant.acts if meant.is_sure or self._domain.spec.carry_over else _capped(meant.acts):
                    _add(sure if meant.is_sure else guesses, replace(each, probability=each.probability * chance))
        for each in _capped(guesses):
            _add(sure, each)
        return sure


def _capped(acts: list[UserAct]) -> list[UserAct]:
    trust = tuning.guess_trust / max(tuning.guess_trust, sum(each.probability for each in acts))
    return [replace(each, probability=trust * each.probability) for each in acts]


def _add(acts: list[UserAct], new: UserAct) -> None:
    """Outputs that are spelt differently may mean the same."""
    for index, each in enumerate(acts):
        if (each.act, each.edits) == (new.act, new.edits):
            acts[index] = replace(each, probability=each.probability + new.probability)
            return
    acts.append(new)
