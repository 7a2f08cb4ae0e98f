"""Finds Whisper's best readings, by a beam search in which those that follow the domain compete with open ones.

The guide only ever lowers a score. Were it to reward its words, a reading could earn without end by repeating them.
It has a say in which words were spoken, but none in whether they were.
"""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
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

LAGS = sorted(range(-tuning.max_rejoin_lag, tuning.max_rejoin_lag + 1), key=abs)  # smallest first


class Hypothesis(NamedTuple):
    """One reading of the utterance, finished or not."""

    score: float  # `acoustic`, less what it paid for leaving the templates
    acoustic: float  # Whisper's log probability, less any doubt that the reading is whole
    tokens: Tokens
    path: Tokens  # what Whisper is shown of it: the same, or a better reading that it has rejoined
    earlier_words: Words  # before the one that the cursor is in
    cursor: Cursor

    @property
    def words(self) -> Words:
        """The plain words so far."""
        return self.earlier_words + self.cursor.words

    @property
    def strayed(self) -> bool:
        """Whether the reading has left the templates anywhere."""
        return self.score < self.acoustic


class _Beam(NamedTuple):
    """The state of the search: the hypotheses that go on, and those that have ended."""

    live: list[Hypothesis]
    finished: dict[Words, Hypothesis]
    best_scores: dict[tuple[Words, Words], float]

    def advanced(self, candidates: Iterable[Hypothesis]) -> "_Beam":
        """The beam one token later, made of the best of `candidates`."""
        live, finished, best_scores = [], dict(self.finished), dict(self.best_scores)
        for hypothesis in sorted(candidates, key=lambda candidate: -candidate.score):
            key = hypothesis.earlier_words, hypothesis.cursor.words
            if hypothesis.tokens[-1] == END:
                if hypothesis.words not in finished or finished[hypothesis.words].score < hypothesis.score:
                    finished[hypothesis.words] = hypothesis
            # Spellings of the same words would otherwise fill the beam.
            elif hypothesis.score > best_scores.get(key, -np.inf):
                best_scores[key] = hypothesis.score
                live.append(hypothesis)
        kept: list[Hypothesis] = []
        for hypothesis in _pruned(live, list(finished.values())):
            kept.append(_rejoined(hypothesis, kept))
        return _Beam(kept, finished, best_scores)


def search(tree: TokenTree, drafter: Drafter, start: Cursor, seconds: float) -> list[Hypothesis]:
    """Return the finished readings with distinct words, best first. One with no words stands for noise.

    Drafts change no result, only the number of decoder runs.
    """
    extended = cache(lambda hypothesis: list(_extended(hypothesis, tree[hypothesis.path], drafter.speller, seconds)))

    def advanced(beam: _Beam) -> _Beam:
        return beam.advanced(
            longer for hypothesis in beam.live if hypothesis.path in tree for longer in extended(hypothesis)
        )

    def wanted(beam: _Beam) -> Iterator[Tokens]:
        """The sequences to score in the next decoder run.

        Where the leader is scored far ahead, all the rivals along its way can share one run.
        """
        while beam.live:
            leader, *rivals = beam.live
            yield from (rival.path for rival in rivals)
            if leader.path not in tree:
                yield drafter.drafted(leader.path, leader.cursor)
                return
            beam = advanced(beam)

    tree.score([drafter.opening])
    beam = _Beam([Hypothesis(0, 0, (), (), (), start)], {}, {})
    for _ in range(tuning.min_tokens + int(tuning.tokens_per_second * seconds)):
        if not all(hypothesis.path in tree for hypothesis in beam.live):
            tree.score(list(wanted(beam)))
        if not (beam := advanced(beam)).live:
            break
        tree.release(shorter_than=len(beam.live[0].tokens) - tuning.max_rejoin_lag)
    finished = list(beam.finished.values())
    charged = (_charged_for_omissions(hypothesis, finished, drafter.speller) for hypothesis in finished)
    return sorted(charged, key=lambda hypothesis: -hypothesis.score)


def _charged_for_omissions(hypothesis: Hypothesis, rivals: list[Hypothesis], speller: Speller) -> Hypothesis:
    """Make `hypothesis` pay as much as any rival that fits the sound about as well, and has words that it skips.

    Otherwise "Grab it", which pays no detour, would beat "There's a beer on the shelf. Grab it."
    """

    def has_sentences(rival: Hypothesis) -> bool:
        return any(token in speller.full_stops for token in rival.tokens[:-2])

    scores = [
        hypothesis.acoustic - (rival.acoustic - rival.score)
        for rival in rivals
        if rival.strayed
        and rival.acoustic > hypothesis.acoustic - tuning.witness_margin
        and _skips(hypothesis.words, rival.words, has_sentences(rival))
    ]
    return hypothesis._replace(score=min([hypothesis.score, *scores]))


def _skips(words: Words, fuller: Words, has_sentences: bool) -> bool:
    """Whether `words` leave out a stretch of `fuller`, and don't merely hear it as other words."""
    fewest = tuning.min_sentence_words if has_sentences else tuning.min_skipped_words
    if not words or len(fuller) - len(words) < fewest:
        return False
    return any(
        (end - start) - (own_end - own_start) >= (fewest if kind == "delete" else tuning.min_swallowed_words)
        for kind, start, end, own_start, own_end in SequenceMatcher(None, fuller, words).get_opcodes()
    )


def _extended(
    hypothesis: Hypothesis, scores: NDArray[np.float32], speller: Speller, seconds: float
) -> Iterator[Hypothesis]:
    """Yield `hypothesis` with each next token that is worth trying: Whisper's likeliest, and the guide's."""
    open_tokens = _top_tokens(np.flatnonzero(scores > tuning.min_open_score), scores, tuning.open_choices)
    open_tokens = open_tokens or [int(scores.argmax())]
    # Not even a detour of the likeliest token would bring the others within the margin.
    hopeless_score = scores[open_tokens[-1]] - domain_tuning.detour_cost - tuning.margin
    for token in {*open_tokens, *_top_tokens(hypothesis.cursor.expected, scores, tuning.expected_choices)}:
        if token != END and scores[token] < hopeless_score:
            continue
        acoustic = hypothesis.acoustic + float(scores[token])
        if speller.tokenization.is_annotation(token):
            if hypothesis.words:
                continue
            token = END
        elif token == END and hypothesis.words:
            acoustic += _early_end_penalty(float(scores[token]), len(hypothesis.words), seconds)
        cursor, cost, began_word = speller.move(hypothesis.cursor, token)
        # Free wording pays once, however often it strays.
        paid = min(domain_tuning.detour_cost, hypothesis.acoustic - hypothesis.score + cost)
        earlier = hypothesis.words if began_word else hypothesis.earlier_words
        yield Hypothesis(
            acoustic - paid, acoustic, (*hypothesis.tokens, token), (*hypothesis.path, token), earlier, cursor
        )


def _rejoined(rival: Hypothesis, better: list[Hypothesis]) -> Hypothesis:
    """Let `rival` share the path of a better hypothesis, if the two end in the same tokens.

    Once two readings have agreed for some tokens, Whisper goes on alike in both, and is asked only once.
    """
    for other in better:
        for lag in LAGS:
            own, theirs = rival.path[: len(rival.path) + min(lag, 0)], other.path[: len(other.path) - max(lag, 0)]
            if own[-tuning.rejoin_tokens :] == theirs[-tuning.rejoin_tokens :]:
                path = theirs + rival.path[len(own) :]
                return (
                    rival._replace(path=path) if abs(len(path) - len(rival.tokens)) <= tuning.max_rejoin_lag else rival
                )
    return rival


def _early_end_penalty(ending_score: float, word_count: int, seconds: float) -> float:
    """The penalty, 0 or less, for ending where Whisper wouldn't, or with too few words for the length of the sound.

    Without it, a bare "yes", which pays no detour, could beat "yes, but ..." in full.
    """
    unexplained_seconds = max(0, seconds - tuning.slack_seconds - tuning.slowest_word_seconds * word_count)
    return min(0, ending_score - tuning.usual_ending_score) + tuning.unexplained_second_score * unexplained_seconds


def _top_tokens(tokens: NDArray[np.intp], scores: NDArray[np.float32], count: int) -> list[int]:
    """The `count` best of `tokens`, the best last."""
    best: list[int] = tokens[np.argsort(scores[tokens])[-count:]].tolist()
    return best


def _pruned(live: list[Hypothesis], finished: list[Hypothesis]) -> list[Hypothesis]:
    """The live hypotheses that stay in the beam. `live` is sorted, best first."""
    if not live:
        return []
    best = max(hypothesis.score for hypothesis in [live[0], *finished])
    kept = [hypothesis for hypothesis in live[: tuning.beam] if hypothesis.score > best - tuning.margin]
    # Whisper's own favourite keeps its place: it is the witness against a reading that was merely forced.
    # So does the best free wording that is close to it, which may be the start of another sentence.
    favourite = max(live + finished, key=lambda hypothesis: hypothesis.acoustic)
    close = (rival for rival in live if rival.strayed and rival.acoustic > favourite.acoustic - tuning.witness_margin)
    for witness in favourite, next(close, favourite):
        if witness.tokens[-1] != END and witness not in kept:
            kept.append(witness)
    return kept
