"""The `regicide` command: arguments in, text or JSON out."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Run the command line, and exit with its status."""
    # Imports make many objects and no garbage. To look through them would take a tenth of a start.
    gc.set_threshold(50_000)
    try:
        from .app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # And as much again at the exit.
