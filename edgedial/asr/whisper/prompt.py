"""Builds Whisper's prompt: sentences of the domain, as the text that it believes came just before the utterance.

Whisper then prefers "roast" to "rose" of its own accord, and so any disagreement that remains between its
open reading and the domain's is a real sign of doubt.
"""

import math
import re
from collections.abc import Sequence
from random import Random

from edgedial.asr.tuning import tuning
from edgedial.asr.whisper.model import Tokens
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.domain.sampling import Sampler
from edgedial.language.text import plain_words


def sample_sentences(sampler: Sampler, tokenization: Tokenization) -> list[Tokens]:
    """The tokens of some random commands, written as Whisper would write them. They are the same on every run."""
    random = Random(0)
    texts = dict.fromkeys(sampler.command(random) for _ in range(tuning.prompt_candidates))
    return [tokenization.tokens(f" {text[:1].upper()}{text[1:]}.") for text in texts]


def prompt_for(samples: list[Tokens], sampler: Sampler, tokenization: Tokenization) -> Tokens:
    """Build a domain's prompt: hard words among its values, then the most telling of the sampled sentences."""
    sentences = _best_sentences(samples)
    shown = set(plain_words(tokenization.text(sentences)))
    unshown = [word for word in sampler.value_words() if not shown.issuperset(plain_words(word))]
    return _hardest_words(unshown, tokenization) + sentences


def hint_tokens(hints: Sequence[str], tokenization: Tokenization) -> Tokens:
    """The hints as a list, to add to the prompt."""
    # Only words, since a hint is a user's text, and Whisper copies the style of its prompt.
    plain = [" ".join(re.findall(r"[\w'-]+", hint)) for hint in hints]
    return tokenization.tokens(f" {', '.join(plain)}.")[: tuning.prompt_hint_tokens] if hints else ()


def _hardest_words(words: list[str], tokenization: Tokenization) -> Tokens:
    """A list of the words that Whisper is least able to spell: those with the most tokens for their length."""
    tokens_of = {word: tokenization.tokens(f" {word},") for word in words if word.isalpha()}
    listed: Tokens = ()
    for word in sorted(tokens_of, key=lambda candidate: (1 - len(tokens_of[candidate])) / (len(candidate) + 2)):
        if len(tokens_of[word]) > 2 and len(listed + tokens_of[word]) <= tuning.prompt_word_tokens:
            listed += tokens_of[word]
    return listed


def _best_sentences(sentences: list[Tokens]) -> Tokens:
    """Join the sentences that show the most rare tokens in the room there is."""
    prompt: Tokens = ()
    while True:
        shown = set(prompt)
        worth = {
            sentence: _rarity(set(sentence) - shown) / (len(sentence) + 2)
            for sentence in sentences
            if len(prompt + sentence) <= tuning.prompt_sentence_tokens
        }
        if not any(worth.values()):
            return prompt
        prompt += max(worth, key=worth.__getitem__)


def _rarity(tokens: set[int]) -> float:
    """How rare `tokens` are, in sum. A token's number is the order in which it was merged, so rarer ones are higher."""
    return math.fsum(math.log1p(token / 1000) for token in tokens)
