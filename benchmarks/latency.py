"""Times every stage on this machine, beside faster-whisper if that is installed."""

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from command import memory_mb
from make_examples import EXAMPLES
from orders import DOMAIN, in_kitchen, load_orders

from edgedial import Heard, Session, load_domain, load_ears, load_tracker, read_audio
from edgedial.asr.listener import Ears
from edgedial.audio import RATE, Samples
from edgedial.audio.gate import FRAME, Gate
from edgedial.audio.noise import frame_energies
from edgedial.models.runtime import DEFAULT_THREADS

COMMANDS = "fetch-a-coke", "go-to-the-kitchen", "follow-sarah", "count-drinks", "robot-follow-me"
PEER = "faster-whisper"
Peer = Callable[[Samples], object]
Clip = tuple[Samples, float, float]  # the sound, and the seconds at which its speech truly starts and ends


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - began), result


def gated(samples: Samples, ears: Ears) -> Samples:
    gate = Gate(ears.gate)
    return np.array(
        [gate.speech_probability(frame) for frame in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)]
    )


def true_bounds(clean: Samples, ears: Ears) -> tuple[float, float]:
    """Of the speech within 30 dB of the loudest. The gate only rules out clicks and breaths."""
    energies = frame_energies(clean)
    speech = np.flatnonzero((gated(clean, ears) > 0.5) & (energies > energies.max() / 1000))
    return speech[0] * FRAME / RATE, (speech[-1] + 1) * FRAME / RATE


def load_peer(model: str, threads: int) -> Peer | None:
    if not find_spec("faster_whisper"):
        return None
    from faster_whisper import WhisperModel

    try:
        peer = WhisperModel(model, compute_type="int8", cpu_threads=threads)
    except Exception as error:
        print(f"{PEER} is left out: can't load {model} ({type(error).__name__}). See --peer.", file=sys.stderr)
        return None
    return lambda samples: list(peer.transcribe(samples, "en", beam_size=1, temperature=0, without_timestamps=True)[0])


def time_clip(clip: Clip, session: Session, ears: Ears, peer: Peer | None) -> dict[str, float]:
    """Stream a clip as a microphone would. Compute is all but the gate, so a wasted recognition counts too."""
    samples, start, end = clip
    padded = np.pad(samples, (0, RATE))
    whole, behind, turns, lags = 0.0, 0.0, [], []
    for at in range(0, len(padded), FRAME):
        spent, events = timed(lambda at=at: list(session.stream(padded[at : at + FRAME])))
        # On a microphone, a frame is worked on once it has come and the earlier ones are done.
        whole, behind = whole + spent, max(0, behind - 1000 * FRAME / RATE) + spent
        turns += (event.timings for event in events if isinstance(event, Heard))
        lags += [behind] * (len(turns) - len(lags))
    ms = {
        stage: sum(getattr(each, f"{stage}_ms") for each in turns) for stage in ("gate", "recognition", "understanding")
    }
    ms["compute"] = whole - timed(lambda: gated(padded, ears))[0]
    if turns:
        # Negative when the order was cut short
        first = next((each for each in turns if each.speech_end > start), turns[-1])
        ms["endpoint wait"] = 1000 * (first.speech_end + first.wait - end)
        ms["lag after wait"] = lags[turns.index(first)]
    return ms | ({PEER: timed(lambda: peer(samples))[0]} if peer else {})


def summary(rows: list[dict[str, float]]) -> dict[str, Any]:
    times = {name: [row[name] for row in rows if name in row] for name in max(rows, key=len)}
    stages = {name: {"p50": np.median(ms), "p95": np.percentile(ms, 95)} for name, ms in times.items()}
    return {
        "utterances": len(rows),
        "stages_ms": stages,
        "cut_short": sum(bool(row.get("endpoint wait", -1) < 0) for row in rows),
        "compute_over_peer": stages["compute"]["p50"] / stages[PEER]["p50"] if PEER in stages else None,
    }


def cold_run(domain: str, threads: int) -> dict[str, float]:
    """A new process that hears nothing, and one that hears chatter, which needs the larger model too."""
    command = [sys.executable, "-m", "edgedial", "run", "--domain", domain, "--threads", str(threads), "--input"]
    start = partial(subprocess.run, [*command, "-"], stdin=subprocess.DEVNULL, check=True)
    ready = min(timed(start)[0] for _ in range(3)) / 1000
    with subprocess.Popen(
        [*command, EXAMPLES / "chatter.ogg", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        peak = memory_mb(run.pid, "VmHWM")
        run.communicate()
    return {"start_up_s": ready, "peak_memory_mb": peak}


def peer_start_up(model: str, threads: int) -> float:
    script = (
        f"import faster_whisper; faster_whisper.WhisperModel({model!r}, compute_type='int8', cpu_threads={threads})"
    )
    return min(timed(lambda: subprocess.run([sys.executable, "-c", script], check=True))[0] for _ in range(3)) / 1000


def idle_cpu(session: Session, sound: Samples) -> float:
    """Percent of one core."""
    began = time.process_time()
    for at in range(0, len(sound), FRAME):
        list(session.stream(sound[at : at + FRAME]))
    return 100 * (time.process_time() - began) / (len(sound) / RATE)


def print_table(report: dict[str, Any]) -> None:
    print(f"{report['machine']}, {report['threads']} threads, {report['utterances']} utterances")
    print(f"{'ms':16}{'p50':>8}{'p95':>8}")
    for name, ms in report["stages_ms"].items():
        print(f"{name:16}{ms['p50']:8.1f}{ms['p95']:8.1f}")
    if report["compute_over_peer"]:
        print(f"Median compute is {report['compute_over_peer']:.2f} of {PEER}'s.")
        print(f"Importing and loading {PEER}: {report['peer_start_up_s']:.2f} s.")
    print(f"Cut short: {report['cut_short']}")
    print(f"Start-up: {report['start_up_s']:.2f} s. Peak memory: {report['peak_memory_mb']:.0f} MB.")
    print(
        "Idle CPU, of one core:", ", ".join(f"{cpu:.2f}% in {room}" for room, cpu in report["idle_cpu_percent"].items())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--threads", type=int, default=DEFAULT_THREADS)
    parser.add_argument("--barista", type=Path, metavar="DATA", help="real orders, in place of the bundled commands")
    parser.add_argument("--snr", type=int, default=24, help="of those orders, in dB")
    parser.add_argument("--peer", default="tiny.en", metavar="MODEL", help=f"a name or folder for {PEER}")
    args = parser.parse_args()

    ears, source = load_ears(args.threads), str(DOMAIN) if args.barista else "home"
    domain = load_domain(source)
    tracker = load_tracker(domain)
    rooms = {"quiet": np.random.default_rng(0).normal(0, 0.001, 60 * RATE).astype(np.float32)}
    if args.barista:
        orders = load_orders(args.barista, "held-out")
        clean, sounds = [order.clean for order in orders], in_kitchen(orders, args.barista, args.snr)
        rooms["kitchen noise"] = read_audio(args.barista / "noise" / "kitchen.wav")
    else:
        clean = sounds = [read_audio(EXAMPLES / f"{name}.ogg") for name in COMMANDS] * 4

    def session() -> Session:
        return Session(domain, ears, timer=time.perf_counter, tracker=tracker)

    report = {"machine": f"{platform.machine()}, {os.cpu_count()} cores", "threads": args.threads}
    report |= cold_run(source, args.threads)
    report["idle_cpu_percent"] = {room: idle_cpu(session(), sound) for room, sound in rooms.items()}
    clips = [(sound, *true_bounds(each, ears)) for sound, each in zip(sounds, clean, strict=True)]
    peer = load_peer(args.peer, args.threads)
    report["peer_start_up_s"] = peer_start_up(args.peer, args.threads) if peer else None
    time_clip(clips[0], session(), ears, peer)  # warms both up
    report |= summary([time_clip(clip, session(), ears, peer) for clip in clips])
    print(json.dumps(report)) if args.json else print_table(report)


if __name__ == "__main__":
    main()
