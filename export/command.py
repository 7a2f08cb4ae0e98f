"""What the export commands share."""

import sys
from collections.abc import Callable
from importlib.util import find_spec

from edgedial.cli.output import complain
from edgedial.errors import EdgedialError, InputError


def require_extra(tracker: str) -> None:
    needed = ["torch", "transformers", *["optimum"] * (tracker == "bert")]
    if missing := [name for name in needed if not find_spec(name)]:
        raise EdgedialError(f'This needs {", ".join(missing)}. In the checkout, run: pip install ".[export]"')


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except EdgedialError as error:
        complain(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
