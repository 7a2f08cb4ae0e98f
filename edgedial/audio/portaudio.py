"""Starts PortAudio and finds sound devices. This is the one place that imports PyAudio."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from edgedial.errors import DeviceError

FLOAT32, CONTINUE, COMPLETE, OVERFLOW = 1, 0, 1, 2  # PortAudio's constants
Direction = Literal["Input", "Output"]


class MissingPyAudioError(DeviceError):
    """PyAudio is not installed, so trying again won't help."""


def start_portaudio() -> Any:
    """Start PortAudio, and return its PyAudio handle.

    PortAudio lists the devices when its first user starts it, and not again until all have terminated it.
    """
    try:
        import pyaudio
    except ImportError as error:
        raise MissingPyAudioError(
            "Live sound needs PyAudio: install portaudio19-dev, then edgedial's `microphone` extra. "
            "Or give recordings with --input."
        ) from error
    with hushed():
        return pyaudio.PyAudio()


def stop_portaudio(audio: Any) -> None:
    """Terminate a handle from `start_portaudio`, which closes its streams. None is ignored."""
    if audio:
        with hushed(), suppress(OSError):
            audio.terminate()


def devices(audio: Any, direction: Direction) -> list[dict[str, Any]]:
    """The devices that have a free channel in `direction`."""
    all_devices = map(audio.get_device_info_by_index, range(audio.get_device_count()))
    return [device for device in all_devices if device[f"max{direction}Channels"]]


def find_device(audio: Any, name: str | None, direction: Direction) -> dict[str, Any]:
    """Find the one device whose name holds `name`, or the default device if that is None.

    Names are used because numbers shift when a device is plugged in again.
    """
    kind, usable = "microphone" if direction == "Input" else "speaker", devices(audio, direction)
    if name is None:
        try:
            default: dict[str, Any] = getattr(audio, f"get_default_{direction.lower()}_device_info")()
        except OSError as error:
            raise DeviceError(f"There is no {kind}. Plug one in, and run `edgedial doctor`.") from error
        return default
    wanted = lasting_name(name).casefold()
    found = [device for device in usable if lasting_name(device["name"]).casefold() == wanted]
    found = found or [device for device in usable if wanted in device["name"].casefold()]
    if len(found) > 1:
        found = [device for device in found if name.casefold() in device["name"].casefold()] or found
    if len(found) != 1:
        problem = f"Several {kind}s are called" if found else f"No {kind} with a free channel is called"
        names = ", ".join(f'"{device["name"]}"' for device in found or usable) or "none"
        raise DeviceError(f'{problem} "{name}". A device that another program holds shows no channels. Found: {names}.')
    return found[0]


def lasting_name(name: str) -> str:
    """A device's name without its card number, such as "(hw:1,0)", which may change when it is plugged in again."""
    return re.sub(r" ?\(hw:\d+,\d+\)$", "", name)


@contextmanager
def hushed() -> Iterator[None]:
    """Discard all that is written to standard error within the block.

    ALSA and JACK write dozens of harmless lines to standard error whenever devices are probed.
    """
    saved_stderr, devnull = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(devnull, 2)
    try:
        yield
    finally:
        os.dup2(saved_stderr, 2)
        os.close(saved_stderr)
        os.close(devnull)
