"""Answers the board composer in the browser, so that no rule of layouts is written there."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from wartable.core.chance import Chance
from wartable.core.datafiles import DataFile
from wartable.games.risiko.board import build_board, drawing_of, on_seam
from wartable.games.risiko.fitting import fitted
from wartable.games.risiko.layout import Layout, Tile, completed, parse_layout, quadrants, ready_boards, say
from wartable.games.risiko.own_boards import stock_in

TRIES = 500


class Composition(Struct):
    players: Annotated[int, Meta(ge=2, le=6)]
    layout: Annotated[str, Meta(max_length=200)]
    fit: int | None = None
    """A place whose tile is to be turned the way that fits best."""
    fill: int | None = None
    """A seed with which to fill the empty places."""


class Stock(Struct):
    map: DataFile | None = None
    """A user's Quadrants, in place of ours."""


def composer(request: Mapping[str, Any]) -> object:
    """To a composition, its board and what is wrong with it; to a request without one, the pieces."""
    own = msgspec.convert(request, Stock).map
    stock = stock_in(own) if own else quadrants()
    if request.keys() <= {"map"}:
        return {
            "quadrants": [{"quadrant": found, "drawing": drawing_of(found)} for found in stock.values()],
            "boards": [
                {"board": board, "territories": parse_layout(board.layout).territory_count()}
                for board in ready_boards().values()
                if not own
            ],
        }
    asked = msgspec.convert(request, Composition)
    layout, filled = parse_layout(asked.layout, stock), None
    if asked.fit is not None and asked.fit in layout.placed():
        layout = _best_turned(layout, asked.fit)
    if asked.fill is not None and own:
        filled = fitted(layout, stock.values(), asked.players, asked.fill)
    elif asked.fill is not None:
        filled = completed(layout, asked.players, Chance.seeded(asked.fill, "content"), TRIES)
    layout = filled or layout
    faults = layout.faults(asked.players)
    if asked.fill is not None and not filled:
        faults.append((say("fault.no-fit"), "RM-9"))
    clashes = []
    for seam in layout.seams():
        for sector in layout.clashes(seam):
            start, end = on_seam(layout, seam, sector), on_seam(layout, seam, sector + 1)
            clashes += [(start, end), ((0, start[1]), (0, end[1]))] if seam.wraps else [(start, end)]
    return {
        "layout": str(layout),
        "territories": layout.territory_count(),
        "faults": [{"text": text, "rule": rule} for text, rule in faults],
        "clashes": clashes,
        "routes": build_board(layout).routes if layout.placed() else (),
    }


def _best_turned(layout: Layout, number: int) -> Layout:
    quadrant, turns = layout.placed()[number]
    turned = (layout.with_tile(number, Tile(quadrant, (turns + more) % 4)) for more in range(4))
    return min(turned, key=lambda trial: trial.misfits(number))
