"""Real speech on an open microphone while other people go on talking.

| Scene  | Sound                                                          | Counts                                |
| ------ | -------------------------------------------------------------- | ------------------------------------- |
| orders | 8 s of talk, an order over it, and 1.5 s more                  | Orders that are read back or sent     |
| stops  | Unbroken talk, with a "stop" over it every few seconds         | Stops, plans, and the processor's time |
"""

import argparse
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from orders import DOMAIN, PARTS, load_orders

from edgedial import Heard, Plan, Say, Session, Stop, load_domain, load_ears, load_tracker, read_audio
from edgedial.audio import RATE, Samples
from edgedial.audio.noise import frame_energies

CROWDS = [(0, 60), (8, 15), (8, 10), (3, 15), (1, 20), (1, 15)]  # talkers, and the dB by which the user is louder
LEAD, TAIL = 8, 1.5  # seconds
STOP_INTERVAL = (4, 8)
CHUNK = RATE // 10


def levelled(samples: Samples) -> Samples:
    """The sound without the silence around it, at an RMS of 1."""
    energies = frame_energies(samples, 320)
    loud = np.flatnonzero(energies > energies.max() / 300)
    speech = samples[320 * max(0, loud[0] - 2) : 320 * (loud[-1] + 3)]
    return speech / np.sqrt(np.mean(speech**2))


def crowd(clips: list[Path], talkers: int, seconds: float, random: np.random.Generator) -> Samples:
    """People who each read one sentence after another, over a faint hiss, at an RMS of 1."""
    length = int(seconds * RATE)
    sound = random.normal(0, 0.03, length)
    for _ in range(talkers):
        at = -random.integers(2 * RATE)
        while at < length:
            said = levelled(read_audio(clips[random.integers(len(clips))]))
            part = said[max(0, -at) : length - at]
            sound[max(0, at) :][: len(part)] += part
            at += len(said) + int(RATE * random.uniform(0.05, 0.3))
    return (sound / np.sqrt(np.mean(sound**2))).astype(np.float32)


def streamed(session: Session, sound: Samples) -> Iterator[tuple[float, object]]:
    for at in range(0, len(sound), CHUNK):
        yield from (((at + CHUNK) / RATE, event) for event in session.stream(sound[at : at + CHUNK]))


def orders_scene(args: argparse.Namespace, clips: list[Path]) -> None:
    domain, ears = load_domain(DOMAIN), load_ears(args.threads)
    orders = load_orders(args.data / "barista", args.part)[: args.orders]
    print(f"{len(orders)} orders\ntalkers  dB  caught %  wrong plans  median wait ms")
    for talkers, decibels in CROWDS:
        caught, wrong, waits = 0, 0, []
        for number, order in enumerate(orders):
            random, speech = np.random.default_rng([talkers, decibels, number]), levelled(order.clean)
            sound = crowd(clips, talkers, LEAD + TAIL + len(speech) / RATE, random) / 10 ** (decibels / 20)
            sound[LEAD * RATE :][: len(speech)] += speech
            events = list(
                streamed(Session(domain, ears), np.clip(sound * 10 ** (random.uniform(-36, -22) / 20), -1, 1))
            )
            offers = [(now, event) for now, event in events if isinstance(event, Say | Plan) and event.steps]
            right = [now for now, event in offers if [slots_of(step) for step in event.steps] == [order.slots]]
            caught += bool(right)
            wrong += any(isinstance(event, Plan) and now not in right for now, event in offers)
            waits += [now - LEAD - len(speech) / RATE for now in right[:1]]
            if args.errors and not right:
                turns = [event for _, event in events if isinstance(event, Heard)][-3:]
                print(f"  {LEAD + len(speech) / RATE:.1f}", order.slots, *map(shown, turns), sep="\n    ")
        print(
            f"{talkers:7}{decibels:4}{100 * caught / len(orders):10.1f}{wrong:13}{1000 * np.median(waits):16.0f}",
            flush=True,
        )


def slots_of(step) -> dict:
    return {slot: value.value for slot, value in step.slots.items()}


def shown(heard: Heard) -> str:
    return f"{heard.timings.speech_start:.1f} to {heard.timings.speech_end:.1f}, {heard.ended}: {heard.text}"


def stops_scene(args: argparse.Namespace, clips: list[Path]) -> None:
    domain, ears = load_domain("home"), load_ears(args.threads)
    words, tracker = sorted((args.data / "short-words" / "stop").iterdir()), load_tracker(domain)
    print(f"{args.minutes:g} minutes\ntalkers  stops  heard %  other stops  plans  lines  % of a core")
    for talkers in 1, 3:
        random, seconds = np.random.default_rng(talkers), 60 * args.minutes
        sound, starts = crowd(clips, talkers, seconds, random) / 10 ** (15 / 20), [random.uniform(*STOP_INTERVAL)]
        for path in cycle(random.permutation(words)):
            word = levelled(read_audio(path))
            sound[int(starts[-1] * RATE) :][: len(word)] += word
            if (start := starts[-1] + random.uniform(*STOP_INTERVAL)) > seconds - 4:
                break
            starts.append(start)
        began = time.process_time()
        events = list(streamed(Session(domain, ears, tracker=tracker), np.clip(sound / 30, -1, 1)))
        load = (time.process_time() - began) / seconds
        stops = [now for now, event in events if isinstance(event, Stop)]
        heard = [any(start < now < start + 3 for now in stops) for start in starts]
        others = sum(not any(start < now < start + 3 for start in starts) for now in stops)
        plans = sum(isinstance(event, Plan) for _, event in events)
        lines = sum(isinstance(event, Say) and now not in stops for now, event in events)
        print(f"{talkers:7}{len(starts):7}{100 * np.mean(heard):9.1f}{others:13}{plans:7}{lines:7}{100 * load:13.1f}")
        for start in (start for start, is_heard in zip(starts, heard, strict=True) if args.errors and not is_heard):
            near = (event for now, event in events if isinstance(event, Heard) and start < now < start + 5)
            print(f"  {start:.1f}", *map(shown, near), sep="\n    ")


def main() -> None:
    scenes = {"orders": orders_scene, "stops": stops_scene}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a folder with barista/, short-words/ and talk/")
    parser.add_argument("--scenes", nargs="+", choices=scenes, default=list(scenes))
    parser.add_argument("--part", choices=PARTS, default="held-out", help="the tuning part goes with talk/train")
    parser.add_argument("--orders", type=int, help="the first so many")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--errors", action="store_true", help="show what was heard in place of each miss")
    args = parser.parse_args()
    clips = sorted((args.data / "talk" / ("train" if args.part == "tuning" else "measure")).glob("*.ogg"))
    for name in args.scenes:
        scenes[name](args, clips)


if __name__ == "__main__":
    main()
