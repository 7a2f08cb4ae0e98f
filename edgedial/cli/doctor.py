"""`edgedial doctor` checks that the domain, models, microphone, speaker and service work.

Each check returns what it found, or raises an error that says the mend.
"""

import math
import shutil
import subprocess
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from edgedial.adapters.client import SYSTEM_SOCKET, Client
from edgedial.audio import RATE
from edgedial.audio.microphone import Microphone
from edgedial.audio.voices import ProgramVoice
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import report
from edgedial.config.settings import Settings
from edgedial.errors import DeviceError, EdgedialError, ModelError
from edgedial.models.store import missing_models, models_home
from edgedial.runtime.factory import ears_for, load_understanding, voice_for

RECORDING_SECONDS = 2
MIN_PEAK_DECIBELS = -70  # relative to full scale
MAX_CLIPPED_SHARE = 0.001  # of the samples


def doctor(args: Namespace) -> int:
    """Run every check and print its finding. Return the exit status, which is 1 if any check failed."""
    settings = settings_of(args)
    checks: dict[str, Callable[[Settings], str]] = {
        "domain": _check_domain,
        "models": _check_models,
        "microphone": _check_microphone,
        "speaker": _check_speaker,
        "service": _check_service,
    }
    status = 0
    for name, check in checks.items():
        try:
            is_ok, finding = True, check(settings)
        except EdgedialError as error:
            is_ok, finding, status = False, " ".join(error.args[:3]), 1
        line = f"{'ok' if is_ok else 'FAULT':6}{name:11}{finding}"
        report(args.json, {"check": name, "ok": is_ok, "finding": finding}, line)
    return status


def _check_domain(settings: Settings) -> str:
    return f"{load_understanding(settings)[0].path} and its tracker load."


def _check_models(settings: Settings) -> str:
    if missing := missing_models(with_whisper=settings.asr == "whisper"):
        raise ModelError(f"{models_home()} lacks {', '.join(missing)}. Run `edgedial setup`.")
    ears_for(settings)
    return f"They load from {models_home()}."


def _check_microphone(settings: Settings) -> str:
    parts, deadline = [np.empty(0, np.float32)], time.monotonic() + 3 * RECORDING_SECONDS
    with closing(Microphone(settings.microphone, settings.channel)) as microphone:
        while sum(map(len, parts)) < RECORDING_SECONDS * RATE and time.monotonic() < deadline:
            parts += [block.samples] if (block := microphone.read(0.1)) else []
    loudness = np.abs(np.concatenate(parts))
    if not loudness.size:
        raise DeviceError(f"{microphone.description}: sends no sound. Plug it in again.")
    if not loudness.any():
        raise DeviceError(f"{microphone.description}: sends only zeros. Unmute it in alsamixer, or choose another.")
    peak = 20 * math.log10(loudness.max())
    if peak < MIN_PEAK_DECIBELS:
        raise DeviceError(f"{microphone.description}: peaks at only {peak:.0f} dB. Raise its gain in alsamixer.")
    if np.mean(loudness > 0.98) > MAX_CLIPPED_SHARE:
        raise DeviceError(f"{microphone.description}: the sound is clipped. Lower its gain in alsamixer.")
    return f"{microphone.description}, peaking at {peak:.0f} dB."


def _check_speaker(settings: Settings) -> str:
    voice = voice_for(settings, is_live=True)
    if isinstance(voice, ProgramVoice) or settings.voice == "none":
        return "Not used, as the settings say."
    if voice is None:
        raise DeviceError("There is no voice. Install espeak-ng, or set `voice`.")
    with closing(voice):
        voice.start("This is a test.")
        while voice.is_speaking:
            time.sleep(0.05)
    return 'The robot said "This is a test." If you heard nothing, check the volume, or set `speaker`.'


def _check_service(settings: Settings) -> str:
    if shutil.which("systemctl"):
        for scope in "--system", "--user":
            result = subprocess.run(["systemctl", scope, "is-active", "edgedial"], capture_output=True, text=True)
            if result.stdout.strip() in ("failed", "activating"):
                raise EdgedialError(f"The unit is {result.stdout.strip()}. See why: journalctl {scope} -u edgedial")
    path = Path(settings.socket or SYSTEM_SOCKET)
    if not (settings.socket or path.parent.exists()):
        return "Not running, and no `socket` is set."
    try:
        with Client(path) as client:
            client.missed()
    except EdgedialError as error:
        raise EdgedialError(
            f"{path}: no answer. Start the service, and join the group that owns the socket."
        ) from error
    return f"It answers on {path}. It may be holding the microphone and the speaker."
