"""From settings to a session and a robot."""

import logging
import shlex
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter
from typing import Any

from pydantic import ValidationError

from edgedial.audio.microphone import Microphone
from edgedial.audio.synthesis import Espeak, Piper
from edgedial.audio.voices import Command, Loudspeaker, ProgramVoice, Voice
from edgedial.calls import invalid
from edgedial.domain.loading import Domain, load_domain
from edgedial.ears import LoadingEars, loading_ears
from edgedial.errors import InputError
from edgedial.events import Event
from edgedial.listener import Timer
from edgedial.recording import Recorder
from edgedial.service.robot import Robot
from edgedial.session import Session
from edgedial.settings import Settings, load_settings
from edgedial.understanding.choice import Tracker, load_tracker

log = logging.getLogger(__name__)


def open_robot(
    config: str | Path | None = None,
    *,
    on_event: Callable[[Event], None] | None = None,
    hears: bool = True,
    **options: Any,
) -> Robot:
    """A running robot. `options` are those of a settings file, and override `config`.

    Unless it `hears`, it has no microphone, and by default no voice: feed it text or transcripts.
    """
    stored = load_settings(Path(config)) if config else Settings()
    given = {name: str(value) if isinstance(value, Path) else value for name, value in options.items()}
    try:
        settings = Settings.model_validate({"overhear": False} | stored.model_dump(exclude_unset=True) | given)
    except ValidationError as error:
        raise invalid(error) from error
    session = open_session(settings, loading_ears(settings) if hears else None)
    session.warm_up()
    robot = Robot(
        session, Microphone(settings.microphone, settings.channel) if hears else None, voice_for(settings, hears)
    )
    robot.on_event += filter(None, [on_event])
    return robot.start()


def open_session(settings: Settings, loading: LoadingEars | None, timer: Timer = perf_counter) -> Session:
    domain = _domain_for(settings)
    with ThreadPoolExecutor(1) as aside:
        tracker = aside.submit(_tracker_for, domain, settings)
        ears = loading() if loading else None
    session = Session(domain, ears, settings.confirm, timer, tracker.result())
    session.overhears = settings.overhear
    if settings.record:
        session.observers.append(Recorder(Path(settings.record), settings, domain))
    return session


def load_understanding(settings: Settings) -> tuple[Domain, Tracker]:
    domain = _domain_for(settings)
    return domain, _tracker_for(domain, settings)


def _domain_for(settings: Settings) -> Domain:
    domain = load_domain(settings.domain, settings.arena)
    return domain.changed(address=[settings.address], only_addressed=True) if settings.address else domain


def _tracker_for(domain: Domain, settings: Settings) -> Tracker:
    return load_tracker(domain, settings.tracker, settings.model, settings.threads)


def voice_for(settings: Settings, is_live: bool) -> Voice | None:
    """By default, espeak-ng beside a microphone."""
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
