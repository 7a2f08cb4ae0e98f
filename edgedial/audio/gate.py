"""Decides whether a frame of sound is speech. webrtcvad, which costs next to nothing, wakes Silero, which decides."""

from collections import deque

import numpy as np
import webrtcvad

from edgedial.audio import RATE, Samples
from edgedial.audio.tuning import tuning
from edgedial.models.runtime import Network

FRAME = 512  # 32 ms
CONTEXT = 64  # the samples of the frame before that Silero hears too
WEBRTC_FRAME = 480


class Gate:
    """A voice activity detector for one stream of frames."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._webrtc = webrtcvad.Vad(2)
        self._recent = deque([(np.zeros(FRAME, np.float32), 1.0)], tuning.warm_up_frames + 1)  # with their gains
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)  # Silero's memory
        self._peak = self._noise_floor = 0.0
        self._awake_frames_left = self._frames_until_reset = 0

    def speech_probability(self, frame: Samples) -> float:
        """The chance that the stream's next frame is speech. It is 0 while Silero sleeps."""
        centred: Samples = frame - frame.sum() / FRAME
        peak = float(np.abs(centred).max())
        self._peak = max(peak, self._peak * tuning.peak_decay_per_frame, tuning.target_peak / tuning.max_gain)
        self._noise_floor = max(tuning.lowest_floor, min(peak, self._noise_floor * tuning.floor_rise_per_frame))
        self._frames_until_reset -= 1
        if not self._frames_until_reset:
            self._hidden = self._cell = np.zeros_like(self._cell)
        self._recent.append((centred, max(1, tuning.target_peak / self._peak)))
        is_hum = peak < min(tuning.max_hum_peak, tuning.max_hum_over_floor * self._noise_floor)
        if is_hum and not self._awake_frames_left:
            return 0.0
        unheard_frames = 1 if self._awake_frames_left else min(tuning.warm_up_frames, len(self._recent))
        if self._webrtc.is_speech((self._amplified(-1)[:WEBRTC_FRAME] * 32767).astype(np.int16).tobytes(), RATE):
            self._awake_frames_left = tuning.awake_frames
        if not self._awake_frames_left:
            return 0.0
        for index in range(-unheard_frames, 0):
            samples = np.concatenate([self._amplified(index - 1)[-CONTEXT:], self._amplified(index)])
            inputs = {"samples": samples[None, None], "hidden": self._hidden, "cell": self._cell}
            speech, self._hidden, self._cell = self._network(inputs)
        probability = float(speech.item())
        self._awake_frames_left -= 1
        if probability > 0.5:
            self._awake_frames_left, self._frames_until_reset = tuning.awake_frames, tuning.resting_frames
        return probability

    def _amplified(self, index: int) -> Samples:
        """A recent frame times its gain, clipped. The newest has `index` -1."""
        frame, gain = self._recent[index] if -index <= len(self._recent) else (np.zeros(FRAME, np.float32), 1)
        amplified: Samples = np.minimum(np.maximum(frame * np.float32(gain), -1), 1)
        return amplified
