"""Turns text into sound with espeak-ng or Piper.

Both are GPL, so each runs as a separate program that gets the text on its standard input.
"""

import io
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Timer
from typing import Protocol

import soundfile

from edgedial.audio import Samples
from edgedial.errors import DeviceError, InputError

TIMEOUT = 15  # seconds
Sound = tuple[Samples, int]  # and its rate


class Synthesizer(Protocol):
    """A text-to-speech engine: call it with a text to get the sound."""

    def __call__(self, text: str) -> Sound: ...

    def close(self) -> None: ...


class Espeak:
    """Synthesizes speech by running espeak-ng once for each text."""

    def __call__(self, text: str) -> Sound:
        command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", "en-us"]
        try:
            result = subprocess.run(command, input=_safe_line(text), capture_output=True, timeout=TIMEOUT, check=True)
            sound: Sound = soundfile.read(io.BytesIO(result.stdout), dtype="float32")
        except (OSError, subprocess.SubprocessError, soundfile.LibsndfileError) as error:
            raise DeviceError(f"espeak-ng can't speak ({type(error).__name__}). Is it installed?") from error
        return sound

    def close(self) -> None:
        """Nothing stays running."""


class Piper:
    """Synthesizes speech with a Piper voice. One process serves all texts, since a voice takes a second to load."""

    def __init__(self, model: Path) -> None:
        if not find_spec("piper"):
            raise InputError(f"{model}: a Piper voice needs edgedial's `piper` extra. Install it.")
        if not (model.is_file() and Path(f"{model}.json").is_file()):
            raise InputError(f"{model}: expected a Piper voice here, with its .onnx.json beside it.")
        self._model, self._folder = model.absolute(), tempfile.TemporaryDirectory()
        self._process = self._start_process()

    def __call__(self, text: str) -> Sound:
        if self._process.poll() is not None:
            self._process = self._start_process()
        assert self._process.stdin and self._process.stderr
        deadline = Timer(TIMEOUT, self._process.kill)
        deadline.start()
        with suppress(BrokenPipeError):
            self._process.stdin.write(_safe_line(text))
        is_written = any(b"Wrote " in line for line in iter(self._process.stderr.readline, b""))
        deadline.cancel()
        files = sorted(Path(self._folder.name).iterdir())
        sound: Sound | None = soundfile.read(files[-1], dtype="float32") if is_written and files else None
        for path in files:
            path.unlink()
        if sound is None:
            raise DeviceError(f"{self._model}: Piper failed to speak with this voice.")
        return sound

    def close(self) -> None:
        """End the process, and delete its temporary folder."""
        self._process.kill()
        self._process.communicate()
        self._folder.cleanup()

    def _start_process(self) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "piper", "--model", str(self._model), "--output-dir", self._folder.name]
        return subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def _safe_line(text: str) -> bytes:
    """Encode `text` as one line, without square brackets or control characters.

    Both programs take [[...]] for phonemes, and espeak-ng obeys control characters.
    """
    return " ".join(re.sub(r"[][\x00-\x1f]", " ", text).split()).encode(errors="replace") + b"\n"
