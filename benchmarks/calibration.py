"""Does a confidence of 90% mean right nine times in ten? On real orders, and on synthetic GPSR commands."""

import argparse
from pathlib import Path

import numpy as np
from barista import RHINO, is_right
from command import parse_clips
from gpsr import arenas, meaning, spoken_clips
from orders import DOMAIN, in_kitchen, load_orders
from rooms import in_rooms

BINS = 10


def binned(pairs):
    """Each bin's share of the results, mean confidence and accuracy."""
    confidence, right = np.array(pairs, float).T
    places = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return np.array(
        [(np.mean(places == at), confidence[places == at].mean(), right[places == at].mean()) for at in set(places)]
    )


def plot(sets, path):
    from matplotlib.figure import Figure

    figure = Figure((5, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="gray", linewidth=1)
    for name, pairs in sets.items():
        shares, confidence, accuracy = binned(pairs).T
        axes.scatter(confidence, accuracy, 8 + 500 * shares, alpha=0.6, label=f"{name} ({len(pairs)})")
    axes.set(xlabel="Confidence (a dot's area grows with its count)", ylabel="Share of plans that are right")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", markerscale=0.5)
    figure.savefig(path, dpi=120)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/, gpsr/, noise/ and rooms/")
    parser.add_argument("--plot", type=Path, metavar="PNG")
    parser.add_argument("--threads", default="2")
    args = parser.parse_args()
    sets = {"barista": [], "barista in rooms": [], "spoken GPSR": []}
    orders = load_orders(args.data / "barista", "held-out")
    for snr in RHINO:
        results = parse_clips(in_kitchen(orders, args.data / "barista", snr), DOMAIN, "--threads", args.threads)
        sets["barista"] += (
            judged(result, is_right(result, order)) for result, order in zip(results, orders, strict=True)
        )
    for _, clips in in_rooms(orders, args.data / "rooms"):
        results = parse_clips(clips, DOMAIN, "--threads", args.threads)
        pairs = zip(results, orders, strict=True)
        sets["barista in rooms"] += (judged(result, is_right(result, order)) for result, order in pairs)
    for arena, commands in arenas(args.data):
        clips = spoken_clips(commands[-200:], args.data)
        results = parse_clips(clips, "home", "--arena", arena, "--threads", args.threads)
        pairs = zip(results, commands[-200:], strict=True)
        sets["spoken GPSR"] += (
            judged(result, meaning(result["steps"]) == meaning(gold["steps"])) for result, gold in pairs
        )
    for name, pairs in sets.items():
        shares, confidence, accuracy = binned(pairs).T
        print(
            f"{name}: {len(pairs)} results, {shares @ accuracy:.1%} right, mean confidence {shares @ confidence:.1%}."
        )
        print(f"  Expected calibration error: {shares @ np.abs(confidence - accuracy):.3f}")
    if args.plot:
        plot(sets, args.plot)


def judged(result, is_right):
    """A result with no steps is a plan with no confidence."""
    return result["confidence"] * bool(result["steps"]), is_right


if __name__ == "__main__":
    main()
