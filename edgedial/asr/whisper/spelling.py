"""Follows the guide's plain words through Whisper's tokens, in whichever way Whisper spells them."""

from collections import defaultdict
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from edgedial.asr.whisper.model import END, Tokens
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.domain.guide import Guide, GuideState
from edgedial.language.text import number_words, plain_words

CACHED = 4096
_DIGITS = {number_words(number): str(number) for number in (*range(20), *range(20, 100, 10))}
_NO_TOKENS = np.empty(0, np.intp)


class Speller:
    """Translates the words that one guide expects into tokens.

    All is worked out on first use and kept, so a warm search mostly looks up.
    """

    def __init__(self, tokenization: Tokenization, guide: Guide) -> None:
        self.tokenization, self._guide = tokenization, guide
        self.cursor = lru_cache(CACHED)(lambda state, word: Cursor(self, state, word))
        self.move = lru_cache(2 * CACHED)(Cursor.move)
        self.continuations = lru_cache(CACHED // 8)(self._continuations)
        self.after_word = lru_cache(CACHED // 8)(self._after_word)
        self.spellings = lru_cache(None)(self._spellings)
        self.comma, *self.full_stops = (tokenization.tokens(mark)[0] for mark in ",.?!")
        for words in guide.long_lists.values():
            self.continuations(words)

    def following(self, state: GuideState, start: Tokens) -> NDArray[np.intp]:
        """The tokens that can follow `start` in a word that `state` expects."""
        found = [tokens for group in state.expected if (tokens := self.continuations(group).get(start)) is not None]
        return found[0] if len(found) == 1 else np.unique(np.concatenate([_NO_TOKENS, *found]))

    def _after_word(self, state: GuideState, may_punctuate: bool) -> NDArray[np.intp]:
        """The tokens that can follow a whole word: the start of an expected one, and perhaps punctuation or the end."""
        marks = [self.comma, *([*self.full_stops, END] if state.complete else [])] * may_punctuate
        return np.union1d(self.following(state, ()), np.array(marks, np.intp))

    def _continuations(self, words: tuple[str, ...]) -> dict[Tokens, NDArray[np.intp]]:
        """The tokens that can follow each start of any of `words`."""
        following: dict[Tokens, set[int]] = defaultdict(set)
        for word in words:
            for tokens in self.spellings(word):
                for length, token in enumerate(tokens):
                    following[tokens[:length]].add(token)
        return {start: np.array(sorted(tokens)) for start, tokens in following.items()}

    def _spellings(self, word: str) -> list[Tokens]:
        """The ways to write `word` in tokens, the likeliest first."""
        written = sorted(self._guide.spellings[word])
        forms = [*written, *(form[0].upper() + form[1:] for form in written), *filter(None, [_DIGITS.get(word)])]
        texts = [*(f" {form}" for form in forms), f"-{written[0]}"]
        return [self.tokenization.tokens(text) for text in dict.fromkeys(texts)]


class Cursor:
    """A place in the guide: the state before the current word, and that word's tokens so far."""

    def __init__(self, speller: Speller, state: GuideState, word: Tokens) -> None:
        self._speller, self._state, self._word = speller, state, word
        self.words = plain_words(speller.tokenization.text(word))
        self._state_after_word, self._word_cost = state, 0.0  # if the word ends here
        for plain_word in self.words:
            self._state_after_word, cost = self._state_after_word.after(plain_word)
            self._word_cost += cost
        # Half of an expected word has cost nothing yet.
        self._is_mid_word = bool(self._word_cost) and len(self.words) == 1 and state.expects(self.words[0])
        self._paid = 0 if self._is_mid_word else self._word_cost

    def move(self, token: int) -> tuple["Cursor", float, bool]:
        """The cursor after `token`, the guide's cost for it, and whether a new word began."""
        owed = self._word_cost - self._paid
        if token == END:
            return self, owed + self._state_after_word.ending, False
        first_letter = self._speller.tokenization.text((token,))[:1]
        if first_letter.isalnum() or first_letter in "'’\N{REPLACEMENT CHARACTER}":
            longer = self._speller.cursor(self._state, (*self._word, token))
            return longer, longer._paid - self._paid, False
        following = self._speller.cursor(self._state_after_word, (token,))
        return following, owed + following._paid, True

    @cached_property
    def expected(self) -> NDArray[np.intp]:
        """The tokens that would follow a template, sorted."""
        if self._is_mid_word:
            return self._word_continuations
        if not self._state_after_word.expected:
            return _NO_TOKENS
        onward = self._speller.after_word(self._state_after_word, bool(self._word))
        return np.union1d(self._word_continuations, onward) if self._word_continuations.size else onward

    @cached_property
    def forced(self) -> int | None:
        """The next token if the grammar all but dictates it, or else None."""
        if self._is_mid_word:
            return int(self._word_continuations[0]) if len(self._word_continuations) == 1 else None
        match self._state_after_word.expected:
            case [[word]]:
                return self._speller.spellings(word)[0][0]
        return None

    @cached_property
    def _word_continuations(self) -> NDArray[np.intp]:
        """The tokens that would go on with the current word, towards an expected one."""
        return self._speller.following(self._state, self._word)
