"""Hours of kitchen noise and some talk, with real orders in it, piped through one `edgedial run` at full speed."""

import argparse
import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
from command import memory_mb
from crowd import crowd
from orders import DOMAIN, load_orders
from sound import frame_energies

from edgedial import read_audio
from edgedial.audio import RATE

SNR = 15
ROUND = 28  # seconds, with an order and a "yes" in each
YES_AT = 13
TALK_ROUNDS, TALK_PERIOD = 4, 20  # so many rounds in so many have one to three talkers
SETTLED = 0.1  # of the run, by when the caches have filled


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with barista/, short-words/ and talk/")
    parser.add_argument("--hours", type=float, default=8)
    parser.add_argument("--threads", default="2")
    args = parser.parse_args()
    orders = [each.clean for each in load_orders(args.data / "barista", "all") if len(each.clean) < (YES_AT - 2) * RATE]
    yeses = [read_audio(path) for path in sorted((args.data / "short-words" / "yes").iterdir())]
    noise, random = read_audio(args.data / "barista" / "noise" / "kitchen.wav"), np.random.default_rng(0)
    noise *= 0.05 / np.abs(noise).max()
    loudest, rounds = np.percentile(frame_energies(noise), 99), int(np.ceil(args.hours * 3600 / ROUND))
    command = ["run", "--json", "--domain", DOMAIN, "--threads", args.threads, "--input", "-"]
    service = subprocess.Popen(
        [sys.executable, "-m", "edgedial", *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    sentences = sorted((args.data / "talk" / "measure").glob("*.ogg"))
    turns, memory, began = [], [], time.perf_counter()

    def feed():
        for number in range(rounds):
            sound = np.take(noise, range(number * ROUND * RATE, (number + 1) * ROUND * RATE), mode="wrap")
            if number % TALK_PERIOD < TALK_ROUNDS:
                talk = crowd(sentences, 1 + number // TALK_PERIOD % 3, ROUND, random)
                sound += talk * np.sqrt(loudest / np.percentile(frame_energies(talk), 99))
            for second, clips in (1, orders), (YES_AT, yeses):
                speech = clips[random.integers(len(clips))]
                gain = np.sqrt(loudest * 10 ** (SNR / 10) / frame_energies(speech).max())
                sound[second * RATE : second * RATE + len(speech)] += gain * speech
                turns.append((number * ROUND + second, number * ROUND + second + len(speech) / RATE))
            service.stdin.write((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())
            memory.append(memory_mb(service.pid, "VmRSS"))
        service.stdin.close()

    threading.Thread(target=feed).start()
    heard, plans, from_noise, turn = set(), 0, 0, None
    for event in map(json.loads, service.stdout):
        if event["event"] == "heard":
            start, end = event["timings"]["speech_start"], event["timings"]["speech_end"]
            if event["ended"] == "talk":
                turn = None
                continue
            heard.add(turn := next((each for each in reversed(turns) if each[0] < end and start < each[1]), None))
        elif event["event"] == "plan":
            plans, from_noise = plans + 1, from_noise + (turn is None)
    settled, last = memory[int(SETTLED * rounds)], memory[-1]
    print(f"{rounds * ROUND / 3600:.1f} hours in {time.perf_counter() - began:.0f} s, exit status {service.wait()}")
    print(f"Turns: {len(turns)}, lost {len(set(turns) - heard)}. Plans: {plans}, from noise {from_noise}.")
    print("Lost:", sorted(start for start, _ in set(turns) - heard))
    print(f"Memory: {settled:.0f} MB after {SETTLED:.0%} of it, {last:.0f} MB at the end ({last / settled - 1:+.1%}).")


if __name__ == "__main__":
    main()
