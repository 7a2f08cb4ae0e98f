"""The `edgedial` command."""

import gc
import os
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    # Both only save time while importing: numpy's idle threads would spin, and the collector would find nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    try:
        from edgedial.cli.dispatch import dispatch

        return dispatch(argv)
    finally:
        gc.enable()
