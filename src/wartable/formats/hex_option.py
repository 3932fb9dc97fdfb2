"""An option that takes a map of hexes, in any format."""

from wartable.core.options import Option
from wartable.formats import hexoscape, sources, virtualscape
from wartable.hexgrid.maps import KIND

READERS = (hexoscape.read, virtualscape.read)


def hex_map_option(name: str) -> Option:
    return Option(name, "file", None, kinds=(KIND,), opener=sources.opener(*READERS))
