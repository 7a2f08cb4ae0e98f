"""The `edgedial` command: starts a subcommand, and turns how it ended into an exit status."""

import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from edgedial.adapters.systemd import JournalFormatter
from edgedial.cli import commands
from edgedial.cli.arguments import argument_parser
from edgedial.cli.doctor import doctor
from edgedial.cli.output import complain
from edgedial.cli.replay import replay
from edgedial.cli.score import score
from edgedial.errors import EdgedialError, InputError

COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "run": commands.run,
    "chat": commands.chat,
    "parse": commands.parse,
    "check": commands.check,
    "setup": commands.setup,
    "doctor": doctor,
    "score": score,
    "replay": replay,
}


def main(argv: Sequence[str] | None = None) -> int:
    args = argument_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an ASCII locale must not stop the robot
    handler = logging.StreamHandler()
    handler.setFormatter(JournalFormatter() if JournalFormatter.is_wanted() else None)
    logging.basicConfig(format="%(message)s", handlers=[handler])
    logging.getLogger("edgedial").setLevel(logging.INFO)
    try:
        return COMMANDS[args.command](args)
    except EdgedialError as error:
        complain(error)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
        return 1
