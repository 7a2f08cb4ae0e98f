"""People who speak over the robot, in a simulated room, through the whole running robot.

The robot's line is synthetic. It reaches the microphone mildly clipped, through a room's response, and
40 to 200 ms late. Every line is the robot's first: nothing is kept from one to the next.
"""

import argparse
import sys
from functools import cache
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import soxr
from crowd import levelled, shown
from sound import in_room

from edgedial import Heard, Plan, Robot, Say, Session, Stop, load_domain, load_ears, load_tracker, read_audio
from edgedial.audio import RATE
from edgedial.audio.loudspeaker import Playback
from edgedial.audio.sources import Block
from export.voices import VOICES, spoken

COMMANDS = (
    *(
        "bring the apple from the kitchen to Michael",
        "go to the living room and find Sarah",
        "follow Peter to the exit",
    ),
    *("put the cup on the shelf", "guide Laura from the entrance to the office", "count the drinks on the counter"),
    *("grab the sponge and bring it to me", "go to the bathroom", "greet the waving person in the hallway"),
)
STEP = 768  # samples, as a microphone's block
OUTPUT_LATENCY = 2 * STEP  # by which a pause takes effect late
ECHO_LEVEL = 0.03
speech_of = cache(spoken)


class Room:
    """The robot's loudspeaker and microphone, and the clock."""

    is_live = False

    def __init__(self, response, voice, ppm, random):
        self.now, self._response, self._voice, self._ppm, self._random = 100.0, response, voice, ppm, random
        self.playback, self._line, self._position = Playback(), np.empty(0, np.float32), 0
        self._delay = int(RATE * random.uniform(0.04, 0.2))
        self._played, self.person = np.zeros(30 * RATE, np.float32), np.zeros(30 * RATE, np.float32)
        self._heard = 0
        self._echo, self._gain = np.zeros(30 * RATE, np.float32), 0
        self.lines = 0

    def start(self, text):
        line = levelled(speech_of(text, self._voice))
        self.lines, self._line, self._position = self.lines + 1, line / np.abs(line).max(), 0
        self._gain = self._gain or ECHO_LEVEL / self._echo_of(self._line)[: len(line)].std()
        self.playback, self._began = Playback(), self._heard
        self.playback.begin(self._line, STEP / RATE, self.now)
        self._plan_ahead()

    @property
    def is_speaking(self):
        return self._position < len(self._line)

    def stop(self):
        self._line = self._line[: self._position]
        self._plan_ahead()

    def close(self):
        pass

    def seconds_of_line(self):
        return len(self._line) / RATE

    def last_sound(self, before):
        """When the loudspeaker was last given sound, before that second of the stream."""
        return np.flatnonzero(self._played[: int(before * RATE)])[-1] / RATE

    def read(self, timeout):
        if self.is_speaking and self.playback.is_silent((self._heard - self._began) // STEP):
            self._plan_ahead(STEP)
        elif self.is_speaking:
            self._position += STEP
        part = slice(self._heard, self._heard + STEP)
        sound = self._echo[part] + self.person[part] + self._random.normal(0, ECHO_LEVEL / 100, STEP)
        self._heard, self.now = self._heard + STEP, self.now + STEP / RATE
        return Block(sound.astype(np.float32), self.now - STEP / RATE)

    def _plan_ahead(self, silence=0):
        """Work out the echo, for the case that the rest of the line is played with no more pauses."""
        rest, start = self._line[self._position :], self._heard + silence
        self._played[self._heard :] = 0
        self._played[start:][: len(rest)] = rest
        echo = self._gain * self._echo_of(self._played[: start + len(rest) + 1])
        self._echo[self._delay :] = 0
        self._echo[self._delay :][: len(echo)] = echo

    def _echo_of(self, played):
        echo = in_room(np.clip(played, -0.7, 0.7), self._response)
        return soxr.resample(echo, RATE, RATE * (1 + self._ppm / 1e6)) if self._ppm else echo


def trial(setting, number, word, decibels, ppm):
    """The events of one read-back, with any `word` said over it, and the room."""
    random = np.random.default_rng([number, ppm])
    room = Room(setting.response, VOICES[number // len(COMMANDS) % len(VOICES)], ppm, random)
    events, clock, ends = [], SimpleNamespace(monotonic=lambda: room.now), 0
    with patch.multiple(sys.modules[Robot.__module__], time=clock):
        modules = [patch(f"edgedial.runtime.{name}.time", clock) for name in ("speech", "calling", "own_voice")]
        for module in modules:
            module.start()
        robot = Robot(Session(setting.domain, setting.ears, "always", tracker=setting.tracker), room, room)
        robot._caller.emit(robot.session.text(COMMANDS[number % len(COMMANDS)]))
        robot._caller.advance()
        robot.on_event.append(events.append)
        seconds = room.seconds_of_line()
        if word is not None:
            start = int(random.uniform(0, max(0, RATE * seconds - len(word))))
            room.person[start:][: len(word)] = word * ECHO_LEVEL / 10 ** (decibels / 20)
            ends = (start + len(word)) / RATE
        while room.now < 100 + max(seconds + 1.3, ends + 2) and room.lines == 1:
            robot._turn_over()
        patch.stopall()
    return (
        events,
        room.last_sound(room.now - 100) + OUTPUT_LATENCY / RATE - ends,
        ends - (len(word) / RATE if ends else 0),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with rooms/ and short-words/")
    parser.add_argument("--tuning", action="store_true", help="a made-up room and the other half of the clips")
    parser.add_argument("--clips", type=int, default=95)
    parser.add_argument("--silent", type=int, default=500, help="lines over which nobody speaks")
    parser.add_argument("--words", nargs="*", default=["stop", "no", "yes"])
    parser.add_argument("--threads", type=int)
    parser.add_argument("--errors", action="store_true")
    args = parser.parse_args()
    domain, random = load_domain("home"), np.random.default_rng(0)
    made_up = np.r_[20, random.normal(size=RATE // 2) * np.exp(-np.arange(RATE // 2) / 1000)].astype(np.float32)
    response = made_up if args.tuning else read_audio(args.data / "rooms" / "DomesticLivingRoom.wav")
    setting = SimpleNamespace(
        domain=domain, ears=load_ears(args.threads), tracker=load_tracker(domain), response=response
    )
    print("word  line over it, dB  ppm  takes effect %  voice ends in 0.5 s %  plans")
    for name, (decibels, ppm) in product(args.words, [(0, 0), (10, 0), (10, 100)]):
        if name != "stop" and ppm:
            continue
        paths = sorted((args.data / "short-words" / name).iterdir())[not args.tuning :: 2][: args.clips]
        effects, quick, plans = [], [], 0
        for number, path in enumerate(paths):
            events, overhang, start = trial(setting, number, levelled(read_audio(path)), decibels, ppm)
            lines = [event for event in events if isinstance(event, Say)]
            wanted = {"stop": Stop() in events, "no": any(line.act == "request" for line in lines)}
            effects.append(wanted.get(name, any(line.act == "confirm" for line in lines)))
            quick += [overhang <= 0.5] * effects[-1]
            plans += any(isinstance(event, Plan) for event in events)
            if args.errors and (not effects[-1] or any(isinstance(event, Plan) for event in events)):
                print(f"  at {start:.1f} s:", [shown(event) for event in events if isinstance(event, Heard)])
        print(
            f"{name:5}{decibels:17}{ppm:5}{100 * np.mean(effects):16.1f}{100 * np.mean(quick):23.1f}{plans:7}",
            flush=True,
        )
    silent = [trial(setting, number, None, 0, 100 * (number % 2))[0] for number in range(args.silent)]
    for number, events in enumerate(silent if args.errors else []):
        for heard in (event for event in events if isinstance(event, Heard)):
            print(f"  line {number}, {shown(heard)} ({heard.confidence:.2f})")
    counts = (sum(any(isinstance(event, kind) for event in events) for events in silent) for kind in (Stop, Plan, Say))
    print("Of {} lines with nobody speaking: {} stops, {} plans, {} answers.".format(args.silent, *counts))


if __name__ == "__main__":
    main()
