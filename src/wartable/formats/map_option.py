"""The option `map` of the games of territories."""

from pathlib import Path

from wartable.core.datafiles import DataFile
from wartable.core.options import Option
from wartable.formats import sources
from wartable.territory.maps.sheet import KIND


def _opened(path: Path) -> DataFile:
    from wartable.formats import conquest, domination  # they load Pillow and Shapely

    return sources.opener(domination.read, conquest.read)(path)


def map_option(*other_kinds: str) -> Option:
    return Option("map", "file", None, kinds=(KIND, *other_kinds), opener=_opened)
