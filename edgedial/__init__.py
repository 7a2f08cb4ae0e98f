"""Offline spoken dialogue for service robots: microphone in, confirmed plans out."""

from edgedial.adapters.client import Client
from edgedial.asr.loading import load_ears
from edgedial.audio.files import read_audio
from edgedial.dialogue.parsing import Parse
from edgedial.domain.loading import Domain, load_domain
from edgedial.errors import EdgedialError
from edgedial.protocol.events import (
    Answer,
    Beliefs,
    Ended,
    Event,
    Heard,
    Hush,
    Level,
    Plan,
    Proposal,
    Said,
    Say,
    Stop,
    Unhandled,
    Verdict,
)
from edgedial.protocol.plan import Step, Value
from edgedial.runtime.factory import open_robot
from edgedial.runtime.robot import Robot
from edgedial.session import Session
from edgedial.understanding.trackers import load_tracker

__all__ = [
    "Answer",
    "Beliefs",
    "Client",
    "Domain",
    "EdgedialError",
    "Ended",
    "Event",
    "Heard",
    "Hush",
    "Level",
    "Parse",
    "Plan",
    "Proposal",
    "Robot",
    "Said",
    "Say",
    "Session",
    "Step",
    "Stop",
    "Unhandled",
    "Value",
    "Verdict",
    "load_domain",
    "load_ears",
    "load_tracker",
    "open_robot",
    "read_audio",
]
