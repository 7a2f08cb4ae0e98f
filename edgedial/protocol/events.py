"""What a session tells the robot."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from edgedial.protocol.plan import Step, Value

SystemAct = Literal["request", "select", "confirm", "acknowledge", "apologize", "greet", "bye", "inform"]
Reason = Literal["timeout", "cancelled", "stopped", "declined", "gave_up", "expired", "closed"]
Ending = Literal["silence", "end_of_input", "too_long"]


@dataclass(frozen=True)
class Transcript:
    text: str
    probability: float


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
    is_clipped: bool = False  # the speaker had begun before the robot listened, so a "don't" may be lost
    samples: Any = field(default=None, repr=False, compare=False)  # as the recognizer got them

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
    slot: str | None = None  # that is asked for
    choices: tuple[Value, ...] = ()  # that are offered
    steps: tuple[Step, ...] = ()  # that are read back for a yes or no

    def to_json(self) -> dict[str, Any]:
        parts: dict[str, tuple[Value | Step, ...]] = {"choices": self.choices, "steps": self.steps}
        details = {name: [each.to_json() for each in part] for name, part in parts.items() if part}
        return {
            "event": "say",
            "text": self.text,
            "act": self.act,
            **({"slot": self.slot} if self.slot else {}),
            **details,
        }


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


@dataclass(frozen=True)
class Answer:
    """The result of `ask`."""

    value: str | int
    confidence: float
    listed: bool = True  # else it is kept as it was heard

    def to_json(self) -> dict[str, Any]:
        return {"event": "answer", "value": self.value, "confidence": rounded(self.confidence), "listed": self.listed}


@dataclass(frozen=True)
class Verdict:
    """The result of `confirm`. True only for a yes."""

    yes: bool
    confidence: float

    def __bool__(self) -> bool:
        return self.yes

    def to_json(self) -> dict[str, Any]:
        return {"event": "verdict", "yes": self.yes, "confidence": rounded(self.confidence)}


@dataclass(frozen=True)
class Said:
    """The result of `say`."""

    def to_json(self) -> dict[str, Any]:
        return {"event": "said"}


@dataclass(frozen=True)
class Ended:
    """A call or a dialogue is over, with nothing to show. Always false."""

    reason: Reason

    def __bool__(self) -> bool:
        return False

    def to_json(self) -> dict[str, Any]:
        return {"event": "ended", "reason": self.reason}


Result = Plan | Answer | Verdict | Said | Ended
Event = Heard | Say | Stop | Result


def rounded(number: float) -> float:
    return round(float(number), 4)
