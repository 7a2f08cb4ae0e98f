"""Rebuilds the synthetic recordings in examples/audio from the list there."""

import json
from pathlib import Path

import soundfile

from edgedial.audio import RATE
from export.voices import spoken

EXAMPLES = Path(__file__).parents[1] / "examples" / "audio"

if __name__ == "__main__":
    for name, clip in json.loads((EXAMPLES / "clips.json").read_text()).items():
        soundfile.write(EXAMPLES / f"{name}.ogg", spoken(clip["text"], clip["voice"]), RATE, compression_level=0.4)
