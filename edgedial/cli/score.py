"""`edgedial score`."""

from argparse import Namespace
from pathlib import Path

from edgedial.audio.files import read_audio
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import report
from edgedial.cli.view import shown_step
from edgedial.evaluation.labels import read_labels
from edgedial.evaluation.scoring import Tally
from edgedial.runtime.factory import ears_for, open_session


def score(args: Namespace) -> int:
    settings = settings_of(args)
    session = open_session(settings, hears=False)
    labels = read_labels(args.labels, session.domain)
    if any(isinstance(label.given, Path) for label in labels):
        session.ears = ears_for(settings)
    tally = Tally(session.domain.spec.thresholds.task)
    for line, given, wanted in labels:
        result = session.parse(read_audio(given) if isinstance(given, Path) else given)
        if not tally.add(result, wanted):
            steps = "; ".join(map(shown_step, result.steps)) or "none"
            shown = f'{args.labels}:{line}: "{result.text}" gave {steps} ({result.confidence:.0%})'
            report(args.json, {"line": line, "wanted": wanted} | result.to_json(), shown)
    counts = {"right": tally.right, "right_and_sure": tally.right_and_sure, "wrong_and_sure": tally.wrong_and_sure}
    right, sure, wrong = (f"{count} ({count / tally.total:.1%})" for count in counts.values())
    summary = f"Of {tally.total}: right {right}, right and sure {sure}, wrong and sure {wrong}."
    report(args.json, {"total": tally.total} | counts, summary)
    return 0
