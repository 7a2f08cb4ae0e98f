"""One-word answers, and sound that must not become an order: noise, other words, chatter, off-menu drinks."""

import argparse
import json
from itertools import cycle, product
from pathlib import Path

import numpy as np
from command import Result, goes_unconfirmed, parse_clips, report
from orders import DOMAIN
from sound import mixed

from edgedial import read_audio
from edgedial.audio import RATE, Samples
from export.voices import VOICES, spoken

ACTS = {"yes": "affirm", "no": "negate", "stop": "stop"}
OFF_MENU = (
    *("tea", "hot chocolate", "lemonade", "macchiato", "chai latte", "smoothie", "flat white", "apple juice"),
    *("coke", "ginger ale", "herbal tea", "ristretto", "frappe", "cider", "iced americano", "affogato"),
    *("hot water", "bubble tea", "martini", "kombucha"),
)
WORDINGS = (
    "A large {}.",
    "Can I get a small {} with milk?",
    "I'd like a twelve ounce {}.",
    "Make me a medium {} with sugar.",
)


def recordings(folder: Path) -> list[Samples]:
    return [read_audio(path) for path in sorted(folder.iterdir())]


def short_words(data: Path, domain: str | Path) -> None:
    acts = {
        word: [each["act"] for each in parse_clips(recordings(data / "short-words" / word), domain)] for word in ACTS
    }
    name = Path(domain).stem
    report(f"{name}: yes, no, stop get the right act", [act == ACTS[word] for word in ACTS for act in acts[word]])
    swaps = [act == ACTS[other] for word, other in (("yes", "no"), ("no", "yes")) for act in acts[word]]
    report(f"{name}: yes and no are swapped", swaps)


def gives_steps(name: str, clips: list[Samples]) -> None:
    report(f"barista: a step from {name}", [bool(each["steps"]) for each in parse_clips(clips, DOMAIN)])


def is_on_menu(result: Result) -> bool:
    drinks = [step["slots"].get("coffeeDrink", {"listed": False}) for step in result["steps"]]
    return any(drink.get("listed", True) for drink in drinks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/, clinc/, noise/ and short-words/")
    data = parser.parse_args().data
    for domain in "home", "cafe", DOMAIN:
        short_words(data, domain)

    kitchen = read_audio(data / "barista" / "noise" / "kitchen.wav")
    noises = [kitchen, *map(read_audio, sorted((data / "noise").iterdir()))]
    gives_steps("whole noise files", noises)
    gives_steps(
        "5 s pieces of them", [each[at : at + 5 * RATE] for each in noises for at in range(0, len(each), 5 * RATE)]
    )
    gives_steps("other single words", recordings(data / "short-words" / "_unknown_"))
    chatter = [text for text, _ in json.loads((data / "clinc" / "data_full.json").read_text())["oos_test"][::5]]
    gives_steps("out-of-scope sentences (synthetic)", list(map(spoken, chatter, cycle(VOICES))))

    random = np.random.default_rng(0)
    texts = [wording.format(drink) for drink, wording in product(OFF_MENU, WORDINGS)]
    speech = list(map(spoken, texts, cycle(VOICES)))
    for snr in 24, 6:
        results = parse_clips([mixed(each, kitchen, snr, random) for each in speech], DOMAIN)
        name = f"barista: off-menu drinks at {snr} dB (synthetic)"
        report(f"{name} taken for menu ones", [is_on_menu(each) for each in results])
        report("  and not asked about", [is_on_menu(each) and goes_unconfirmed(each) for each in results])


if __name__ == "__main__":
    main()
