"""Sentences that ask nothing of the robot."""

import json
from pathlib import Path

from edgedial.errors import InputError

# Intents of the CLINC150 set that a robot's domains may well share
_OURS = {
    *("yes", "no", "maybe", "repeat", "cancel", "thank_you", "greeting", "goodbye", "time", "date", "order"),
    *("book_flight", "book_hotel", "restaurant_reservation", "find_phone", "what_is_your_name", "where_are_you_from"),
    "who_do_you_work_for",
}


def load_chatter(path: Path) -> list[str]:
    """A text file with a sentence a line, or CLINC150's data_full.json, of which only the training splits are read."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix != ".json":
            return [line for line in text.splitlines() if line.strip()]
        splits = json.loads(text)
        # The out-of-scope split is small, and the most varied.
        return [sentence for sentence, intent in splits["train"] + 5 * splits["oos_train"] if intent not in _OURS]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: expected UTF-8 text, or CLINC150's data_full.json ({error}).") from error
