"""Sends clips and sentences through the installed `edgedial parse`, as a user would."""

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


def parse_clips(clips: Iterable[Samples], domain: str | Path, *options: str | Path) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for clip in clips:
            paths.append(Path(folder, f"{len(paths)}.wav"))
            soundfile.write(paths[-1], clip, RATE, "PCM_16")
        return _parse(["--domain", domain, *options, *paths], "", len(paths))


def parse_lines(lines: list[str], domain: str | Path, *options: str | Path) -> list[Result]:
    return _parse(["--domain", domain, *options], "".join(f"{line}\n" for line in lines), len(lines))


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name:66} {sum(outcomes):4} of {len(outcomes):4} {100 * sum(outcomes) / len(outcomes):6.1f}%", flush=True)


def _parse(arguments: list[str | Path], typed: str, count: int) -> list[Result]:
    done = subprocess.run(
        [sys.executable, "-m", "edgedial", "parse", *arguments], input=typed.encode(), capture_output=True
    )
    if len(lines := done.stdout.splitlines()) != count:
        sys.exit(f"edgedial parse answered {len(lines)} of {count} inputs.\n{done.stderr.decode()}")
    return [json.loads(line) for line in lines]


def goes_unconfirmed(result: Result) -> bool:
    return bool(result["steps"]) and result["confidence"] > Thresholds().task


def memory_mb(pid: int, field: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024
