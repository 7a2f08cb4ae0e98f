"""The time of a conversation, which has no clock of its own."""

from collections.abc import Callable
from typing import NamedTuple


class Moment(NamedTuple):
    timed: float
    streamed: float


class Clock:
    """Time passes by the caller's timer, and by sound that comes with no time of capture, as a file's does.

    The two may measure the same seconds, so the larger counts, and not the sum.
    """

    def __init__(self, timer: Callable[[], float]) -> None:
        self.timer = timer
        self.streamed = 0.0

    @property
    def is_running(self) -> bool:
        return self.timer is not float or self.streamed > 0

    def now(self) -> Moment:
        return Moment(self.timer(), self.streamed)

    def since(self, moment: Moment) -> float:
        return max(self.timer() - moment.timed, self.streamed - moment.streamed)

    def chunk(self, seconds: float, age: float | None) -> "Chunk":
        """Start on a chunk of sound, whose end was captured `age` seconds ago, if that is known."""
        return Chunk(self, self.now(), seconds, age)


class Chunk(NamedTuple):
    clock: Clock
    arrived: Moment
    seconds: float
    age: float | None

    def reach(self, unread: float) -> float:
        """Move on to where `unread` seconds are left, and give the time since that sound was captured."""
        if self.age is not None:
            return self.age + unread + self.clock.timer() - self.arrived.timed
        self.clock.streamed = max(self.clock.streamed, self.arrived.streamed + self.seconds - unread)
        return 0
