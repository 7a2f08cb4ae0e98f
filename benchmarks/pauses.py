"""Whether a pause splits an unfinished command. The speech is synthetic."""

import argparse
from itertools import product

import numpy as np
from command import report

from edgedial import Heard, Session, load_domain, load_ears
from edgedial.audio import RATE
from export.voices import TEST_VOICES, spoken

COMMANDS = {
    "home": [
        *("Go to the / bedroom", "Bring me / an apple", "Please follow / Emma", "Find the coke and / bring it to me"),
        *("Take the cup to / the kitchen", "Could you / go to the office", "Put the sponge on the / desk"),
        *("Tell me how many / drinks there are on the shelf", "Guide Sarah from the / kitchen to the bedroom"),
    ],
    "cafe": ["I would like / two coffees", "Can I have a / latte", "A tea and / a muffin", "Three / cookies please"],
    "concierge": ["I need a taxi to / the airport", "Book a table for / four people", "A train from / Ely on Monday"],
}


def trimmed(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    return samples[loud[0] : loud[-1]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.7)
    pause, ears, split = np.zeros(int(parser.parse_args().seconds * RATE), np.float32), load_ears(), []
    for name, commands in COMMANDS.items():
        session = Session(load_domain(name), ears)
        for command, voice in product(commands, TEST_VOICES):
            start, rest = (trimmed(spoken(each.strip(), voice)) for each in command.split("/"))
            session.end("expired")
            events = [*session.stream(np.r_[pause, start, pause, rest, pause, pause]), *session.end_stream()]
            heard = [each.text for each in events if isinstance(each, Heard)]
            split.append(len(heard) > 1)
            if split[-1]:
                print(f"{command}: {heard}")
    report("Split in two", split)


if __name__ == "__main__":
    main()
