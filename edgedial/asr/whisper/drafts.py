"""Guesses at the next tokens. Scored along with a hypothesis, a right guess saves a decoder run."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from edgedial.asr.whisper.model import Tokens
from edgedial.asr.whisper.spelling import Cursor, Speller

MAX_DRAFT = 4
MAX_QUOTE = 16  # tokens of an earlier reading
USUAL = 0.5  # a wrong guess costs about a third of what a right one saves


def habits_of(sentences: Iterable[Tokens]) -> dict[int, int]:
    """For each token that has one, the token that usually follows it."""
    pairs = [pair for sentence in sentences for pair in pairwise(sentence)]
    totals = Counter(first for first, _ in pairs)
    return {first: second for (first, second), count in Counter(pairs).items() if count > USUAL * totals[first]}


class Drafter:
    """`likely` is an earlier reading of the same utterance, or empty."""

    def __init__(self, speller: Speller, habits: Mapping[int, int], likely: Tokens) -> None:
        self.speller, self._habits, self._likely = speller, habits, likely
        self.opening = likely[:MAX_QUOTE]

    def drafted(self, tokens: Tokens, cursor: Cursor) -> Tokens:
        # What has rejoined the likely reading will go on as that does.
        for at in range(max(2, len(tokens) - 2), min(len(self._likely), len(tokens) + 3)):
            if self._likely[at - 2 : at] == tokens[-2:]:
                return tokens + self._likely[at : at + MAX_QUOTE]
        for _ in range(MAX_DRAFT):
            usual = self._habits.get(tokens[-1], -1)
            if (token := cursor.forced or (usual if usual in cursor.expected else None)) is None:
                break
            tokens, cursor = (*tokens, token), self.speller.move(cursor, token)[0]
        return tokens
