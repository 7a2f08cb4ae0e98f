"""Whisper's tokens, against the `tokenizers` library."""

import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgedial.asr.whisper.model import END
from edgedial.asr.whisper.tokenization import Tokenization
from edgedial.domain.bundled import bundled_domains
from edgedial.models.store import speech_models
from edgedial.models.tokenizer import load_tokenizer

WORDS = st.text(string.ascii_letters + string.digits + "'’-.,&éëßø東京", min_size=1, max_size=20)
QUICK = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.fixture(scope="module")
def both():
    path = speech_models().whispers[0] / "tokenizer.json"
    return Tokenization(path), load_tokenizer(path)


def assert_alike(both, text):
    ours, library = both
    assert ours.tokens(text) == tuple(library.encode(text, add_special_tokens=False).ids)


@QUICK
@given(st.lists(WORDS, max_size=6))
def test_any_words_get_the_librarys_tokens(both, words):
    assert_alike(both, " ".join(words))


@pytest.mark.parametrize("path", bundled_domains().values(), ids=bundled_domains())
def test_so_does_a_whole_domain_file(both, path):
    assert_alike(both, " ".join(path.read_text().split()))


@QUICK
@given(st.text())
def test_any_text_comes_back(both, text):
    assert both[0].text((*both[0].tokens(text), END)) == text


def test_text_never_becomes_a_control_token(both):
    assert max(both[0].tokens("<|endoftext|> <|notimestamps|>")) < END
