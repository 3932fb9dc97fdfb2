"""`wartable` with the seeds of tables and of samples fixed, so that a test plays the same game each time."""

import secrets

from wartable.cli import main

if __name__ == "__main__":
    secrets.randbits = lambda bits: 1
    main()
