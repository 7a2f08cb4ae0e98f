"""The `edgedial` command."""

import logging
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from edgedial.cli import commands
from edgedial.cli.output import complain
from edgedial.errors import EdgedialError, InputError
from edgedial.settings import MAX_THREADS, Settings, load_settings
from edgedial.understanding.choice import TrackerName

Command = Callable[[Namespace, Settings], int]


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("edgedial").setLevel(logging.INFO)
    try:
        stored = load_settings(args.config) if args.config else Settings()
        given = {name: value for name, value in vars(args).items() if name in Settings.model_fields and value}
        command: Command = args.command
        return command(args, stored.model_copy(update=given))
    except EdgedialError as error:
        complain(error)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
        return 1


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="edgedial", description="Offline spoken dialogue for service robots.")
    parser.add_argument("--version", action="version", version=version("edgedial"))
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Command) -> ArgumentParser:
        each = choices.add_parser(command.__name__, help=command.__doc__, description=command.__doc__)
        each.set_defaults(command=command)
        each.add_argument("--domain", metavar="NAME|PATH", help="home (the default), cafe, or a YAML file")
        each.add_argument("--config", metavar="FILE", type=Path, help="a settings file; options override it")
        each.add_argument("--json", action="store_true", help="print one JSON object a line")
        each.add_argument("--arena", metavar="DIR", help="take the vocabulary from RoboCup@Home's files")
        each.add_argument("--asr", choices=["whisper"], help="the recognizer")
        each.add_argument("--tracker", choices=get_args(TrackerName), help="default: bert if there is a model")
        each.add_argument("--model", metavar="BUNDLE", help="a trained model, in place of the domain's")
        each.add_argument("--threads", metavar="N", type=_threads, help="for recognition (default: 2)")
        return each

    run, chat, parse, check, setup = map(
        add, (commands.run, commands.chat, commands.parse, commands.check, commands.setup)
    )
    for each in run, chat, parse:
        modes = get_args(Settings.model_fields["confirm"].annotation)
        each.add_argument("--confirm", choices=modes, help="when to read a plan back first (default: unsure)")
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
    return parser


def _threads(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_THREADS:
        raise ArgumentTypeError(f"must be a whole number from 1 to {MAX_THREADS}")
    return int(text)
