"""The words of the readers, and of the games as they take a user's content."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from wartable.core.messages import Message, speaker

MOST_NAMED = 8

say = speaker("wartable.formats")


def need(condition: object, key: str, /, **values: object) -> None:
    """As `require`, with a cause from the catalogue."""
    if not condition:
        raise ValueError(say(key, **values))


@contextmanager
def located(key: str, number: int) -> Iterator[None]:
    """Puts the line or the row before the cause of a mistake."""
    try:
        yield
    except ValueError as error:
        raise ValueError(say(key, n=number, cause=error)) from None


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", say("thousands"))


def some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return say("list.more", names=names[:MOST_NAMED], n=grouped(more)) if more > 0 else ", ".join(names)


def tallied(key: str, counts: Mapping[str, int]) -> list[str]:
    """The sentence that counts these things, unless there are none."""
    things = [say(f"thing.{thing}", n=count) for thing, count in counts.items() if count]
    return [say(key, things=things)] if things else []


def worded(notes: Iterable[Message], left_out: Mapping[str, int]) -> list[str]:
    """What is cached keeps its notes without words, since the next reader may speak another language."""
    return [*(say(key, **values) for key, values in notes), *tallied("left-out", left_out)]
