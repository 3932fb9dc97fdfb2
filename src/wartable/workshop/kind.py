"""What the workshop must know of one kind of content."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from wartable.core.datafiles import DataFile
from wartable.core.parcels import Parcel
from wartable.formats.sources import Reader
from wartable.workshop.words import say

Data: TypeAlias = dict[str, Any]


def file_of(parcel: Parcel) -> DataFile:
    """As a game's option takes it."""
    return DataFile(parcel.name, parcel.text())


class Report(NamedTuple):
    counts: Mapping[str, int | float | str]
    notes: Sequence[str] = ()
    """What its maker should know, though it can be played."""


class Trial(NamedTuple):
    """How a game shows a piece at once."""

    options: Data
    most_players: int | None = None
    invitation: str = "use.play"
    """The key of the button's words."""


class Kind:
    """A game takes it through an option that lists its id. Its editor is `web/workshop/editors/ID.js`."""

    id: str
    """Its title and summary are `kind.ID` and `kind.ID.summary` in the catalogue."""
    icon: str
    """An SVG path, drawn as a line on a square of 24."""
    roster_of = ""
    """The game whose units it lists, if any. Such a kind has `csv`, and the lab prices its units."""
    readers: Sequence[Reader] = ()
    tools: Mapping[str, Callable[[Data], object]] = MappingProxyType({})
    """What its editor may ask the server. Each checks its request, and takes a second or two at most."""

    def starter(self) -> Data:
        """A small, playable piece to begin with."""
        raise NotImplementedError

    def check(self, parcel: Parcel) -> Report:
        """Raise `ValueError` at the first thing that must be mended."""
        raise NotImplementedError

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        return Trial({})

    def updated(self, old: Data, new: Data) -> Data | None:
        """What an import makes of a piece with the same name; `None` keeps the two apart."""
        return None

    def csv(self, parcel: Parcel) -> bytes:
        raise ValueError(say("no-csv"))
