"""Guesses at the next tokens. Scored along with a hypothesis, a right guess saves a decoder run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.model import Tokens
from edgedial.asr.whisper.spelling import Cursor, Speller


def habits_of(sentences: Iterable[Tokens]) -> dict[int, int]:
    """For each token that has one, the token that usually follows it."""
    pairs = [pair for sentence in sentences for pair in pairwise(sentence)]
    totals = Counter(first for first, _ in pairs)
    return {
        first: second
        for (first, second), count in Counter(pairs).items()
        if count > tuning.min_habit_share * totals[first]
    }


class Drafter:
    """`likely` is an earlier reading of the same utterance, or empty."""

    def __init__(self, speller: Speller, habits: Mapping[int, int], likely: Tokens) -> None:
        self.speller, self._habits, self._likely = speller, habits, likely
        self.opening = likely[: tuning.max_quoted_tokens]

    def drafted(self, tokens: Tokens, cursor: Cursor) -> Tokens:
        # What has rejoined the likely reading will go on as that does.
        for at in range(max(2, len(tokens) - 2), min(len(self._likely), len(tokens) + 3)):
            if self._likely[at - 2 : at] == tokens[-2:]:
                return tokens + self._likely[at : at + tuning.max_quoted_tokens]
        for _ in range(tuning.max_draft_tokens):
            usual = self._habits.get(tokens[-1], -1)
            if (token := cursor.forced or (usual if usual in cursor.expected else None)) is None:
                break
            tokens, cursor = (*tokens, token), self.speller.move(cursor, token)[0]
        return tokens
