"""Starts a command, and turns how it ended into an exit status."""

import gc
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from edgedial.cli.arguments import argument_parser, settings_of
from edgedial.cli.output import complain
from edgedial.ears import loading_ears
from edgedial.errors import EdgedialError, InputError
from edgedial.service.systemd import JournalFormatter


def dispatch(argv: Sequence[str] | None) -> int:
    args = argument_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an ASCII locale must not stop the robot
    handler = logging.StreamHandler()
    handler.setFormatter(JournalFormatter() if JournalFormatter.is_wanted() else None)
    logging.basicConfig(format="%(message)s", handlers=[handler])
    logging.getLogger("edgedial").setLevel(logging.INFO)
    try:
        return _run(args)
    except EdgedialError as error:
        complain(error)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
        return 1


def _run(args: Namespace) -> int:
    if args.command in ("run", "chat", "parse"):
        args.settings = settings_of(args)  # once, as the file may be a pipe
        # The speech models load on another core, while this one imports the command and compiles the domain.
        args.loading = loading_ears(args.settings) if args.command == "run" or vars(args).get("files") else None
    command: Callable[[Namespace], int] = getattr(import_module(args.module), args.command)
    gc.freeze()  # the modules stay, so the collector need not go over them again, or at exit
    gc.enable()
    return command(args)
