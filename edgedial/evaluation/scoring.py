"""Compares what was understood with what a label says."""

from dataclasses import dataclass

from edgedial.dialogue.parsing import Parse
from edgedial.evaluation.labels import Meaning
from edgedial.language.text import plain_words


@dataclass
class Tally:
    """The counts so far. A result is sure if its confidence is over `threshold`, or it has no steps."""

    threshold: float
    total: int = 0
    right: int = 0
    right_and_sure: int = 0
    wrong_and_sure: int = 0  # with steps, so that the robot would have done something else

    def add(self, result: Parse, wanted: Meaning) -> bool:
        """Count a result, and say whether it is right."""
        got = [(step.task, {slot: str(value.value) for slot, value in step.slots.items()}) for step in result.steps]
        is_right = _plain(got) == _plain(wanted)
        is_sure = not result.steps or result.confidence > self.threshold
        self.total += 1
        self.right += is_right
        self.right_and_sure += is_right and is_sure
        self.wrong_and_sure += not is_right and is_sure and bool(result.steps)
        return is_right


def _plain(steps: Meaning) -> object:
    return [(task, {slot: plain_words(value) for slot, value in slots.items()}) for task, slots in steps]
