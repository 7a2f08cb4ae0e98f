"""One function for each command. It returns the exit status."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from edgedial.adapters.daemon import Daemon
from edgedial.adapters.systemd import Notifier
from edgedial.asr.vosk import VoskRecognizer
from edgedial.audio.files import read_audio
from edgedial.audio.microphone import Microphone
from edgedial.audio.sources import Pipe, Source
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import complain, print_json, report
from edgedial.cli.view import printer, topics_shown
from edgedial.errors import DamagedModelError, InputError, TooLongError
from edgedial.models.store import check_models, gate_model, models_home, speech_models
from edgedial.protocol.calls import MAX_TEXT
from edgedial.protocol.events import Event
from edgedial.runtime.factory import ears_for, load_understanding, open_session, voice_for
from edgedial.runtime.robot import Robot
from edgedial.session import Session


def run(args: Namespace) -> int:
    settings, notifier = settings_of(args), Notifier()
    session = open_session(settings, hears=True)
    show, topics = printer(args.json), topics_shown(args.json)

    def serve(source: Source) -> None:
        session.warm_up()
        robot = Robot(session, source, voice_for(settings, is_live=not args.input))
        broken: list[BrokenPipeError] = []

        def show_or_end(event: Event) -> None:
            """When the reader of our output has gone, the command ends, as any does in a pipeline."""
            try:
                show(event)
            except BrokenPipeError as error:
                broken.append(error)
                robot.stop()

        robot.attach(show_or_end, topics)
        Daemon(robot, lambda: settings_of(args), notifier).run(settings.socket)
        if broken:
            raise broken[0]

    session.subscribe(*topics)
    if not args.input:
        # At boot the device may come later than the service.
        serve(Microphone(settings.microphone, settings.channel, patient=bool(notifier)))
    for name in args.input or ():
        if name == "-":
            serve(Pipe(sys.stdin.fileno()))
        else:
            # A bad file ends the run: the next may be a "yes" to a question that was never asked.
            for event in session.recording(read_audio(name)):
                show(event)
    return 0


def chat(args: Namespace) -> int:
    session = _addressed_session(args, hears=False)
    typing = sys.stdin.isatty() and not args.json
    show = printer(args.json, shows_heard=not typing)
    session.subscribe(*topics_shown(args.json))
    for line in _typed_lines(prompt="you    " if typing else ""):
        for event in session.text(line) if line.strip() else ():
            show(event)
    return 0


def parse(args: Namespace) -> int:
    session = _addressed_session(args, hears=bool(args.files))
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


def check(args: Namespace) -> int:
    try:
        settings = settings_of(args)
        domain, _ = load_understanding(settings.model_copy(update={"domain": args.file or settings.domain}))
        unknown = VoskRecognizer(folder).unknown_words(domain.guide) if (folder := settings.vosk_folder) else []
    except InputError as error:
        if args.json:
            print_json({"ok": False, "errors": error.args})
        raise
    lines = [f"{domain.path}: OK. Tasks: {', '.join(domain.spec.tasks)}."]
    if unknown:
        lines.append(f"This Vosk model can't hear: {', '.join(unknown)}. Give each an alias in words that it knows.")
    report(args.json, {"ok": True, "errors": [], **({"unknown_words": unknown} if folder else {})}, *lines)
    return 0


def setup(args: Namespace) -> int:
    settings = settings_of(args)

    def prepare(rebuild: bool) -> None:
        gate_model(rebuild) if settings.vosk_folder else speech_models(args.source, rebuild=rebuild)
        check_models(with_whisper=not settings.vosk_folder)
        ears_for(settings)

    try:
        prepare(rebuild=False)
    except DamagedModelError:
        prepare(rebuild=True)
    report(args.json, {"models": str(models_home())}, f"The speech models are ready in {models_home()}.")
    return 0


def _addressed_session(args: Namespace, hears: bool) -> Session:
    return open_session(settings_of(args).model_copy(update={"overhear": True}), hears)


def _typed_lines(prompt: str = "") -> Iterator[str]:
    """The lines of standard input. Of one past the limit, only enough is kept for the session to refuse it."""
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as typed:
        print(prompt, end="", flush=True)
        while line := typed.readline(MAX_TEXT + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = typed.readline(1 << 16)
            yield line.removesuffix("\n")
            print(prompt, end="", flush=True)
