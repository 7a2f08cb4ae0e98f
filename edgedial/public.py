"""The names that `edgedial` offers."""

from edgedial.audio.files import read_audio
from edgedial.dialogue.interpretation import Parse
from edgedial.domain.loading import Domain, load_domain
from edgedial.ears import load_ears
from edgedial.errors import EdgedialError
from edgedial.events import Answer, Ended, Event, Heard, Plan, Said, Say, Stop, Verdict
from edgedial.plan import Step, Value
from edgedial.service.client import Client
from edgedial.service.opening import open_robot
from edgedial.service.robot import Robot
from edgedial.session import Session
from edgedial.understanding.choice import load_tracker

__all__ = [
    "Answer",
    "Client",
    "Domain",
    "EdgedialError",
    "Ended",
    "Event",
    "Heard",
    "Parse",
    "Plan",
    "Robot",
    "Said",
    "Say",
    "Session",
    "Step",
    "Stop",
    "Value",
    "Verdict",
    "load_domain",
    "load_ears",
    "load_tracker",
    "open_robot",
    "read_audio",
]
