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
# Both detectors miss quiet speech, so it is raised to a level. Slowly: noise that swells sounds like speech.
TARGET_PEAK = 0.1
MAX_GAIN = 100
PEAK_DECAY = 0.998  # a frame


class Gate:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._waker = webrtcvad.Vad(2)
        self._recent = deque([np.zeros(CONTEXT + FRAME, np.float32)], WARM_UP_FRAMES)
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._peak = 0.0
        self._awake = 0

    def speech_probability(self, frame: Samples) -> float:
        frame = self._levelled(frame)
        self._recent.append(np.concatenate([self._recent[-1][-CONTEXT:], frame]))
        unheard = [self._recent[-1]] if self._awake else self._recent
        if self._waker.is_speech((frame[:WEBRTC_FRAME] * 32767).astype(np.int16).tobytes(), RATE):
            self._awake = AWAKE_FRAMES
        if not self._awake:
            return 0.0
        for samples in unheard:
            inputs = {"samples": samples[None, None], "hidden": self._hidden, "cell": self._cell}
            speech, self._hidden, self._cell = self._network(inputs)
        probability = float(speech.item())
        self._awake = AWAKE_FRAMES if probability > 0.5 else self._awake - 1
        return probability

    def _levelled(self, frame: Samples) -> Samples:
        centred: Samples = frame - frame.mean()
        self._peak = max(float(np.abs(centred).max()), self._peak * PEAK_DECAY, TARGET_PEAK / MAX_GAIN)
        raised: Samples = np.clip(centred * np.float32(max(1, TARGET_PEAK / self._peak)), -1, 1)
        return raised
