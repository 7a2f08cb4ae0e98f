"""Rebuilds the table of the recognizer's mistakes that training adds to its sentences."""

import json
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import cycle

import numpy as np
from tqdm import tqdm

from edgedial import Session, load_domain, load_ears, load_tracker
from edgedial.language.english import NEGATIONS
from edgedial.language.text import plain_words
from export.examples import MISHEARINGS, Generator
from export.voices import TRAINING_VOICES, spoken

SENTENCES = {"home": 400, "cafe": 100}
NOISE = 0.03  # white, about 8 dB under the speech


def main() -> None:
    ears, random = load_ears(1), np.random.default_rng(0)
    table: dict[str, set[str]] = defaultdict(set)
    for name, count in SENTENCES.items():
        domain = load_domain(name)
        session, generator = (
            Session(domain, ears, tracker=load_tracker(domain, "templates")),
            Generator(name, domain, [], seed=-1, noise=0),
        )
        for _, voice in zip(tqdm(range(count), name), cycle(TRAINING_VOICES), strict=False):
            said = generator.example().words[:14]
            speech = spoken(" ".join(said), voice)
            heard = plain_words(session.parse((speech + random.normal(0, NOISE, len(speech))).astype(np.float32)).text)
            for change, start, end, new_start, new_end in SequenceMatcher(None, said, heard).get_opcodes():
                # A lost or gained "not" changes what was meant, so the label would be wrong.
                is_slip = change == "replace" and end - start == 1 and new_end - new_start <= 2
                if is_slip and NEGATIONS.isdisjoint([said[start], *heard[new_start:new_end]]):
                    table[said[start]].add(" ".join(heard[new_start:new_end]))
    lines = (f"{json.dumps(word)}: {json.dumps(sorted(table[word]))}" for word in sorted(table))
    MISHEARINGS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
