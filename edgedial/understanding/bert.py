"""Understands free wording with a small BERT, after Barroca (2019)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from edgedial.domain.grammar import Mark
from edgedial.domain.loading import Domain
from edgedial.language.english import AND, FUNCTION_WORDS, is_hedged
from edgedial.language.text import Word
from edgedial.models.bundle import NETWORK, TOKENIZER, Bundle
from edgedial.models.runtime import Network
from edgedial.understanding import Context, UserAct
from edgedial.understanding.matching import Filled, Match
from edgedial.understanding.readings import address_marks, readings
from edgedial.understanding.tagging import (
    ANSWER,
    EARLIER,
    EXTRA,
    Decoder,
    Encoder,
    Labels,
    Scores,
    Span,
    Stretch,
    Tagging,
    situation,
)
from edgedial.understanding.trained import TrainedUnderstander
from edgedial.understanding.tuning import tuning

MAX_TOKENS = 160  # a longer sentence is understood by the templates or not at all


class Tagger:
    """A bundle's model, for one of the domains that it was trained on."""

    def __init__(self, bundle: Bundle, domain: Domain, threads: int) -> None:
        self._name = bundle.domain_like(domain.signature, domain.path)
        self.familiar_words = FUNCTION_WORDS.union(bundle.manifest.familiar_words.split())
        self._network = Network(bundle.folder / NETWORK, threads)
        self._encoder = Encoder(bundle.folder / TOKENIZER)
        self._decoder = Decoder(Labels(bundle.manifest.domains), domain.signature, bundle.manifest.temperature)

    def tag(self, words: Sequence[str], asked: Sequence[str] | None) -> tuple[Tagging, float]:
        ids, starts = self._encoder.encode(situation(self._name, asked), words)
        if len(ids) > MAX_TOKENS or not words:
            return Tagging("none"), 1.0
        return self._decoder.decode(logits_of(self._network, ids), starts)


def logits_of(network: Network, ids: list[int]) -> Scores:
    tokens = np.array([ids])
    inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
    return np.asarray(network(inputs)[0][0])


class BertUnderstander(TrainedUnderstander):
    def __init__(self, domain: Domain, tagger: Tagger) -> None:
        super().__init__(domain)
        self._tagger = tagger

    def by_model(self, text: str, context: Context, whole: bool = True) -> list[UserAct]:
        plain = self._domain.vocabulary.plain(text)
        asked = context.requested[1] if context.requested else () if context.plan else None
        tagging, probability = self._tagger.tag(plain, asked)
        if tagging.act == "none":
            return []
        found = match_of(tagging, text, self._domain, whole)
        if probability < tuning.min_unlisted_request_probability and not found.certain and not context.plan:
            return []
        if tagging.stretches and self._may_miss_something(tagging, plain):
            probability = min(probability, tuning.guess_trust)
        return [
            replace(act, probability=act.probability * probability)
            for act in readings([found], text, context, self._domain)
            if act.edits or tagging.act != "inform"
        ]

    def _may_miss_something(self, tagging: Tagging, plain: list[str]) -> bool:
        """Whether words outside the values may change the meaning, as in "and wash it"."""
        around = tagging.outside_values(plain)
        return (tagging.act == "inform" and is_hedged(around)) or not self._tagger.familiar_words.issuperset(around)


def match_of(tagging: Tagging, text: str, domain: Domain, whole: bool = True) -> Match:
    words = domain.vocabulary.split(text)
    marks = [Mark("act", tagging.act)] * (tagging.act != "inform")
    marks += [Mark("extra") for stretch in tagging.stretches[:1] if stretch.link == EXTRA]
    marks += address_marks([word.plain for word in words], domain)
    # Free wording has no template to say that nothing more can follow.
    return Match((*marks, *_parts(tagging, text, words, domain)), whole, ahead=2)


def _parts(tagging: Tagging, text: str, words: list[Word], domain: Domain) -> Iterator[Mark | Filled]:
    def filled(span: Span, task: str | None) -> Filled:
        said = text[words[span.start].start : words[span.end - 1].end]
        return Filled(span.slot, *domain.resolver.resolve(said, span.slot, task), span.start, span.end)

    ordered: list[Stretch] = []
    for stretch in tagging.stretches:
        ordered.insert(len(ordered) - (stretch.link == EARLIER), stretch)
    has_steps = any(stretch.is_step for stretch in ordered)
    for stretch in ordered:
        if stretch.is_step:
            for spans in product(*_by_slot(stretch.spans, words)):
                yield Mark("step", stretch.kind)
                yield from (filled(span, stretch.kind) for span in spans)
        elif not has_steps:
            for span in stretch.spans:
                yield from (Mark("answer" if stretch.kind == ANSWER else "denial"), filled(span, None))


def _by_slot(spans: Sequence[Span], words: list[Word]) -> list[list[Span]]:
    """Group the spans by slot. "A coke and a beer" fills a slot twice, and so makes two steps.

    Any other repeat is one long value. That is in no list, so the robot asks,
    where picking one of the two could make a wrong plan.
    """
    slots: dict[str, list[Span]] = {}
    for span in spans:
        same = slots.setdefault(span.slot, [])
        is_only_repeat = all(len(other) == 1 for other in slots.values() if other is not same)
        if not same or (is_only_repeat and any(word.plain == AND for word in words[same[-1].end : spans[-1].start])):
            same.append(span)
        else:
            same[-1] = replace(same[-1], end=span.end)
    return list(slots.values())
