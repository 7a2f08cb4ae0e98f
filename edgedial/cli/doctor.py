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
from edgedial.audio import RATE, Samples
from edgedial.audio.endpointer import frame_power
from edgedial.audio.gate import FRAME, Gate
from edgedial.audio.microphone import Microphone
from edgedial.audio.talk import level_of
from edgedial.audio.tuning import tuning
from edgedial.audio.voices import KnownVoice, ProgramVoice
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import report
from edgedial.config.settings import Settings
from edgedial.errors import DeviceError, EdgedialError, ModelError
from edgedial.models.runtime import Network
from edgedial.models.store import check_models, gate_model, missing_models, models_home
from edgedial.runtime.factory import ears_for, load_understanding, voice_for
from edgedial.runtime.speech import Speech

RECORDING_SECONDS = 2
MIN_PEAK_DECIBELS = -70  # relative to full scale
MAX_CLIPPED_SHARE = 0.001  # of the samples
MIN_TALK_SHARE = 0.2  # of the frames
TEST_LINE = "This is a test of my voice, and of its echo in this room."
NO_REFERENCE = 'The robot can\'t take this voice out of what it hears, so over it, it listens only for "stop".'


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
    check_models(with_whisper=settings.asr == "whisper")
    ears_for(settings)
    return f"They load from {models_home()}."


def _check_microphone(settings: Settings) -> str:
    with closing(Microphone(settings.microphone, settings.channel)) as microphone:
        sound = _recorded(microphone)
    loudness = np.abs(sound)
    if not loudness.size:
        raise DeviceError(f"{microphone.description}: sends no sound. Plug it in again.")
    if not loudness.any():
        raise DeviceError(f"{microphone.description}: sends only zeros. Unmute it in alsamixer, or choose another.")
    peak = 20 * math.log10(loudness.max())
    if peak < MIN_PEAK_DECIBELS:
        raise DeviceError(f"{microphone.description}: peaks at only {peak:.0f} dB. Raise its gain in alsamixer.")
    if np.mean(loudness > 0.98) > MAX_CLIPPED_SHARE:
        raise DeviceError(f"{microphone.description}: the sound is clipped. Lower its gain in alsamixer.")
    return f"{microphone.description}, peaking at {peak:.0f} dB. {_talk_in(sound)}"


def _recorded(microphone: Microphone) -> Samples:
    parts, deadline = [np.empty(0, np.float32)], time.monotonic() + 3 * RECORDING_SECONDS
    while sum(map(len, parts)) < RECORDING_SECONDS * RATE and time.monotonic() < deadline:
        parts += [block.samples] if (block := microphone.read(0.1)) else []
    return np.concatenate(parts)


def _talk_in(sound: Samples) -> str:
    """Say how loud the room's talk is, if there is any."""
    if missing_models(with_whisper=False):
        return ""
    gate, frames = Gate(Network(gate_model(), 1)), sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    powers = [frame_power(frame) / FRAME for frame in frames if gate.speech_probability(frame) > 0.5]
    if len(powers) < MIN_TALK_SHARE * len(frames):
        return "Nobody is talking."
    level, margin = (10 * math.log10(power) for power in (level_of(powers), tuning.standing_out))
    return f"There is talk at {level:.0f} dB. To be heard through it, a user must reach {level + margin:.0f} dB."


def _check_speaker(settings: Settings) -> str:
    voice = voice_for(settings, is_live=True)
    if settings.voice == "none":
        return "Not used, as the settings say."
    if voice is None:
        raise DeviceError("There is no voice. Install espeak-ng, or set `voice`.")
    if isinstance(voice, ProgramVoice):
        return f"Not used, as your program speaks. {NO_REFERENCE}"
    with closing(Speech(voice)) as speech:
        echo = _echo_of_test(speech, settings)
    said = f'The robot said "{TEST_LINE}" If you heard nothing, check the volume, or set `speaker`.'
    return f"{said} {echo if isinstance(voice, KnownVoice) else NO_REFERENCE}"


def _echo_of_test(speech: Speech, settings: Settings) -> str:
    """Speak the test line, and say how much of it the robot would still hear."""
    heard = left = 0.0
    with closing(Microphone(settings.microphone, settings.channel, patient=True)) as microphone:
        is_hearing = bool(_recorded(microphone).size)
        speech.add(TEST_LINE)
        speech.advance()
        while speech.is_busy:
            if block := microphone.read(0.05):
                heard += float(block.samples @ block.samples)
                left += sum(float(part.samples @ part.samples) for part in speech.in_sound.sliced(block))
            speech.advance()
        left += sum(float(part.samples @ part.samples) for part in speech.in_sound.flush())
    if speech.trouble:
        raise DeviceError(speech.trouble)
    if not (is_hearing and heard):
        return "Its echo could not be measured."
    return f"Taking it out of the microphone's sound left {10 * math.log10(left / heard + 1e-6):.0f} dB."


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
