"""An opt-in record of turns, in a folder of bounded size. Each entry is a JSON file, and for speech a WAV beside it."""

import logging
from collections import deque
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import soundfile
from pydantic import BaseModel, Field, ValidationError

from edgedial.asr.utterance import Utterance
from edgedial.audio import RATE
from edgedial.config.settings import Settings
from edgedial.dialogue.conversation import Conversation
from edgedial.dialogue.interpretation import Circumstances, Prominence
from edgedial.domain.loading import Domain
from edgedial.domain.schema import Lists
from edgedial.errors import InputError
from edgedial.language.text import printable
from edgedial.protocol.calls import Call, Decision, Report
from edgedial.protocol.events import Beliefs, Event, Reason, Topic
from edgedial.session import Cause, Session, UserTurn

FORMAT = 1  # fields with defaults may be added to it
PATTERN = f"turn-{'[0-9]' * 9}"
log = logging.getLogger(__name__)


class RecordedTurn(BaseModel, defer_build=True):
    """What was heard, and its circumstances."""

    alternatives: list[tuple[str, float]]
    ended: str
    addressed: bool
    clipped: bool
    prominence: Prominence = "clear"
    is_immediate: bool = True
    is_early: bool = False
    interrupts: bool = False
    is_late: bool = False
    is_drowned: bool = False

    @classmethod
    def of(cls, turn: UserTurn) -> "RecordedTurn":
        heard = turn.utterance.heard
        alternatives = [(transcript.text, transcript.probability) for transcript in heard.alternatives]
        return cls(alternatives=alternatives, ended=heard.ended, **asdict(turn.circumstances))

    def circumstances(self) -> Circumstances:
        return Circumstances(**self.model_dump(exclude={"alternatives", "ended"}))


class Entry(BaseModel, defer_build=True):
    """One move of the dialogue, with all that is needed to make it again."""

    edgedial_turn: int = FORMAT
    settings: Settings
    lists: Lists  # those that were changed while running
    subscribed: list[Topic] = []
    fresh: bool  # it owes nothing to earlier entries but their plans, so a replay can start here
    has_sent: bool = False  # there were such plans
    cause: RecordedTurn | Annotated[Call | Decision | Report, Field(discriminator="call")] | Reason
    events: list[dict[str, Any]]
    beliefs: list[dict[str, Any]]


class Recorder:
    def __init__(self, folder: Path, settings: Settings, domain: Domain) -> None:
        self._folder, self._settings = folder, settings.with_paths_from(Path.cwd())
        self._lists, self._has_failed = domain.spec.lists, False
        self._before: Conversation | None = None
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self._files = deque((path, path.stat().st_size) for path in sorted(folder.glob(f"{PATTERN}.*")))
        except OSError as error:
            raise InputError(f"{folder}: can't record here ({error.strerror}).") from error
        self._size = sum(size for _, size in self._files)
        self._number = _number(self._files[-1][0]) if self._files else 0

    def observe(self, session: Session, cause: Cause, events: list[Event]) -> None:
        before, conversation = self._before, session.conversation
        entry = Entry(
            settings=self._settings,
            lists={name: now for name, now in session.domain.spec.lists.items() if now != self._lists.get(name)},
            subscribed=sorted(conversation.setup.subscribed),
            fresh=before is None or (before.is_fresh and before.open_call is None),
            has_sent=before is not None and bool(before.execution.sizes),
            cause=RecordedTurn.of(cause) if isinstance(cause, UserTurn) else cause,
            events=[event.to_json() for event in events if not isinstance(event, Beliefs)],
            beliefs=session.belief.shown().to_json()["beliefs"],
        )
        self._before, self._number = conversation, self._number + 1
        try:
            utterance = cause.utterance if isinstance(cause, UserTurn) else None
            self._write(self._folder / f"turn-{self._number:09}", entry, utterance)
        except (OSError, soundfile.LibsndfileError) as error:
            # A full disk must not silence the robot.
            if not self._has_failed:
                log.warning("%s", printable(f"{self._folder}: turns are not being recorded ({error})."))
            self._has_failed = True

    def _write(self, stem: Path, entry: Entry, utterance: Utterance | None) -> None:
        paths = [stem.with_suffix(".json")]
        if utterance and utterance.samples is not None and utterance.heard.ended != "too_long":
            paths.append(stem.with_suffix(".wav"))
            soundfile.write(paths[1], utterance.samples, RATE, "FLOAT")  # exactly what the recognizer got
        paths[0].write_text(entry.model_dump_json(indent=1), encoding="utf-8")
        for path in paths:
            self._files.append((path, path.stat().st_size))
            self._size += self._files[-1][1]
        while self._size > 1e6 * self._settings.record_mb:
            oldest, size = self._files.popleft()
            oldest.unlink(missing_ok=True)
            self._size -= size


def read_entry(path: Path) -> Entry:
    try:
        entry = Entry.model_validate_json(path.read_bytes())
    except (OSError, ValidationError, InputError) as error:
        raise InputError(f"{path}: not a recorded turn, or a damaged one.") from error
    if entry.edgedial_turn != FORMAT:
        raise InputError(f"{path}: of format {entry.edgedial_turn}, but this edgedial reads {FORMAT}. Upgrade it.")
    return entry


def _number(path: Path) -> int:
    return int(path.name[5:14])
