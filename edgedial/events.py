"""What a session tells the robot."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from edgedial.asr import Transcript
from edgedial.plan import Step

SystemAct = Literal["request", "confirm", "acknowledge", "apologize", "greet", "bye"]
Ending = Literal["silence", "end_of_input", "too_long"]


@dataclass(frozen=True)
class Timings:
    """Seconds of audio since the stream or file began, and milliseconds of computing."""

    speech_start: float = 0
    speech_end: float = 0
    wait: float = 0  # of audio, from the end of speech to the end of the turn
    gate_ms: float = 0
    recognition_ms: float = 0
    understanding_ms: float = 0


@dataclass(frozen=True)
class Heard:
    alternatives: tuple[Transcript, ...]  # best first
    ended: Ending = "end_of_input"
    timings: Timings = Timings()

    @property
    def text(self) -> str:
        return self.alternatives[0].text if self.alternatives else ""

    def to_json(self) -> dict[str, Any]:
        alternatives = [{"text": each.text, "confidence": rounded(each.probability)} for each in self.alternatives]
        return {
            "event": "heard",
            **(alternatives[0] if alternatives else {"text": "", "confidence": 0.0}),
            "alternatives": alternatives,
            "ended": self.ended,
            "timings": {name: rounded(value) for name, value in asdict(self.timings).items()},
        }


@dataclass(frozen=True)
class Say:
    text: str
    act: SystemAct

    def to_json(self) -> dict[str, Any]:
        return {"event": "say", "text": self.text, "act": self.act}


@dataclass(frozen=True)
class Plan:
    """The only event on which a robot acts."""

    steps: tuple[Step, ...]
    confidence: float
    id: str

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"event": "plan", "id": self.id, "steps": steps, "confidence": rounded(self.confidence)}


@dataclass(frozen=True)
class Stop:
    def to_json(self) -> dict[str, Any]:
        return {"event": "stop"}


Event = Heard | Say | Plan | Stop


def rounded(number: float) -> float:
    return round(float(number), 4)
