"""From settings to a session and a robot."""

import logging
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

from edgedial.asr.listener import Ears
from edgedial.asr.loading import load_ears
from edgedial.asr.take import Timer
from edgedial.audio.loudspeaker import Loudspeaker
from edgedial.audio.microphone import Microphone
from edgedial.audio.synthesis import Espeak, Piper
from edgedial.audio.voices import Command, ProgramVoice, Voice
from edgedial.config.settings import Settings, as_setting, load_settings
from edgedial.domain.loading import Domain, load_domain
from edgedial.errors import InputError
from edgedial.evaluation.recording import Recorder
from edgedial.protocol.events import Event
from edgedial.runtime.robot import Robot
from edgedial.session import Session
from edgedial.understanding.trackers import Tracker, load_tracker

log = logging.getLogger(__name__)


def open_robot(
    config: str | Path | None = None,
    *,
    on_event: Callable[[Event], None] | None = None,
    hears: bool = True,
    **options: Any,
) -> Robot:
    """Start a robot. `options` are those of a settings file, and override `config`.

    Unless it `hears`, it has no microphone, and by default no voice: feed it text or transcripts.
    """
    stored = load_settings(Path(config)) if config else Settings()
    given = {name: as_setting(value) if isinstance(value, Path) else value for name, value in options.items()}
    settings = stored.overridden({"overhear": "overhear" in stored.model_fields_set and stored.overhear} | given)
    session = open_session(settings, hears)
    session.warm_up()
    robot = Robot(
        session, Microphone(settings.microphone, settings.channel) if hears else None, voice_for(settings, hears)
    )
    robot.on_event += filter(None, [on_event])
    return robot.start()


def open_session(settings: Settings, hears: bool, timer: Timer = perf_counter) -> Session:
    """Make the session that `settings` describe, with speech models if it `hears`."""
    domain, tracker = load_understanding(settings)  # first, so that a fault in it shows before a long download
    ears = ears_for(settings) if hears else None
    session = Session(domain, ears, settings.confirm, timer, tracker, settings.overhear)
    if settings.record:
        session.observers.append(Recorder(Path(settings.record), settings, domain))
    return session


def load_understanding(settings: Settings) -> tuple[Domain, Tracker]:
    domain = load_domain(settings.domain, settings.arena)
    if settings.address:
        domain = domain.changed(address=[settings.address], only_addressed=True)
    return domain, load_tracker(domain, settings.tracker, settings.model, settings.threads)


def ears_for(settings: Settings) -> Ears:
    return load_ears(settings.threads, settings.vosk_folder)


def voice_for(settings: Settings, is_live: bool) -> Voice | None:
    """The voice that `settings` name. By default it is espeak-ng beside a microphone, and otherwise none."""
    if settings.voice_command:
        try:
            return Command(shlex.split(settings.voice_command) or [""])
        except ValueError as error:
            raise InputError(f"voice_command: {error}.") from error
    if settings.voice == "program":
        return ProgramVoice()
    if settings.voice == "none" or not (settings.voice or is_live):
        return None
    if settings.voice and settings.voice != "espeak-ng":
        return Loudspeaker(Piper(Path(settings.voice)), settings.speaker)
    if not shutil.which("espeak-ng"):
        log.warning("The robot has no voice, and only prints what it says. Install espeak-ng, or set `voice`.")
        return None
    return Loudspeaker(Espeak(), settings.speaker)
