"""How the time of a turn grows: with the vocabulary, the turn's length, the dialogue's age, and through the socket."""

import argparse
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from latency import COMMANDS, timed
from make_examples import EXAMPLES

from edgedial import Client, Session, load_domain, load_ears, load_tracker, open_robot, read_audio
from edgedial.adapters.server import Server

SYLLABLES = [onset + rhyme for onset, rhyme in product("bdfgklmnprstvz", ["a", "en", "i", "o", "um"])]
FREE = "I was wondering if you could carry the mug over to Emma"


def with_items(domain, count):
    random = Random(count)
    made_up = {
        " ".join("".join(random.sample(SYLLABLES, 3)) for _ in range(random.randint(1, 2))) for _ in range(count - 2)
    }
    return domain.with_lists({"item": ["coke", "mug", *sorted(made_up)]})


def afresh(session, turn):
    """The milliseconds of one turn, with no dialogue before it."""
    session.end("expired")
    return timed(lambda: session.text(turn) if isinstance(turn, str) else session.recording(turn))[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=2)
    threads = parser.parse_args().threads
    home, ears = load_domain("home"), load_ears(threads)
    tracker, clips = load_tracker(home), [read_audio(EXAMPLES / f"{name}.ogg") for name in COMMANDS]
    print(f"Median ms on {threads} threads\n{'items':>6} {'load':>8} {'first time':>11} {'again':>8} {'typed':>8}")
    for count in 50, 5000:
        began = time.perf_counter()
        session = Session(with_items(home, count), ears, tracker=tracker)
        session.warm_up()
        load = 1000 * (time.perf_counter() - began)
        first, *again = ([afresh(session, clip) for clip in clips] for _ in range(5))
        typed = [afresh(session, f"{FREE} {'please ' * at}") for at in range(9)]
        print(f"{count:6} {load:8.0f} {np.median(first):11.1f} {np.median(again):8.1f} {np.median(typed):8.1f}")

    session = Session(home, ears, "never", tracker=tracker)
    session.warm_up()
    turns = [timed(lambda: session.recording(clips[1]))[0] for _ in range(200)]
    print(
        f"Turns 1 to 10 of one dialogue: {np.median(turns[:10]):.1f}. Turns 191 to 200: {np.median(turns[-10:]):.1f}."
    )
    for name, sound in (
        ("One word", read_audio(EXAMPLES / "yes.ogg")),
        ("Many commands", np.concatenate(clips * 2)[:400_000]),
    ):
        print(f"{name}, {len(sound) / 16000:.1f} s: {np.median([afresh(session, sound) for _ in range(5)]):.1f}")

    with tempfile.TemporaryDirectory() as folder, open_robot(hears=False, overhear=True) as robot:
        server = Server(Path(folder, "socket"), robot)
        with Client(Path(folder, "socket")) as client:
            for name, door in ("Session", session), ("Robot", robot), ("socket", client):
                times = [timed(lambda door=door: door.text("go to the kitchen"))[0] for _ in range(100)]
                print(f"A typed turn through the {name}: {np.median(times):.2f}")
        robot.close()
        server.close()


if __name__ == "__main__":
    main()
