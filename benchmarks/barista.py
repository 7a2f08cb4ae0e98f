"""Accuracy on real coffee orders in kitchen noise, beside the curve that Picovoice publishes for Rhino."""

import argparse
from pathlib import Path

import numpy as np
from command import Result, goes_unconfirmed, parse_clips
from orders import DOMAIN, PARTS, Order, in_kitchen, load_orders

RHINO = {6: 96, 9: 97, 12: 98, 15: 99, 18: 99, 21: 99, 24: 99}  # percent, by SNR in dB


def is_right(result: Result, order: Order) -> bool:
    steps = [(step["task"], {slot: each["value"] for slot, each in step["slots"].items()}) for step in result["steps"]]
    return steps == [("orderDrink", order.slots)]


def plot(accuracy: list[float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(RHINO), accuracy, "o-", label="edgedial (measured; an extra slot is an error)")
    axes.plot(list(RHINO), list(RHINO.values()), "s--", color="gray", label="Rhino (published; all 619 recordings)")
    axes.set(xlabel="Speech over kitchen noise (dB)", ylabel="Orders entirely right (%)", xticks=list(RHINO))
    axes.set_ylim(min(94, *accuracy), 100.3)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=120)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with label/, noise/ and speech/clean/")
    parser.add_argument("--part", choices=PARTS, default="held-out")
    parser.add_argument("--mixes", type=int, default=1, help="how many stretches of noise each order is heard in")
    parser.add_argument("--plot", type=Path, metavar="PNG")
    args = parser.parse_args()
    orders = load_orders(args.data, args.part)
    print(f"{len(orders)} orders x {args.mixes}\nSNR dB  right %  Rhino %  wrong and unconfirmed %  asked %")
    accuracy = []
    for snr in RHINO:
        clips = (clip for seed in range(args.mixes) for clip in in_kitchen(orders, args.data, snr, seed))
        results = parse_clips(clips, DOMAIN)
        right = np.array([is_right(*pair) for pair in zip(results, orders * args.mixes, strict=True)])
        acted = np.array([goes_unconfirmed(result) for result in results])
        accuracy.append(100 * right.mean())
        harm, asked = 100 * (acted & ~right).mean(), 100 * (~acted).mean()
        print(f"{snr:6} {accuracy[-1]:8.1f} {RHINO[snr]:8} {harm:24.1f} {asked:8.1f}", flush=True)
    print(f"  mean {np.mean(accuracy):8.1f} {np.mean(list(RHINO.values())):8.1f}")
    if args.plot:
        plot(accuracy, args.plot)


if __name__ == "__main__":
    main()
