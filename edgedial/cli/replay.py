"""`edgedial replay`."""

from argparse import Namespace
from collections.abc import Iterable
from itertools import dropwhile
from pathlib import Path
from typing import Any

from edgedial.audio.files import read_audio
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import print_json, report
from edgedial.cli.view import View
from edgedial.config.settings import Settings
from edgedial.domain.schema import Lists
from edgedial.errors import InputError
from edgedial.evaluation.recording import PATTERN, Entry, RecordedTurn, read_entry
from edgedial.protocol.events import Event, Heard, Transcript
from edgedial.runtime.factory import open_session
from edgedial.session import Session


def replay(args: Namespace) -> int:
    paths = sorted(args.folder.glob(f"{PATTERN}.json"))
    hears = any(args.folder.glob(f"{PATTERN}.wav"))
    session: Session | None = None
    lists: Lists = {}
    opened_with, count, differing = Settings(), 0, []
    # The oldest entries are deleted first, so a recording may begin in the middle of a dialogue.
    for path in list(dropwhile(lambda each: not read_entry(each).fresh, paths)) or paths:
        entry = read_entry(path)
        settings = settings_of(args, entry.settings).model_copy(update={"record": None})
        if session is None or settings != opened_with:
            session = open_session(settings, hears, timer=float)
            opened_with, lists = settings, {}
            domain = session.domain
        if entry.lists != lists:
            session.set_domain(domain.changed(lists=domain.spec.lists | (lists := entry.lists)))
        for event in (events := _replayed(session, entry, path.with_suffix(".wav"))):
            print_json(event.to_json()) if args.json else View(session).show(event)
        count += 1
        if _essence(each.to_json() for each in events) != _essence(entry.events):
            differing.append(path.name)
    if not count:
        raise InputError(f"{args.folder}: holds no recorded dialogue. `edgedial run --record FOLDER` makes one.")
    summary = f"{count - len(differing)} of {count} entries gave the recorded events."
    report(args.json, {"event": "replayed", "entries": count, "differing": differing}, *differing, summary)
    return 1 if differing else 0


def _replayed(session: Session, entry: Entry, sound: Path) -> list[Event]:
    cause = entry.cause
    if entry.fresh:
        session.end("expired")
    if isinstance(cause, str):
        return session.end(cause)
    if not isinstance(cause, RecordedTurn):
        return session.begin(cause)
    transcripts = [Transcript(*pair) for pair in cause.alternatives]
    samples = read_audio(sound) if sound.exists() else None
    if session.ears and samples is not None:
        recognition = session.ears.recognizer.begin(session.expectation())
        recognition.feed(samples)
        transcripts = recognition.transcripts()
    return session.respond(
        Heard(tuple(transcripts), cause.ended, is_clipped=cause.clipped, samples=samples), cause.addressed
    )


def _essence(events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Without what differs from run to run, or in the last digits from one CPU to another."""
    passing = ("id", "timings", "confidence", "alternatives")
    return [{name: value for name, value in each.items() if name not in passing} for each in events]
