"""The board that a table plays on: of our Quadrants, of a user's, or of a map's continents."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import asdict

from wartable.core.chance import Chance
from wartable.core.datafiles import DataFile
from wartable.core.rules import Rules
from wartable.formats.words import need, say
from wartable.games.risiko import own_quadrants
from wartable.games.risiko.board import Board, build_board
from wartable.games.risiko.fitting import fitted
from wartable.games.risiko.layout import QUADRANTS_ON_A_BOARD, Layout, Quadrant, chosen_layout, ready_boards
from wartable.territory.maps.board import own_world
from wartable.territory.maps.sheet import parcel_in

FOR_ONE_TANK = 3
"""At Base level, fewer territories earn nothing."""


def chosen_board(rules: Rules, chance: Chance) -> Board:
    file, wish, players = rules.options["map"], rules.options["board"], rules.players
    if not file:
        return build_board(chosen_layout(wish, players, chance))
    if parcel_in(file).kind == own_quadrants.KIND:
        need(wish not in ready_boards(), "risiko.ready-board")
        if wish in ("auto", "random"):
            return build_board(_found(file, players, 0 if wish == "auto" else chance.below(2**48)))
        return build_board(chosen_layout(wish, players, chance, stock_in(file)))
    need(wish == "auto", "risiko.whole-board")
    board = _from_continents(file)
    count, base = len(board.territories), rules.options["level"] == "base"
    least = FOR_ONE_TANK * players if base else players
    need(
        count >= least, "risiko.small-base" if base else "risiko.small", players=players, least=least, n=count
    )
    return board


@lru_cache(maxsize=4)
def _from_continents(file: DataFile) -> Board:
    return Board(**asdict(own_world(file)), layout="")


@lru_cache(maxsize=4)
def stock_in(file: DataFile) -> Mapping[str, Quadrant]:
    from wartable.games.risiko.own_drawings import drawn  # loads Shapely, which most games do without

    found = map(drawn, own_quadrants.box_of(parcel_in(file)).quadrants)
    return {quadrant.name: quadrant for quadrant in found}


@lru_cache(maxsize=8)
def _found(file: DataFile, players: int, seed: int) -> Layout:
    for width in (3, 2):
        empty = Layout(width, (None,) * QUADRANTS_ON_A_BOARD)
        if layout := fitted(empty, stock_in(file).values(), players, seed):
            return layout
    raise ValueError(say("risiko.no-layout", players=players))
