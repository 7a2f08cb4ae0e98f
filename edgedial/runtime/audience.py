"""Who gets the robot's events. The optional ones go only to those who have asked for them."""

import logging
from collections.abc import Callable, Iterable

from edgedial.protocol.events import TOPICS, Event, Topic

Receiver = Callable[[Event], object]
log = logging.getLogger(__name__)


class Audience:
    def __init__(self) -> None:
        self.program: list[Receiver] = []  # the `on_event` functions, which share one subscription
        self.program_topics: frozenset[Topic] = frozenset()
        self.adapters: dict[Receiver, frozenset[Topic]] = {}

    @property
    def topics(self) -> frozenset[Topic]:
        return self.program_topics.union(*self.adapters.values())

    def tell(self, event: Event) -> None:
        for receiver, topics in [*((own, self.program_topics) for own in self.program), *self.adapters.items()]:
            if is_wanted(event, topics):
                deliver(event, receiver)


def is_wanted(event: Event, topics: Iterable[Topic]) -> bool:
    return event.event not in TOPICS or event.event in topics


def deliver(event: Event, receiver: Receiver) -> None:
    """A receiver's fault is logged. It must not keep the event from others, or stop the robot."""
    try:
        receiver(event)
    except Exception:
        log.exception("An `on_event` function failed.")
