"""Which places the winners held."""

import numpy as np
from msgspec import Struct

from wartable.core.census import Picture, census_of
from wartable.core.game import play_of
from wartable.lab.experiment import Experiment
from wartable.lab.outcome import MOMENTS, NOBODY, WINNER, Outcome

MAX_BOARDS = 12
"""Where each game has a board of its own, only the first few are kept."""


class Heat(Struct, frozen=True):
    name: str
    games: int
    """Those on this board that had a winner."""
    example: int
    """The number of one."""
    places: list[str]
    winners: dict[str, list[int]]
    """By moment and place, the games in which a winner held it."""
    anyone: dict[str, list[int]]


class _Board:
    def __init__(self, outcome: Outcome) -> None:
        self.example, self.games = outcome.number, 0
        self.winners = np.zeros((len(MOMENTS), len(outcome.held[0])), dtype=np.int64)
        self.anyone = np.zeros_like(self.winners)


class HeatTally:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._boards: dict[str, _Board] = {}

    def add(self, outcome: Outcome) -> None:
        if outcome.board and outcome.board not in self._boards and len(self._boards) < MAX_BOARDS:
            self._boards[outcome.board] = _Board(outcome)
        if board := self._boards.get(outcome.board):
            letters = np.frombuffer("".join(outcome.held).encode(), np.uint8).reshape(board.winners.shape)
            board.games += 1
            board.winners += letters == ord(WINNER)
            board.anyone += letters != ord(NOBODY)

    def heats(self) -> list[Heat]:
        heats = []
        for board in sorted(self._boards.values(), key=lambda board: -board.games):
            if drawn := picture(self._experiment, board.example):
                winners = dict(zip(MOMENTS, board.winners.tolist(), strict=True))
                anyone = dict(zip(MOMENTS, board.anyone.tolist(), strict=True))
                places = [place.name for place in drawn.places]
                heats.append(Heat(drawn.name, board.games, board.example, places, winners, anyone))
        return heats


def picture(experiment: Experiment, number: int) -> Picture | None:
    """The board of the game with that number."""
    play = play_of(experiment.opening(number))
    return census_of(play.rules.type)(play).picture()
