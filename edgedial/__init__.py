"""Offline spoken dialogue for service robots: microphone in, confirmed plans out."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# onnxruntime reads this when it is imported, and sends telemetry without it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from edgedial.public import *  # noqa: F403
else:  # On first use, so that the command can start to load its models before it imports the rest.

    def __getattr__(name: str) -> object:
        return getattr(import_module("edgedial.public"), name)

    def __dir__() -> list[str]:
        return [*import_module("edgedial.public").__all__]
