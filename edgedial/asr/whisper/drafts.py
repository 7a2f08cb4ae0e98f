"""Guesses the next tokens of a hypothesis. They are scored along with it, so a right guess saves a decoder run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.model import Tokens
from edgedial.asr.whisper.spelling import Cursor, Speller


def habits_of(sentences: Iterable[Tokens]) -> dict[int, int]:
    """Map each token to the token that usually follows it in `sentences`, where there is one."""
    pairs = [pair for sentence in sentences for pair in pairwise(sentence)]
    totals = Counter(first for first, _ in pairs)
    return {
        first: second
        for (first, second), count in Counter(pairs).items()
        if count > tuning.min_habit_share * totals[first]
    }


class Drafter:
    """Guesses how hypotheses go on, from an earlier reading, the grammar and the usual pairs of tokens.

    `likely` is an earlier reading of the same utterance, or empty.
    """

    def __init__(self, speller: Speller, habits: Mapping[int, int], likely: Tokens) -> None:
        self.speller, self._habits, self._earlier_reading = speller, habits, likely
        self.opening = likely[: tuning.max_quoted_tokens]

    def drafted(self, tokens: Tokens, cursor: Cursor) -> Tokens:
        """Return `tokens`, followed by a guess at what comes next."""
        # What has rejoined the likely reading will go on as that does.
        for position in range(max(2, len(tokens) - 2), min(len(self._earlier_reading), len(tokens) + 3)):
            if self._earlier_reading[position - 2 : position] == tokens[-2:]:
                return tokens + self._earlier_reading[position : position + tuning.max_quoted_tokens]
        for _ in range(tuning.max_draft_tokens):
            usual = self._habits.get(tokens[-1], -1)
            if (token := cursor.forced or (usual if usual in cursor.expected else None)) is None:
                break
            tokens, cursor = (*tokens, token), self.speller.move(cursor, token)[0]
        return tokens
