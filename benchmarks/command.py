"""Sends clips through the installed `edgedial parse`, as a user would."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import soundfile

from edgedial.audio import RATE, Samples
from edgedial.domain.schema import Thresholds

Result = dict[str, Any]


def parse_clips(clips: Iterable[Samples], domain: str | Path) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for clip in clips:
            paths.append(Path(folder, f"{len(paths)}.wav"))
            soundfile.write(paths[-1], clip, RATE, "PCM_16")
        command = [sys.executable, "-m", "edgedial", "parse", "--domain", domain, *paths]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
    if len(lines) != len(paths):
        sys.exit(f"edgedial parse answered {len(lines)} of {len(paths)} clips.")
    return [json.loads(line) for line in lines]


def goes_unconfirmed(result: Result) -> bool:
    return bool(result["steps"]) and result["confidence"] > Thresholds().task
