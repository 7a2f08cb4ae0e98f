"""The `edgedial` command."""

import gc
import os
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # until all is imported, as it would find nothing
    try:
        _import_numpy_on_one_thread()
        from edgedial.cli.dispatch import dispatch

        return dispatch(argv)
    finally:
        gc.enable()


def _import_numpy_on_one_thread() -> None:
    """Its other threads would get no work, and spin on the core that loads the models."""
    if (name := "OPENBLAS_NUM_THREADS") not in os.environ:
        os.environ[name] = "1"
        import numpy  # noqa: F401

        del os.environ[name]  # a voice command must not inherit it
