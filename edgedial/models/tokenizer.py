"""Loads tokenizers. This is the one place that imports the tokenizers library."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from edgedial.errors import DamagedModelError


def load_tokenizer(path: Path) -> Any:
    """Load a tokenizer.json, ready for use.

    From the library's version 1.0, a tokenizer is compiled before use. The `export` and `benchmark` extras hold the
    library below that.
    """
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower
        raise DamagedModelError(path) from error
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
