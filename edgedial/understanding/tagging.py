"""Encodes the BERT model's input and decodes its output. Training and the runtime share all of this.

One output layer holds four heads. The first token gives the act. Each word gives the kind of stretch that it
lies in (a task's step, an answer or a denial), whether a new stretch starts there, and a BIO slot tag.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from edgedial.domain.schema import SpokenAct
from edgedial.models.bundle import Signature
from edgedial.models.tokenizer import load_tokenizer

ACTS = ("none", "inform", *get_args(SpokenAct))
ACTS_WITH_CONTENT = ("inform", "affirm", "negate")
ANSWER, DENIAL = "<answer>", "<denial>"
# A word's link: it is INSIDE a stretch, or starts one.
# That one is the NEXT, or goes EARLIER than the last step, or is EXTRA and adds to the plan in hand.
INSIDE, NEXT, EARLIER, EXTRA = range(4)
OUTSIDE = 0  # the tag of a word in no value. Odd tags begin a value, and the even ones after them go on with it.
Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Span:
    """The words from `start` up to `end`, which give a slot's value."""

    slot: str
    start: int
    end: int


@dataclass(frozen=True)
class Stretch:
    """A run of words that gives one step, answer or denial."""

    kind: str  # a task, ANSWER or DENIAL
    link: int
    start: int = field(compare=False)  # whether "and" ends a step or starts the next changes nothing
    spans: tuple[Span, ...]

    @property
    def is_step(self) -> bool:
        """Whether this gives a step of a plan, and not an answer or a denial."""
        return self.kind not in (ANSWER, DENIAL)


@dataclass(frozen=True)
class Tagging:
    """One reading of a sentence: its act and its stretches."""

    act: str
    stretches: tuple[Stretch, ...] = ()

    def outside_values(self, words: Sequence[str]) -> list[str]:
        """The words that are part of no slot's value."""
        inside = {
            index for stretch in self.stretches for span in stretch.spans for index in range(span.start, span.end)
        }
        return [word for index, word in enumerate(words) if index not in inside]

    @property
    def content(self) -> "Tagging":
        """This reading without the empty answer that a bare "yes" is tagged as."""
        return Tagging(self.act, tuple(stretch for stretch in self.stretches if stretch.spans or stretch.is_step))


def situation(domain: str, asked: Sequence[str] | None) -> str:
    """Put the robot's last act into the words that the model was trained on.

    `asked` holds the requested slots: none for a read-back, None for no question.
    """
    return domain if asked is None else f"{domain} which {asked[0]}" if asked else f"{domain} confirm"


class Encoder:
    """Turns a situation and a sentence into the model's token ids."""

    def __init__(self, path: Path) -> None:
        self._tokenizer = load_tokenizer(path)
        self._first, self._separator, self._unknown = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]"))
        self._pieces = lru_cache(1 << 16)(self._split)

    def encode(self, situation: str, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The token ids, and where each word starts in them."""
        ids, starts = [self._first, *self._pieces(situation), self._separator], []
        for word in words:
            starts.append(len(ids))
            ids += self._pieces(word)
        return [*ids, self._separator], starts

    def _split(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids) or [self._unknown]


class Labels:
    """Numbers the model's outputs for a set of domains: its acts, kinds, links and tags."""

    def __init__(self, domains: Mapping[str, Signature]) -> None:
        self.kinds = [ANSWER, DENIAL, *sorted({task for tasks in domains.values() for task in tasks})]
        self.slots = sorted({slot for tasks in domains.values() for slots in tasks.values() for slot in slots})
        edges = list(accumulate([0, len(ACTS), len(self.kinds), EXTRA + 1, 1 + 2 * len(self.slots)]))
        self.heads = [slice(*pair) for pair in pairwise(edges)]  # act, kind, link, tag
        self.size = edges[-1]

    def begin_tag(self, slot: str) -> int:
        """The tag for the first word of a value of `slot`. The tag for its other words is the next one."""
        return 1 + 2 * self.slots.index(slot)

    def targets(self, tagging: Tagging, length: int) -> NDArray[np.int64]:
        """The training targets: each word's kind, link and tag, or -100 where a sentence has no content."""
        targets = np.full((3, length), -100)
        for stretch in tagging.stretches:
            targets[:, stretch.start :] = [[self.kinds.index(stretch.kind)], [INSIDE], [OUTSIDE]]
            targets[1, stretch.start] = stretch.link
            for span in stretch.spans:
                targets[2, span.start : span.end] = self.begin_tag(span.slot) + 1
                targets[2, span.start] -= 1
        return targets


class Decoder:
    """Turns the model's scores into a `Tagging`.

    It runs Viterbi over (kind, tag), so that a step has only its task's slots and every span has a beginning.
    """

    def __init__(self, labels: Labels, signature: Signature, temperature: float) -> None:
        self._labels, self._temperature = labels, temperature
        every_slot = [slot for slots in signature.values() for slot in slots]
        self._allowed = np.full((len(labels.kinds), 1 + 2 * len(labels.slots)), -np.inf, np.float32)
        for kind, slots in {**signature, ANSWER: every_slot, DENIAL: every_slot}.items():
            begins = np.array([labels.begin_tag(slot) for slot in slots], int)
            self._allowed[labels.kinds.index(kind), np.r_[OUTSIDE, begins, begins + 1]] = 0

    def decode(self, logits: Scores, starts: Sequence[int]) -> tuple[Tagging, float]:
        """The likeliest reading of one sentence, and its probability."""
        rows = logits[[0, *starts]] / self._temperature
        acts, kinds, links, tags = (_log_softmax(rows[:, head]) for head in self._labels.heads)
        act, score = ACTS[acts[0].argmax()], float(acts[0].max())
        if act not in ACTS_WITH_CONTENT or not starts:
            return Tagging(act), float(np.exp(score))
        kinds, links, tags = kinds[1:], links[1:], tags[1:]
        links[0] = _log_softmax(links[0] + np.array([-np.inf, 0, -np.inf, 0], np.float32))
        path = self._best_path(kinds, links, tags)
        stretches = []
        for start, end in pairwise([*(index for index, (_, _, opens) in enumerate(path) if opens), len(path)]):
            kind, link = path[start][0], 1 + int(links[start, 1:].argmax())
            chosen_tags = [tag for _, tag, _ in path[start:end]]
            # A step's words all vote on its task. They are one opinion, so their mean counts.
            score += kinds[start:end, kind].mean() + tags[np.arange(start, end), chosen_tags].sum()
            score += links[start, link] + links[start + 1 : end, INSIDE].sum()
            stretches.append(Stretch(self._labels.kinds[kind], link, start, self._spans(chosen_tags, start)))
        return Tagging(act, tuple(stretches)).content, float(np.exp(score))

    def _best_path(self, kinds: Scores, links: Scores, tags: Scores) -> list[tuple[int, int, bool]]:
        """The likeliest kind and tag for each word, and whether it opens a stretch."""
        stay_scores, open_scores = links[:, INSIDE], links[:, 1:].max(axis=1)
        best = self._allowed + kinds[:, :, None] + tags[:, None, :]
        best[0, :, 2::2] = -np.inf
        for index in range(1, len(best)):
            previous = best[index - 1]
            by_kind = previous.max(axis=1, keepdims=True)
            arriving = np.maximum(by_kind + stay_scores[index], by_kind.max() + open_scores[index])
            best[index, :, :1] += arriving
            best[index, :, 1::2] += arriving
            best[index, :, 2::2] += np.maximum(previous[:, 1::2], previous[:, 2::2]) + stay_scores[index]
        path = []
        kind, tag = divmod(int(best[-1].argmax()), best.shape[2])
        for index in range(len(best) - 1, 0, -1):
            previous, continues = best[index - 1], tag != OUTSIDE and tag % 2 == 0
            is_new = not continues and bool(
                previous.max() + open_scores[index] > previous[kind].max() + stay_scores[index]
            )
            path.append((kind, tag, is_new))
            if continues:
                tag -= int(previous[kind, tag - 1] > previous[kind, tag])
            elif is_new:
                kind, tag = divmod(int(previous.argmax()), best.shape[2])
            else:
                tag = int(previous[kind].argmax())
        return [(kind, tag, True), *reversed(path)]

    def _spans(self, tags: list[int], offset: int) -> tuple[Span, ...]:
        """The spans that `tags` mark. The first tag is that of word `offset`."""
        spans: list[Span] = []
        for index, tag in enumerate(tags, offset):
            if tag % 2:
                spans.append(Span(self._labels.slots[tag // 2], index, index + 1))
            elif tag != OUTSIDE:
                spans[-1] = Span(spans[-1].slot, spans[-1].start, index + 1)
        return tuple(spans)


def _log_softmax(scores: Scores) -> Scores:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    normalized: Scores = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return normalized
