"""All kinds of content: reading a file of any, and finding the games that can play a piece."""

from functools import partial
from typing import Any, NamedTuple

from wartable.core.datafiles import DataFile, decoded
from wartable.core.errors import quoted, require
from wartable.core.game import start
from wartable.core.game_type import GameType
from wartable.core.parcels import FORMAT, Parcel
from wartable.core.registry import game_ids, game_type
from wartable.formats.sources import Imported, Source, imported
from wartable.workshop import battlefields, rosters, territories
from wartable.workshop.kind import Kind, Trial, file_of
from wartable.workshop.words import plainly, say

KINDS = {kind.id: kind for kind in (*territories.KINDS, *battlefields.KINDS, *rosters.KINDS)}


class Use(NamedTuple):
    """How to play a piece in one game, or why it cannot be."""

    game: str
    invitation: str
    option: str
    """The one that takes the piece."""
    options: dict[str, Any]
    players: int = 0
    objection: str | None = None


def kind_of(kind_id: str) -> Kind:
    require(kind_id in KINDS, say("unknown-kind", kind=quoted(kind_id), known=[*KINDS]))
    return KINDS[kind_id]


def read(source: Source) -> Imported:
    """A parcel, or a file of another program."""
    head = decoded(source.data[:400])
    if FORMAT in head or (head.lstrip().startswith("{") and f'"{FORMAT}"' in decoded(source.data)):
        parcel = DataFile(source.name, decoded(source.data)).parcel()
        if parcel:
            return Imported(parcel, {"kind": kind_of(parcel.kind).id})
    found = imported(source, *(reader for kind in KINDS.values() for reader in kind.readers))
    if found is None:
        is_map = source.name.lower().endswith(".map")
        raise ValueError(say("unknown-map" if is_map else "unknown-file", name=source.name))
    return found


def uses(parcel: Parcel) -> list[Use]:
    file, kind = file_of(parcel), kind_of(parcel.kind)
    return [
        _use(game, option.name, file, kind.trial(parcel, game.id))
        for game in sorted(map(game_type, game_ids()), key=lambda game: game.shelf)
        for option in game.options
        if parcel.kind in option.kinds
    ]


def _use(game: GameType[Any, Any], option: str, file: DataFile, trial: Trial) -> Use:
    """With the usual number of players, or the nearest that the piece allows."""
    options, title = {**game.quick_options, **trial.options}, game.words()["game.title"]
    use, causes = partial(Use, game.id, say(trial.invitation, game=title), option, options), []
    wanted = min(game.usual_players, trial.most_players or game.usual_players)
    for players in sorted(game.players, key=lambda count: abs(count - wanted)):
        try:
            start(game, players, 0, {**options, option: file})
        except ValueError as error:
            causes.append(plainly(error))
        else:
            return use(players)
    return use(objection=say("use.objection", game=title, cause=causes[0]))
