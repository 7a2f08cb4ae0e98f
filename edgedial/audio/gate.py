"""Is this frame speech? webrtcvad, which costs next to nothing, wakes Silero, which decides."""

from collections import deque

import numpy as np
import webrtcvad

from edgedial.audio import RATE, Samples
from edgedial.models.runtime import Network

FRAME = 512  # 32 ms
CONTEXT = 64
WEBRTC_FRAME = 480
AWAKE_FRAMES = 16
WARM_UP_FRAMES = 4
RESTING_FRAMES = 60  # after speech, Silero's memory is cleared. With it, it goes deaf to short words over the hours.
# Both detectors miss quiet speech, so it is raised to a level. Slowly: noise that swells sounds like speech.
TARGET_PEAK = 0.1
MAX_GAIN = 100
PEAK_DECAY = 0.998  # a frame
# Raised like that, a quiet room's hum wakes Silero all the time. So sound that stays near its floor wakes nothing.
QUIET, ABOVE_FLOOR = 0.01, 2.5
LOWEST_FLOOR, FLOOR_RISE = 1e-5, 1.05


class Gate:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._waker = webrtcvad.Vad(2)
        self._recent = deque([(np.zeros(FRAME, np.float32), 1.0)], WARM_UP_FRAMES + 1)  # with their gains
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._peak = self._floor = 0.0
        self._awake = self._until_rested = 0

    def speech_probability(self, frame: Samples) -> float:
        centred: Samples = frame - frame.sum() / FRAME
        peak = float(np.abs(centred).max())
        self._peak = max(peak, self._peak * PEAK_DECAY, TARGET_PEAK / MAX_GAIN)
        self._floor = max(LOWEST_FLOOR, min(peak, self._floor * FLOOR_RISE))
        self._until_rested -= 1
        if not self._until_rested:
            self._hidden = self._cell = np.zeros_like(self._cell)
        self._recent.append((centred, max(1, TARGET_PEAK / self._peak)))
        if not self._awake and peak < min(QUIET, ABOVE_FLOOR * self._floor):
            return 0.0
        unheard = 1 if self._awake else min(WARM_UP_FRAMES, len(self._recent))
        if self._waker.is_speech((self._raised(-1)[:WEBRTC_FRAME] * 32767).astype(np.int16).tobytes(), RATE):
            self._awake = AWAKE_FRAMES
        if not self._awake:
            return 0.0
        for at in range(-unheard, 0):
            samples = np.concatenate([self._raised(at - 1)[-CONTEXT:], self._raised(at)])
            inputs = {"samples": samples[None, None], "hidden": self._hidden, "cell": self._cell}
            speech, self._hidden, self._cell = self._network(inputs)
        probability = float(speech.item())
        self._awake -= 1
        if probability > 0.5:
            self._awake, self._until_rested = AWAKE_FRAMES, RESTING_FRAMES
        return probability

    def _raised(self, at: int) -> Samples:
        frame, gain = self._recent[at] if -at <= len(self._recent) else (np.zeros(FRAME, np.float32), 1)
        raised: Samples = np.minimum(np.maximum(frame * np.float32(gain), -1), 1)
        return raised
