"""The one place that imports tokenizers."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer


def load_tokenizer(path: Path) -> Any:
    """From 1.0 a tokenizer is compiled before use. The `export` and `benchmark` extras hold the library below that."""
    tokenizer = Tokenizer.from_file(str(path))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
