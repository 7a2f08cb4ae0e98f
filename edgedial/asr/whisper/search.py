"""Beam search in which readings that follow the domain compete with open ones.

The guide only ever charges. Were it to reward its words, a reading could earn without end by repeating them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.whisper.model import END, Tokens, TokenTree
from edgedial.asr.whisper.spelling import Cursor, Speller
from edgedial.domain.guide import DETOUR

BEAM = 5
MARGIN = 6.0  # nats behind the best at which a reading is dropped
OPEN_CHOICES = 3
EXPECTED_CHOICES = 6
LIKELY = -5.0  # the log probability from which a token outside the templates is tried
MAX_DRAFT = 4
MIN_TOKENS, TOKENS_PER_SECOND = 6, 7
USUAL_ENDING = -1.5  # Whisper's log probability for ending where the speech does end
SLACK_SECONDS, SLOWEST_WORD, UNEXPLAINED_SECOND = 1.8, 0.7, -2.0


class Hypothesis(NamedTuple):
    score: float
    acoustic: float  # Whisper's log probability, less any doubt that the reading is whole
    tokens: Tokens
    earlier_words: tuple[str, ...]
    cursor: Cursor

    @property
    def words(self) -> tuple[str, ...]:
        return self.earlier_words + self.cursor.words

    @property
    def strayed(self) -> bool:
        return self.score < self.acoustic


def search(
    tree: TokenTree, speller: Speller, start: Cursor, seconds: float, likely: Sequence[Tokens] = ()
) -> list[Hypothesis]:
    """Finished readings with distinct words, best first. One with no words stands for noise.

    The `likely` readings are scored in one run beforehand. That changes no result, and saves a run for each token.
    """
    if likely:
        tree.score(likely)
    beam = [Hypothesis(0, 0, (), (), start)]
    finished: dict[tuple[str, ...], Hypothesis] = {}
    best_scores: dict[tuple[tuple[str, ...], tuple[str, ...]], float] = {}
    for _ in range(MIN_TOKENS + int(TOKENS_PER_SECOND * seconds)):
        if unscored := [each for each in beam if each.tokens not in tree]:
            tree.score(_drafted(each, speller) for each in unscored)
        candidates = [longer for each in beam for longer in _extended(each, tree.pop(each.tokens), speller, seconds)]
        live = []
        for each in sorted(candidates, key=lambda each: -each.score):
            if each.tokens[-1] == END:
                if each.words not in finished or finished[each.words].score < each.score:
                    finished[each.words] = each
            # Spellings of the same words would otherwise fill the beam.
            elif each.score > best_scores.get(key := (each.earlier_words, each.cursor.words), -np.inf):
                best_scores[key] = each.score
                live.append(each)
        if not (beam := _pruned(live, list(finished.values()))):
            break
    return sorted(finished.values(), key=lambda each: -each.score)


def _extended(
    hypothesis: Hypothesis, scores: NDArray[np.float32], speller: Speller, seconds: float
) -> Iterator[Hypothesis]:
    likely = _best(np.flatnonzero(scores > LIKELY), scores, OPEN_CHOICES) or [int(scores.argmax())]
    # Not even a detour of the likeliest token would bring the others within the margin.
    hopeless = scores[likely[-1]] - DETOUR - MARGIN
    for token in {*likely, *_best(hypothesis.cursor.expected, scores, EXPECTED_CHOICES)}:
        if token != END and scores[token] < hopeless:
            continue
        acoustic = hypothesis.acoustic + float(scores[token])
        if speller.tokenization.is_annotation(token):
            if hypothesis.words:
                continue
            token = END
        elif token == END and hypothesis.words:
            acoustic += _cut_short(float(scores[token]), len(hypothesis.words), seconds)
        cursor, cost, began_word = speller.move(hypothesis.cursor, token)
        # Free wording pays once, however often it strays.
        paid = min(DETOUR, hypothesis.acoustic - hypothesis.score + cost)
        earlier = hypothesis.words if began_word else hypothesis.earlier_words
        yield Hypothesis(acoustic - paid, acoustic, (*hypothesis.tokens, token), earlier, cursor)


def _cut_short(ending: float, words: int, seconds: float) -> float:
    """Against leaving speech out. Or else a bare "yes", which pays no detour, could beat "yes, but ..." in full."""
    return min(0, ending - USUAL_ENDING) + UNEXPLAINED_SECOND * max(0, seconds - SLACK_SECONDS - SLOWEST_WORD * words)


def _best(tokens: NDArray[np.intp], scores: NDArray[np.float32], count: int) -> list[int]:
    best: list[int] = tokens[np.argsort(scores[tokens])[-count:]].tolist()
    return best


def _pruned(live: list[Hypothesis], finished: list[Hypothesis]) -> list[Hypothesis]:
    if not live:
        return []
    best = max(each.score for each in [live[0], *finished])
    kept = [each for each in live[:BEAM] if each.score > best - MARGIN]
    # Whisper's own favourite keeps its place: it is the witness against a reading that was merely forced.
    favourite = max(live + finished, key=lambda each: each.acoustic)
    return kept if favourite.tokens[-1] == END or favourite in kept else [*kept, favourite]


def _drafted(hypothesis: Hypothesis, speller: Speller) -> Tokens:
    """The hypothesis and the tokens that the grammar forces next, which then need no decoder run of their own."""
    tokens, cursor = hypothesis.tokens, hypothesis.cursor
    while len(tokens) < len(hypothesis.tokens) + MAX_DRAFT and (token := cursor.forced) is not None:
        tokens, cursor = (*tokens, token), speller.move(cursor, token)[0]
    return tokens
