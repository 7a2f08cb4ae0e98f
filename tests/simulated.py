"""A robot in a simulated room, on a clock that the test moves. It runs in the test's own thread."""

from types import SimpleNamespace

import numpy as np

from edgedial import Robot, Session
from edgedial.audio import RATE
from edgedial.audio.sources import Block

TICK = 0.096  # seconds


class World:
    """It is the robot's microphone and its voice. `echo` gives the sound of a line, as the microphone hears it."""

    is_live = False

    def __init__(self, monkeypatch, domain, ears, tracker=None, echo=None, **options):
        self.now = self._read_to = self._line_ends = 1000.0
        self._sounds, self._echo = [], echo
        self.events, self.lines = [], []  # each with its time, and each with its start and end
        clock = SimpleNamespace(monotonic=lambda: self.now)
        for module in "robot", "speech", "calling", "own_voice":
            monkeypatch.setattr(f"edgedial.runtime.{module}.time", clock)
        self.robot = Robot(Session(domain, ears, tracker=tracker, **options), self, self)
        self.robot.on_event.append(lambda event: self.events.append((self.now, event)))

    def play(self, samples):
        """Let a sound begin now, over any other."""
        self._sounds.append((self.now, samples))

    def stall(self, seconds):
        """Time passes, and the robot gets no processor."""
        self.now += seconds

    def run(self, seconds):
        for _ in range(round(seconds / TICK) + 1):
            self.now += TICK
            self.robot._turn_over()

    def told(self):
        return [event for _, event in self.events]

    def read(self, timeout):
        start, samples = self._read_to, np.zeros(round((self.now - self._read_to) * RATE), np.float32)
        for began, sound in self._sounds:
            offset = round((start - began) * RATE)
            part = sound[max(0, offset) :][: max(0, len(samples) + min(0, offset))]
            self.mix(samples[max(0, -offset) :][: len(part)], part)
        self._read_to += len(samples) / RATE
        self._sounds = [(began, sound) for began, sound in self._sounds if began + len(sound) / RATE > self._read_to]
        return Block(samples, start)

    def mix(self, samples, sound):
        samples += sound

    def start(self, text):
        sound = self._echo(text) if self._echo else np.zeros(RATE * len(text) // 20, np.float32)
        self.play(sound)
        self._line_ends = self.now + len(sound) / RATE
        self.lines.append([text, self.now, self._line_ends, sound])

    @property
    def is_speaking(self):
        return self.now < self._line_ends

    def stop(self):
        if self.is_speaking:
            _, start, _, sound = self.lines[-1]
            sound[round((self.now - start) * RATE) :] = 0
            self.lines[-1][2] = self._line_ends = self.now

    def close(self):
        pass
