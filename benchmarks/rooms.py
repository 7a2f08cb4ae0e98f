"""Accuracy on real coffee orders, heard through the impulse responses of real rooms."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from barista import is_right
from command import goes_unconfirmed, parse_clips
from orders import DOMAIN, PARTS, Order, load_orders
from sound import in_room

from edgedial import read_audio
from edgedial.audio import Samples


def in_rooms(orders: list[Order], folder: Path) -> Iterator[tuple[str, list[Samples]]]:
    """Yield the name of each impulse response in `folder`, and the orders through it, at a peak of 0.5."""
    for path in sorted(folder.glob("*.wav")):
        response = read_audio(path)
        clips = (in_room(order.clean, response) for order in orders)
        yield path.stem, [clip * 0.5 / np.abs(clip).max() for clip in clips]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/ and rooms/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--threads", default="2")
    args = parser.parse_args()
    orders = load_orders(args.data / "barista", args.part)
    print(f"{f'{len(orders)} orders':24} right %  wrong and unconfirmed %  asked %")
    for name, clips in in_rooms(orders, args.data / "rooms"):
        results = parse_clips(clips, DOMAIN, "--threads", args.threads)
        right = np.array([is_right(result, order) for result, order in zip(results, orders, strict=True)])
        acted = np.array([goes_unconfirmed(result) for result in results])
        harm, asked = 100 * (acted & ~right).mean(), 100 * (~acted).mean()
        print(f"{name:24} {100 * right.mean():7.1f} {harm:24.1f} {asked:8.1f}", flush=True)


if __name__ == "__main__":
    main()
