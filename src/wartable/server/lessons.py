"""A table that began from a scene: what the teacher says, and the moves that the scene makes for bots."""

from typing import Any

from wartable.core import scenes
from wartable.core.actions import Seat
from wartable.core.game import wording
from wartable.core.messages import Part
from wartable.server.table import Table


def _followed(table: Table) -> tuple[scenes.Scene, scenes.Progress] | None:
    scene = scenes.scenes_of(table.type).get(table.seating.scene) if table.seating.scene else None
    progress = scene and scenes.progress(scene, table.game)
    return (scene, progress) if scene and progress else None


def scripted(table: Table, seat: Seat) -> dict[str, Any] | None:
    """The move that the table's scene has for a bot now, if it has one."""
    match _followed(table):
        case scene, scenes.Progress(move=move) if move and move.by == seat:
            return scenes.fitting(scene, table.game, move)[0]
    return None


def lesson(table: Table, seat: Seat | None) -> dict[str, Any] | None:
    """What the scene's player is told now. See `Lesson` in web/scenes/coach.js."""
    followed = _followed(table)
    if followed is None or seat != followed[0].seat:
        return None
    scene, (number, move) = followed
    words = wording(table.game, [player.name for player in table.seating.players])
    words.templates = scenes.scene_words(table.type)

    def said(key: str) -> list[Part]:
        return words.parts(f"{table.seating.scene}.{key}", {"you": scene.seat, **scene.names})

    own = move if move and move.by is None else None
    parts = scene.steps[number].moves if own else []
    return {
        "title": said("title"),
        "strict": table.seating.scene == "guide",
        "opening": said("opening") if number == 0 else None,
        "step": number,
        "steps": len(scene.steps),
        "text": said(scene.steps[number].say if move else "closing"),
        "rule": scene.steps[number].rule if move else None,
        "patterns": own.patterns() if own else [],
        "beside": own.beside if own else [],
        "whole_step": [pattern for part in parts if part.by is None for pattern in part.patterns()],
    }
