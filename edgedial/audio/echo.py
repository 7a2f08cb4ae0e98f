"""Takes the robot's own voice out of the microphone's sound, and tells where someone else is left in it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edgedial.audio import Samples
from edgedial.audio.echo_path import EchoPath, Spectra, power_of, smoothed
from edgedial.audio.tuning import echo_tuning as tuning

OVERLAP = tuning.window - tuning.hop  # the samples by which the output lags
_WINDOW = np.sqrt(np.hanning(tuning.window + 1)[:-1]).astype(np.float32)


class Cleaned(NamedTuple):
    samples: Samples
    has_other: bool  # else it holds only what is left of the robot's voice


class EchoCanceller:
    """For one line of the robot's. Each is played on a stream of its own, so the delay is new each time."""

    def __init__(self) -> None:
        self._path = EchoPath()
        self._pending = np.zeros((2, OVERLAP), np.float32)  # heard, and played
        self._output = np.zeros(tuning.window, np.float32)
        self._lead_in, self._owed = OVERLAP, 0  # samples of output to drop, and to give
        self._held: list[tuple[Spectra, Spectra]] | None = []  # the first blocks, until the path is known
        self._echo_level = self._least_level = 0.0
        self._frames_judged = 0  # since the line began
        self._leaks: deque[float] = deque([0.0] * (tuning.leak_frames // 5), tuning.leak_frames)
        self._verdicts = deque([False] * (OVERLAP // tuning.hop), OVERLAP // tuning.hop)

    def prime(self, played: Samples) -> None:
        """Take what was played before the first sound that was heard, since its echo is yet to come."""
        self._pending = np.concatenate([self._pending, np.stack([np.zeros_like(played), played])], axis=1)
        self._lead_in += len(played)

    def feed(self, heard: Samples, played: Samples) -> Iterator[Cleaned]:
        """Take what the microphone heard, and what was played at that time. The output comes a little later."""
        self._owed += len(heard)
        yield from self._process(np.stack([heard, played]))

    def flush(self) -> Iterator[Cleaned]:
        """Give the rest of the output."""
        yield from self._process(np.zeros((2, tuning.window + tuning.block * tuning.hop), np.float32))
        yield from self._release()

    def _process(self, sounds: Samples) -> Iterator[Cleaned]:
        self._pending, size = np.concatenate([self._pending, sounds], axis=1), tuning.block * tuning.hop
        while self._pending.shape[1] >= OVERLAP + size:
            frames = sliding_window_view(self._pending[:, : OVERLAP + size], tuning.window, axis=1)[:, :: tuning.hop]
            self._pending = self._pending[:, size:]
            heard, played = np.fft.rfft(frames * _WINDOW).astype(np.complex64).transpose(0, 2, 1)
            if self._held is None or not (self._held or played.any()):
                yield from self._cleaned(heard, played)
                continue
            self._held.append((heard, played))
            self._path.echo_in(heard, played)
            if len(self._held) == tuning.learning_blocks:
                yield from self._release()

    def _release(self) -> Iterator[Cleaned]:
        """Clean the start of the line, now that the path is known. Each pass tells better where someone else spoke."""
        held, self._held = self._held or [], None
        if not held:
            return
        self._path.rewind(len(held))
        echo = np.concatenate([self._path.echo_in(heard, played) for heard, played in held], axis=1)
        # The onset of a word leaves a trace before there is any echo to compare it with.
        self._least_level = tuning.least_echo_share * float(power_of(echo[tuning.speech_bins]).sum(axis=0).mean())
        self._path.rewind(len(held))
        for heard, played in held:
            yield from self._cleaned(heard, played)

    def _cleaned(self, heard: Spectra, played: Spectra) -> Iterator[Cleaned]:
        echo = self._path.echo_in(heard, played)
        rest = _suppressed(heard - echo, echo)
        for index in range(tuning.block):
            self._verdicts.append(self._has_other(rest[:, index], echo[:, index]))
            if (samples := self._next_samples(rest[:, index])).size:
                yield Cleaned(samples, self._verdicts[1])  # of the frame that is centred on these samples

    def _has_other(self, rest: Spectra, echo: Spectra) -> bool:
        """Whether clearly more is left in this frame than the canceller has lately been leaving."""
        left, echoed = (float(power_of(spectrum[tuning.speech_bins]).sum()) for spectrum in (rest, echo))
        self._echo_level = max(echoed, tuning.echo_decay * self._echo_level, self._least_level)
        usual = float(np.percentile(self._leaks, tuning.leak_percentile))
        if echoed > max(left, self._echo_level / 2):
            self._leaks.append(left / self._echo_level)
        self._frames_judged += bool(self._least_level)
        least = tuning.min_leak if self._frames_judged > tuning.onset_frames else tuning.min_leak_at_onset
        return left > min(max(tuning.over_leak * usual, least), tuning.max_leak) * self._echo_level

    def _next_samples(self, spectrum: Spectra) -> Samples:
        self._output += np.fft.irfft(spectrum) * _WINDOW * (2 * tuning.hop / tuning.window)
        samples = self._output[min(self._lead_in, tuning.hop) : tuning.hop][: self._owed]
        self._output = np.concatenate([self._output[tuning.hop :], np.zeros(tuning.hop, np.float32)])
        self._lead_in, self._owed = max(0, self._lead_in - tuning.hop), self._owed - len(samples)
        return samples


def _suppressed(rest: Spectra, echo: Spectra) -> Spectra:
    """Turn down what is likely left of the echo, such as a loudspeaker's distortion, which no filter can predict."""
    share = tuning.suppressed_leak * smoothed(power_of(echo)) / (power_of(rest) + 1e-12)
    suppressed: Spectra = rest * np.maximum(tuning.min_gain, 1 - share)
    return suppressed
