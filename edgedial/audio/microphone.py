"""Sound from the default microphone, through PyAudio."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from queue import Empty, Full, Queue

import numpy as np
import soxr

from edgedial.audio import RATE, Samples
from edgedial.errors import DeviceError

BLOCK_SECONDS = 0.02
QUEUE_SECONDS = 30
STALL_SECONDS = 5
log = logging.getLogger(__name__)


def read_microphone() -> Iterator[Samples]:
    """Capture goes on while the caller computes."""
    try:
        import pyaudio
    except ImportError as error:
        raise DeviceError(
            "The microphone needs PyAudio: install portaudio19-dev, then edgedial's `microphone` extra. "
            "Or give recordings with --input."
        ) from error
    blocks: Queue[bytes] = Queue(int(QUEUE_SECONDS / BLOCK_SECONDS))

    def on_block(block: bytes, *_: object) -> tuple[None, int]:
        with suppress(Full):
            blocks.put_nowait(block)
        return None, pyaudio.paContinue

    with ExitStack() as cleanup:
        audio = pyaudio.PyAudio()
        cleanup.callback(audio.terminate)
        try:
            device = audio.get_default_input_device_info()
            rate = int(device["defaultSampleRate"])
            size = int(rate * BLOCK_SECONDS)
            audio.open(rate, 1, pyaudio.paFloat32, input=True, frames_per_buffer=size, stream_callback=on_block)
        except OSError as error:
            raise DeviceError(f"Can't open a microphone ({error}). Plug one in, or use --input.") from error
        log.info("Listening on %s at %d Hz.", device["name"], rate)
        resampler = soxr.ResampleStream(rate, RATE, 1)
        while True:
            if blocks.full():
                log.warning("Recognition is %d s behind the microphone: sound was lost.", QUEUE_SECONDS)
            try:
                block = blocks.get(timeout=STALL_SECONDS)
            except Empty as error:
                raise DeviceError(f"{device['name']} has stopped sending sound. Check its cable.") from error
            yield resampler.resample_chunk(np.frombuffer(block, np.float32))
