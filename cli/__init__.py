"""The `regicide` command: arguments in, text or JSON out."""

import sys
from typing import NoReturn


def main() -> NoReturn:
    """Run the command line, and exit with its status."""
    try:
        from .app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
