"""Runs ONNX graphs. This is the one place that imports onnxruntime."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from edgedial.errors import DamagedModelError

# onnxruntime reads this when it is imported, and sends telemetry without it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

DEFAULT_THREADS = min(2, os.cpu_count() or 1)  # the robot needs its other cores


class Network:
    """An ONNX graph on the CPU: call it with named inputs to get its outputs in order."""

    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        # Every utterance has other shapes, so a memory plan would never be used twice.
        options.enable_mem_pattern = False
        # An arena would keep, for ever, twice what the longest utterance needed.
        options.enable_cpu_mem_arena = False
        # Threads that spin on after a run would take the cores from the next graph, and from the robot.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Those of a new graph spin too, for as long as it takes to load, and so halve the speed of all other loading.
        options.add_session_config_entry("session.intra_op.spin_duration_us", "1000")
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise DamagedModelError(path) from error

    def __call__(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, inputs)
        return outputs
