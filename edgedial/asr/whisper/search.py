"""Beam search in which readings that follow the domain compete with open ones.

The guide only ever charges. Were it to reward its words, a reading could earn without end by repeating them.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.drafts import Drafter
from edgedial.asr.whisper.model import END, Tokens, TokenTree
from edgedial.asr.whisper.spelling import Cursor, Speller
from edgedial.domain.guide import Words
from edgedial.domain.tuning import tuning as domain_tuning

LAGS = sorted(range(-tuning.max_rejoin_lag, tuning.max_rejoin_lag + 1), key=abs)


class Hypothesis(NamedTuple):
    score: float
    acoustic: float  # Whisper's log probability, less any doubt that the reading is whole
    tokens: Tokens
    path: Tokens  # what Whisper is shown of it: the same, or a better reading that it has rejoined
    earlier_words: Words
    cursor: Cursor

    @property
    def words(self) -> Words:
        return self.earlier_words + self.cursor.words

    @property
    def strayed(self) -> bool:
        return self.score < self.acoustic


class _Beam(NamedTuple):
    live: list[Hypothesis]
    finished: dict[Words, Hypothesis]
    best_scores: dict[tuple[Words, Words], float]

    def advanced(self, candidates: Iterable[Hypothesis]) -> "_Beam":
        live, finished, best_scores = [], dict(self.finished), dict(self.best_scores)
        for each in sorted(candidates, key=lambda each: -each.score):
            if each.tokens[-1] == END:
                if each.words not in finished or finished[each.words].score < each.score:
                    finished[each.words] = each
            # Spellings of the same words would otherwise fill the beam.
            elif each.score > best_scores.get(key := (each.earlier_words, each.cursor.words), -np.inf):
                best_scores[key] = each.score
                live.append(each)
        kept: list[Hypothesis] = []
        for each in _pruned(live, list(finished.values())):
            kept.append(_rejoined(each, kept))
        return _Beam(kept, finished, best_scores)


def search(tree: TokenTree, drafter: Drafter, start: Cursor, seconds: float) -> list[Hypothesis]:
    """Finished readings with distinct words, best first. One with no words stands for noise.

    Drafts change no result, only the number of decoder runs.
    """
    extended = cache(lambda each: list(_extended(each, tree[each.path], drafter.speller, seconds)))

    def advanced(beam: _Beam) -> _Beam:
        return beam.advanced(longer for each in beam.live if each.path in tree for longer in extended(each))

    def wanted(beam: _Beam) -> Iterator[Tokens]:
        """Where the leader is scored far ahead, all the rivals along its way can share one run."""
        while beam.live:
            leader, *rivals = beam.live
            yield from (each.path for each in rivals)
            if leader.path not in tree:
                yield drafter.drafted(leader.path, leader.cursor)
                return
            beam = advanced(beam)

    tree.score([drafter.opening])
    beam = _Beam([Hypothesis(0, 0, (), (), (), start)], {}, {})
    for _ in range(tuning.min_tokens + int(tuning.tokens_per_second * seconds)):
        if not all(each.path in tree for each in beam.live):
            tree.score(list(wanted(beam)))
        if not (beam := advanced(beam)).live:
            break
        tree.release(shorter_than=len(beam.live[0].tokens) - tuning.max_rejoin_lag)
    return sorted(beam.finished.values(), key=lambda each: -each.score)


def _extended(
    hypothesis: Hypothesis, scores: NDArray[np.float32], speller: Speller, seconds: float
) -> Iterator[Hypothesis]:
    likely = _best(np.flatnonzero(scores > tuning.min_open_score), scores, tuning.open_choices) or [
        int(scores.argmax())
    ]
    # Not even a detour of the likeliest token would bring the others within the margin.
    hopeless = scores[likely[-1]] - domain_tuning.detour_cost - tuning.margin
    for token in {*likely, *_best(hypothesis.cursor.expected, scores, tuning.expected_choices)}:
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
        paid = min(domain_tuning.detour_cost, hypothesis.acoustic - hypothesis.score + cost)
        earlier = hypothesis.words if began_word else hypothesis.earlier_words
        yield Hypothesis(
            acoustic - paid, acoustic, (*hypothesis.tokens, token), (*hypothesis.path, token), earlier, cursor
        )


def _rejoined(rival: Hypothesis, better: list[Hypothesis]) -> Hypothesis:
    """Once two readings have agreed for some tokens, Whisper goes on alike in both, and is asked only once."""
    for other in better:
        for lag in LAGS:
            own, theirs = rival.path[: len(rival.path) + min(lag, 0)], other.path[: len(other.path) - max(lag, 0)]
            if own[-tuning.rejoin_tokens :] == theirs[-tuning.rejoin_tokens :]:
                path = theirs + rival.path[len(own) :]
                return (
                    rival._replace(path=path) if abs(len(path) - len(rival.tokens)) <= tuning.max_rejoin_lag else rival
                )
    return rival


def _cut_short(ending: float, words: int, seconds: float) -> float:
    """Against leaving speech out. Or else a bare "yes", which pays no detour, could beat "yes, but ..." in full."""
    return min(0, ending - tuning.usual_ending_score) + tuning.unexplained_second_score * max(
        0, seconds - tuning.slack_seconds - tuning.slowest_word_seconds * words
    )


def _best(tokens: NDArray[np.intp], scores: NDArray[np.float32], count: int) -> list[int]:
    best: list[int] = tokens[np.argsort(scores[tokens])[-count:]].tolist()
    return best


def _pruned(live: list[Hypothesis], finished: list[Hypothesis]) -> list[Hypothesis]:
    if not live:
        return []
    best = max(each.score for each in [live[0], *finished])
    kept = [each for each in live[: tuning.beam] if each.score > best - tuning.margin]
    # Whisper's own favourite keeps its place: it is the witness against a reading that was merely forced.
    favourite = max(live + finished, key=lambda each: each.acoustic)
    return kept if favourite.tokens[-1] == END or favourite in kept else [*kept, favourite]
