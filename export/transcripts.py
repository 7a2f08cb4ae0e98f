"""Speaks MultiWOZ's training turns with synthetic voices, and writes what is heard. Run it again to go on."""

import argparse
import json
import re
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from edgedial import Session, load_ears, load_tracker
from edgedial.language.text import number_words
from export.command import run
from export.multiwoz import concierge_with_venues, load_dialogues
from export.voices import TRAINING_VOICES, spoken

MAX_WORDS = 22
MAX_NOISE = 0.015  # white, about 14 dB under the speech


def load_transcripts(path: Path) -> dict[str, str]:
    return dict(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def with_spoken_times(text: str, random: Random) -> str:
    """Each HH:MM in one of the ways that people say it."""

    def said(found: re.Match[str]) -> str:
        hour, minutes = int(found[1]) % 24, int(found[2])
        part = "in the morning" if hour < 12 else "in the afternoon" if hour < 18 else "in the evening"
        after = f" {'oh ' * (minutes < 10)}{number_words(minutes)}" if minutes else ""
        dial = number_words(hour % 12 or 12)
        ways = [
            f"{'oh ' * (0 < hour < 10)}{number_words(hour)}{after or ' hundred'}",
            f"{dial}{after} {'A.M.' if hour < 12 else 'P.M.'}",
        ]
        if minutes in (0, 15, 30) and hour:
            ways.append(
                {0: f"{dial} o'clock", 15: f"quarter past {dial}", 30: f"half past {dial}"}[minutes] + f" {part}"
            )
        if minutes == 45 and hour % 12 != 11:
            ways.append(f"quarter to {number_words(hour % 12 + 1)} {part}")
        return random.choice(ways)

    return re.sub(r"\b(\d\d):([0-5]\d)\b(?! ?[ap]\.? ?m\b)", said, text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m export.transcripts", description=__doc__)
    parser.add_argument("--multiwoz", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument("--turns", type=int, default=3000, metavar="N")
    parser.add_argument("--threads", type=int, metavar="N")
    args = parser.parse_args()

    domain, random = concierge_with_venues(args.multiwoz), Random(0)
    session = Session(domain, load_ears(args.threads), tracker=load_tracker(domain, "templates"))
    telling = {
        turn.user: None
        for turns in load_dialogues(args.multiwoz, "train")
        for before, turn in zip([{}, *(each.state for each in turns)], turns, strict=False)
        if turn.state != before and len(turn.user.split()) <= MAX_WORDS
    }
    done = load_transcripts(args.out) if args.out.exists() else {}
    chosen = [text for text in random.sample(list(telling), len(telling))[: args.turns] if text not in done]
    with args.out.open("a", encoding="utf-8") as file:
        for text in tqdm(chosen, "Transcribing", mininterval=10):
            speech = spoken(with_spoken_times(text, random), random.choice(TRAINING_VOICES))
            noise = np.random.default_rng(len(speech)).normal(0, random.uniform(0, MAX_NOISE), len(speech))
            heard = session.parse((speech + noise).astype(np.float32)).text
            print(json.dumps([text, heard]), file=file, flush=True)


if __name__ == "__main__":
    run(main)
