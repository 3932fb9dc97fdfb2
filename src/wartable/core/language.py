"""The language in which messages are worded. A server sets it for each request; all else is in English."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ENGLISH = "en"
LANGUAGES = (ENGLISH, "it")

_spoken = ContextVar("language", default=ENGLISH)
language = _spoken.get


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """A language without catalogues is English."""
    before = _spoken.set(code if code in LANGUAGES else ENGLISH)
    try:
        yield
    finally:
        _spoken.reset(before)
