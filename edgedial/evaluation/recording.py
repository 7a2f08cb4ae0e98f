"""An opt-in record of turns, in a folder of bounded size. Each entry is a JSON file, and for speech a WAV beside it."""

import logging
from collections import deque
from pathlib import Path
from typing import Any

import soundfile
from pydantic import BaseModel, ValidationError

from edgedial.audio import RATE
from edgedial.config.settings import Settings
from edgedial.dialogue.belief import TASK
from edgedial.domain.loading import Domain
from edgedial.domain.schema import Lists
from edgedial.errors import InputError
from edgedial.language.text import printable
from edgedial.protocol.calls import Call
from edgedial.protocol.events import Ending, Event, Heard, Reason, rounded
from edgedial.session import Session

FORMAT = 1
PATTERN = f"turn-{'[0-9]' * 9}"
log = logging.getLogger(__name__)


class RecordedTurn(BaseModel, defer_build=True):
    alternatives: list[tuple[str, float]]
    ended: Ending
    addressed: bool
    clipped: bool


class Entry(BaseModel, defer_build=True):
    edgedial_turn: int = FORMAT
    settings: Settings
    lists: Lists  # those that were changed while running
    fresh: bool  # it owes nothing to earlier entries, so a replay can start here
    cause: RecordedTurn | Call | Reason
    events: list[dict[str, Any]]
    beliefs: list[dict[str, Any]]


class Recorder:
    def __init__(self, folder: Path, settings: Settings, domain: Domain) -> None:
        self._folder, self._settings = folder, settings.with_paths_from(Path.cwd())
        self._lists, self._was_fresh, self._has_failed = domain.spec.lists, True, False
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self._files = deque((path, path.stat().st_size) for path in sorted(folder.glob(f"{PATTERN}.*")))
        except OSError as error:
            raise InputError(f"{folder}: can't record here ({error.strerror}).") from error
        self._size = sum(size for _, size in self._files)
        self._number = _number(self._files[-1][0]) if self._files else 0

    def observe(self, session: Session, cause: Heard | Call | Reason, addressed: bool, events: list[Event]) -> None:
        heard = cause if isinstance(cause, Heard) else None
        entry = Entry(
            settings=self._settings,
            lists={name: each for name, each in session.domain.spec.lists.items() if each != self._lists.get(name)},
            fresh=self._was_fresh,
            cause=_turn(cause, addressed) if isinstance(cause, Heard) else cause,
            events=[each.to_json() for each in filter(None, [heard])] + [each.to_json() for each in events],
            beliefs=[
                {"step": key, "slot": slot if slot != TASK else "task", "value": value.value, "belief": rounded(belief)}
                for (key, slot), values in session.belief.slots.items()
                for value, belief in values.items()
            ],
        )
        self._was_fresh, self._number = session.is_fresh, self._number + 1
        try:
            self._write(self._folder / f"turn-{self._number:09}", entry, heard)
        except (OSError, soundfile.LibsndfileError) as error:
            # A full disk must not silence the robot.
            if not self._has_failed:
                log.warning("%s", printable(f"{self._folder}: turns are not being recorded ({error})."))
            self._has_failed = True

    def _write(self, stem: Path, entry: Entry, heard: Heard | None) -> None:
        paths = [stem.with_suffix(".json")]
        if heard and heard.samples is not None and heard.ended != "too_long":
            paths.append(stem.with_suffix(".wav"))
            soundfile.write(paths[1], heard.samples, RATE, "FLOAT")  # exactly what the recognizer got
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
    except (OSError, ValidationError) as error:
        raise InputError(f"{path}: not a recorded turn, or a damaged one.") from error
    if entry.edgedial_turn != FORMAT:
        raise InputError(f"{path}: of format {entry.edgedial_turn}, but this edgedial reads {FORMAT}. Upgrade it.")
    return entry


def _turn(heard: Heard, addressed: bool) -> RecordedTurn:
    alternatives = [(each.text, each.probability) for each in heard.alternatives]
    return RecordedTurn(alternatives=alternatives, ended=heard.ended, addressed=addressed, clipped=heard.is_clipped)


def _number(path: Path) -> int:
    return int(path.name[5:14])
