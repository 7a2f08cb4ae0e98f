"""Offline spoken dialogue for service robots: microphone in, confirmed plans out."""

from edgedial.audio.files import read_audio
from edgedial.dialogue.interpretation import Parse
from edgedial.domain.loading import Domain, load_domain
from edgedial.ears import load_ears
from edgedial.errors import EdgedialError
from edgedial.events import Event, Heard, Plan, Say, Stop
from edgedial.plan import Step, Value
from edgedial.session import Session
from edgedial.understanding.choice import load_tracker

__all__ = [
    "Domain",
    "EdgedialError",
    "Event",
    "Heard",
    "Parse",
    "Plan",
    "Say",
    "Session",
    "Step",
    "Stop",
    "Value",
    "load_domain",
    "load_ears",
    "load_tracker",
    "read_audio",
]
