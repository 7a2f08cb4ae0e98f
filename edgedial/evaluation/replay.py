"""Runs recorded turns again, and compares the events with those of the recording."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from edgedial.asr.utterance import Utterance
from edgedial.audio.files import read_audio
from edgedial.config.settings import Settings
from edgedial.dialogue.conversation import Conversation
from edgedial.domain.schema import Lists
from edgedial.errors import InputError
from edgedial.evaluation.recording import PATTERN, Entry, RecordedTurn, read_entry
from edgedial.protocol.calls import Call, Reply
from edgedial.protocol.events import Beliefs, Event, Heard, Transcript
from edgedial.session import Session

# These differ from run to run, or in their last digits from one CPU to another.
_PASSING = ("id", "timings", "confidence", "alternatives")


class Replayed(NamedTuple):
    path: Path
    events: list[Event]
    is_same: bool


def replay(
    folder: Path, override: Callable[[Settings], Settings], open_session: Callable[[Settings, bool], Session]
) -> Iterator[Replayed]:
    """Replay each entry with its recorded settings, as `override` changes them."""
    paths, hears = sorted(folder.glob(f"{PATTERN}.json")), any(folder.glob(f"{PATTERN}.wav"))
    if not paths:
        raise InputError(f"{folder}: holds no recorded dialogue. `edgedial run --record FOLDER` makes one.")
    player: _Player | None = None
    # The oldest entries are deleted first, so a recording may begin in the middle of a dialogue.
    for path in list(dropwhile(lambda path: not read_entry(path).fresh, paths)) or paths:
        entry = read_entry(path)
        settings = override(entry.settings).model_copy(update={"record": None})
        if player is None or settings != player.settings:
            player = _Player(open_session(settings, hears), settings)
        events = player.play(entry, path.with_suffix(".wav"))
        yield Replayed(path, events, _essence(event.to_json() for event in events) == _essence(entry.events))


class _Player:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self.settings, self._domain = session, settings, session.domain
        self._lists: Lists = {}
        self._ids: dict[str, str] = {}  # of this run, by those of the recording

    def play(self, entry: Entry, sound: Path) -> list[Event]:
        self._restore(entry)
        events: list[Event] = [event for event in self._caused(entry, sound) if not isinstance(event, Beliefs)]
        recorded = {event["event"]: event["id"] for event in entry.events if "id" in event}
        self._ids |= {recorded[event.event]: event.to_json()["id"] for event in events if event.event in recorded}
        return events

    def _restore(self, entry: Entry) -> None:
        session = self._session
        if entry.lists != self._lists:
            self._lists = entry.lists
            session.set_domain(self._domain.changed(lists=self._domain.spec.lists | entry.lists))
        if entry.fresh:
            # The service may have been restarted here, and then knew of no plan.
            execution = session.conversation.execution
            fresh = Conversation(session.conversation.setup)
            session.conversation = replace(fresh, execution=execution) if entry.has_sent else fresh
        session.subscribe(*entry.subscribed)

    def _caused(self, entry: Entry, sound: Path) -> list[Event]:
        session, cause = self._session, entry.cause
        if isinstance(cause, str):
            return session.end(cause)
        if isinstance(cause, RecordedTurn):
            return session.respond(self._heard_again(cause, sound), cause.circumstances())
        if isinstance(cause, Call):
            return session.begin(cause)
        name = "turn" if isinstance(cause, Reply) else "plan"
        known = self._ids.get(getattr(cause, name))
        return session.control(cause.model_copy(update={name: known})) if known else []

    def _heard_again(self, turn: RecordedTurn, sound: Path) -> Utterance:
        transcripts = [Transcript(*pair) for pair in turn.alternatives]
        samples = read_audio(sound) if sound.exists() else None
        if self._session.ears and samples is not None:
            recognition = self._session.ears.recognizer.begin(self._session.expectation())
            recognition.feed(samples)
            transcripts = recognition.transcripts()
        return Utterance(Heard(tuple(transcripts), turn.ended), samples)


def _essence(events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{name: value for name, value in event.items() if name not in _PASSING} for event in events]
