"""A figure at a real table: where it stands and its wounds can be corrected."""

from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import message
from wartable.core.steward import OFF_THE_BOARD, Figure, Thing
from wartable.hexgrid.grid import Grid, Space


def piece(grid: Grid, seat: Seat, name: str, space: Space, wounds: int, life: int) -> Thing:
    """One that has fallen is `OFF_THE_BOARD`, and would come back with a last point of life."""
    return Thing(
        message("correct.piece", seat=seat, name=name),
        None if space == OFF_THE_BOARD else space,
        (
            Figure("hex", space, range(OFF_THE_BOARD, len(grid.spaces)), "place"),
            Figure("wounds", min(wounds, life - 1), range(life)),
        ),
    )


def check_removal(figure: int, army: list[int]) -> None:
    """A correction takes off only a figure that is on the field, and never its army's last."""
    if figure not in army:
        raise IllegalAction("refusal.correct.nowhere")
    if len(army) == 1:
        raise IllegalAction("refusal.correct.in-or-out")
