"""The command line. A user's mistake exits with status 2 and a one-line cause."""

import gc
import sys


def main() -> None:
    gc.set_threshold(20_000)  # starting makes many objects and little garbage
    # Imported here because every worker process imports this module again, and needs no command line.
    from wartable.cli.commands import run

    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search all that was imported for cycles before it ends
    sys.exit(status)
