"""One function for each command. Its docstring is its help, and it returns the exit status."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from time import perf_counter

from edgedial.audio import Samples
from edgedial.audio.files import read_audio, read_stream
from edgedial.audio.microphone import read_microphone
from edgedial.cli.output import complain, print_events, print_json
from edgedial.domain.loading import load_domain
from edgedial.ears import load_ears
from edgedial.errors import DamagedModelError, InputError, TooLongError
from edgedial.events import Event, Heard
from edgedial.models.store import models_home, speech_models
from edgedial.session import MAX_TEXT, Session
from edgedial.settings import Settings
from edgedial.text import printable
from edgedial.understanding.choice import load_tracker


def run(args: Namespace, settings: Settings) -> int:
    """Hold spoken dialogues, from the microphone or from recordings."""
    session = _session(settings, hears=True)
    if not args.input:
        print_events(_streamed(session, read_microphone()), args.json)
    for name in args.input or ():
        if name == "-":
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                print_events(_streamed(session, read_stream(stream)), args.json)
        else:
            # A bad file ends the run: the next may be a "yes" to a question that was never asked.
            print_events(session.recording(read_audio(name)), args.json)
    return 0


def chat(args: Namespace, settings: Settings) -> int:
    """Hold the same dialogue, typed: one turn a line."""
    session = _session(settings, hears=False)
    typing = sys.stdin.isatty() and not args.json
    for line in _typed_lines(prompt="you    " if typing else ""):
        if line.strip():
            print_events((each for each in session.text(line) if not (typing and isinstance(each, Heard))), args.json)
    return 0


def parse(args: Namespace, settings: Settings) -> int:
    """Understand each audio file, or each line of standard input, on its own."""
    session = _session(settings, hears=bool(args.files))
    status = 0
    for given in args.files or _typed_lines():
        origin = {"file": given} if args.files else {}
        try:
            print_json(origin | session.parse(read_audio(given) if args.files else given).to_json())
        except InputError as error:
            print_json(origin | {"error": str(error), "text": "", "act": "none", "confidence": 0.0, "steps": []})
            complain(error)
            status = status if isinstance(error, TooLongError) else 2
    return status


def check(args: Namespace, settings: Settings) -> int:
    """Validate a domain, arena and model, and say what is wrong, by file and line."""
    try:
        domain = load_domain(args.file or settings.domain, settings.arena)
        load_tracker(domain, settings.tracker, settings.model)
    except InputError as error:
        if args.json:
            print_json({"ok": False, "errors": error.args})
        raise
    if args.json:
        print_json({"ok": True, "errors": []})
    else:
        print(printable(f"{domain.path}: OK. Tasks: {', '.join(domain.spec.tasks)}."))
    return 0


def setup(args: Namespace, settings: Settings) -> int:
    """Download and prepare the speech models, once."""
    speech_models(args.source)
    try:
        load_ears(settings.threads)
    except DamagedModelError:
        speech_models(args.source, rebuild=True)
        load_ears(settings.threads)
    if args.json:
        print_json({"models": str(models_home())})
    else:
        print(printable(f"The speech models are ready in {models_home()}."))
    return 0


def _session(settings: Settings, hears: bool) -> Session:
    domain = load_domain(settings.domain, settings.arena)
    tracker = load_tracker(domain, settings.tracker, settings.model)
    return Session(domain, load_ears(settings.threads) if hears else None, settings.confirm, perf_counter, tracker)


def _streamed(session: Session, chunks: Iterable[Samples]) -> Iterator[Event]:
    for chunk in chunks:
        yield from session.stream(chunk)
    yield from session.end_stream()


def _typed_lines(prompt: str = "") -> Iterator[str]:
    """Of a line past the limit, only enough is kept for the session to refuse it."""
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        print(prompt, end="", flush=True)
        while line := typed.readline(MAX_TEXT + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = typed.readline(1 << 16)
            yield line.removesuffix("\n")
            print(prompt, end="", flush=True)
