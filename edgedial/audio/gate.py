"""Is this frame speech? webrtcvad, which costs next to nothing, wakes Silero, which decides."""

from collections import deque

import numpy as np
import webrtcvad

from edgedial.audio import RATE, Samples
from edgedial.audio.tuning import tuning
from edgedial.models.runtime import Network

FRAME = 512  # 32 ms
CONTEXT = 64
WEBRTC_FRAME = 480


class Gate:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._waker = webrtcvad.Vad(2)
        self._recent = deque([(np.zeros(FRAME, np.float32), 1.0)], tuning.warm_up_frames + 1)  # with their gains
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._peak = self._floor = 0.0
        self._awake = self._until_rested = 0

    def speech_probability(self, frame: Samples) -> float:
        centred: Samples = frame - frame.sum() / FRAME
        peak = float(np.abs(centred).max())
        self._peak = max(peak, self._peak * tuning.peak_decay_per_frame, tuning.target_peak / tuning.max_gain)
        self._floor = max(tuning.lowest_floor, min(peak, self._floor * tuning.floor_rise_per_frame))
        self._until_rested -= 1
        if not self._until_rested:
            self._hidden = self._cell = np.zeros_like(self._cell)
        self._recent.append((centred, max(1, tuning.target_peak / self._peak)))
        if not self._awake and peak < min(tuning.max_hum_peak, tuning.max_hum_over_floor * self._floor):
            return 0.0
        unheard = 1 if self._awake else min(tuning.warm_up_frames, len(self._recent))
        if self._waker.is_speech((self._raised(-1)[:WEBRTC_FRAME] * 32767).astype(np.int16).tobytes(), RATE):
            self._awake = tuning.awake_frames
        if not self._awake:
            return 0.0
        for at in range(-unheard, 0):
            samples = np.concatenate([self._raised(at - 1)[-CONTEXT:], self._raised(at)])
            inputs = {"samples": samples[None, None], "hidden": self._hidden, "cell": self._cell}
            speech, self._hidden, self._cell = self._network(inputs)
        probability = float(speech.item())
        self._awake -= 1
        if probability > 0.5:
            self._awake, self._until_rested = tuning.awake_frames, tuning.resting_frames
        return probability

    def _raised(self, at: int) -> Samples:
        frame, gain = self._recent[at] if -at <= len(self._recent) else (np.zeros(FRAME, np.float32), 1)
        raised: Samples = np.minimum(np.maximum(frame * np.float32(gain), -1), 1)
        return raised
