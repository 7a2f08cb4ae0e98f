"""`edgedial replay`."""

from argparse import Namespace
from functools import partial

from edgedial.cli.arguments import settings_of
from edgedial.cli.output import report
from edgedial.cli.view import printer
from edgedial.evaluation import replay as recordings
from edgedial.runtime.factory import open_session


def replay(args: Namespace) -> int:
    show, count, differing = printer(args.json), 0, []
    for replayed in recordings.replay(args.folder, partial(settings_of, args), partial(open_session, timer=float)):
        for event in replayed.events:
            show(event)
        count += 1
        differing += [] if replayed.is_same else [replayed.path.name]
    summary = f"{count - len(differing)} of {count} entries gave the recorded events."
    report(args.json, {"event": "replayed", "entries": count, "differing": differing}, *differing, summary)
    return 1 if differing else 0
