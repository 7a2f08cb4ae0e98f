"""The `edgedial` command."""

import gc
import io
import logging
import os
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from edgedial.cli import commands, doctoring, replaying, scoring
from edgedial.cli.output import complain
from edgedial.domain.schema import Confirmation
from edgedial.errors import EdgedialError, InputError
from edgedial.service.systemd import JournalFormatter
from edgedial.settings import MAX_THREADS, Recognizer
from edgedial.understanding.choice import TrackerName

Command = Callable[[Namespace], int]


def main(argv: Sequence[str] | None = None) -> int:
    gc.freeze()  # the modules stay, so the collector need not go over them again, or at exit
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an ASCII locale must not stop the robot
    handler = logging.StreamHandler()
    handler.setFormatter(JournalFormatter() if JournalFormatter.is_wanted() else None)
    logging.basicConfig(format="%(message)s", handlers=[handler])
    logging.getLogger("edgedial").setLevel(logging.INFO)
    try:
        command: Command = args.command
        return command(args)
    except EdgedialError as error:
        complain(error)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
        return 1


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(version("edgedial"))
        parser.exit()


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="edgedial", description="Offline spoken dialogue for service robots.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Command) -> ArgumentParser:
        each = choices.add_parser(command.__name__, help=command.__doc__, description=command.__doc__)
        each.set_defaults(command=command)
        each.add_argument("--domain", metavar="NAME|PATH", help="home (the default), cafe, concierge, or a YAML file")
        each.add_argument("--config", metavar="FILE", type=Path, help="a settings file; options override it")
        each.add_argument("--json", action="store_true", help="print one JSON object a line")
        each.add_argument("--arena", metavar="DIR", help="take the vocabulary from RoboCup@Home's files")
        each.add_argument("--asr", choices=get_args(Recognizer), help="the recognizer (default: whisper)")
        each.add_argument("--vosk-model", metavar="FOLDER", help="for --asr vosk")
        each.add_argument("--tracker", choices=get_args(TrackerName), help="default: that of the model, if any")
        each.add_argument("--model", metavar="BUNDLE", help="a trained model, in place of the domain's")
        each.add_argument("--threads", metavar="N", type=_number(1, MAX_THREADS), help="default: 2")
        return each

    run, chat, parse, check, setup = map(
        add, (commands.run, commands.chat, commands.parse, commands.check, commands.setup)
    )
    doctor, score, replay = map(add, (doctoring.doctor, scoring.score, replaying.replay))
    for each in run, chat, parse, replay:
        each.add_argument("--confirm", choices=get_args(Confirmation), help="when to read a plan back first")
    for each in run, chat:
        each.add_argument("--record", metavar="FOLDER", help="keep each turn, with its sound, for `replay`")
    for each in run, doctor:
        each.add_argument("--microphone", metavar="NAME", help="a part of the device's name")
        each.add_argument("--channel", metavar="N", type=_number(0, 255), help="of the microphone (default: 0)")
        each.add_argument("--speaker", metavar="NAME", help="a part of the device's name")
        each.add_argument("--voice", metavar="VOICE", help="espeak-ng, a Piper .onnx file, program, or none")
        each.add_argument("--voice-command", metavar="COMMAND", help="speaks the text on its standard input")
        each.add_argument("--socket", metavar="PATH", help="a Unix socket for events and calls")
    run.add_argument("--address", metavar="WORD", help="take only commands that come with this word")
    run.add_argument(
        "--input",
        nargs="+",
        action="extend",
        metavar="FILE",
        help="recordings, one turn each, in place of the microphone; - is 16 kHz mono 16-bit on standard input",
    )
    parse.add_argument("files", nargs="*", metavar="FILE", help="with none, each line of standard input")
    check.add_argument("file", nargs="?", metavar="DOMAIN", help="the same as --domain")
    setup.add_argument("--from", dest="source", metavar="FOLDER", type=Path, help="stock models, in place of the hub")
    score.add_argument("labels", type=Path, metavar="FILE", help="CSV or JSON lines")
    replay.add_argument("folder", type=Path, metavar="FOLDER")
    return parser


def _number(least: int, most: int) -> Callable[[str], int]:
    def checked(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return checked
