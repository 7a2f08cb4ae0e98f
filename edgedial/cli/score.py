"""`edgedial score`."""

from argparse import Namespace
from pathlib import Path

from edgedial.audio.files import read_audio
from edgedial.cli.arguments import settings_of
from edgedial.cli.output import report
from edgedial.cli.view import shown_step
from edgedial.evaluation.labels import Meaning, read_labels
from edgedial.language.text import plain_words
from edgedial.runtime.factory import ears_for, open_session


def score(args: Namespace) -> int:
    settings = settings_of(args)
    session = open_session(settings, hears=False)
    labels = read_labels(args.labels, session.domain)
    if any(isinstance(each.given, Path) for each in labels):
        session.ears = ears_for(settings)
    counts = dict.fromkeys(("right", "right_and_sure", "wrong_and_sure"), 0)
    for line, given, wanted in labels:
        result = session.parse(read_audio(given) if isinstance(given, Path) else given)
        got = [(step.task, {slot: str(each.value) for slot, each in step.slots.items()}) for step in result.steps]
        is_right = _plain(got) == _plain(wanted)
        is_sure = not result.steps or result.confidence > session.domain.spec.thresholds.task
        counts["right"] += is_right
        counts["right_and_sure" if is_right else "wrong_and_sure"] += is_sure and (is_right or bool(result.steps))
        if not is_right:
            steps = "; ".join(map(shown_step, result.steps)) or "none"
            shown = f'{args.labels}:{line}: "{result.text}" gave {steps} ({result.confidence:.0%})'
            report(args.json, {"line": line, "wanted": wanted} | result.to_json(), shown)
    right, sure, wrong = (f"{count} ({count / len(labels):.1%})" for count in counts.values())
    summary = f"Of {len(labels)}: right {right}, right and sure {sure}, wrong and sure {wrong}."
    report(args.json, {"total": len(labels)} | counts, summary)
    return 0


def _plain(steps: Meaning) -> object:
    return [(task, {slot: plain_words(value) for slot, value in slots.items()}) for task, slots in steps]
