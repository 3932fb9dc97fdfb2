"""What the PettingZoo and the Gymnasium environment share: set-up, look-ups, text and pickling."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import wartable
from wartable.core import legality
from wartable.core.actions import Action, Seat
from wartable.core.errors import quoted, require
from wartable.core.game import Game, play_of, wording
from wartable.env.encoding import Encoding
from wartable.env.episode import Episode, Limits
from wartable.env.fields import Meaning
from wartable.env.games import encoding_for
from wartable.env.layout import Part

MAX_ROUNDS = 200
MAX_STEPS = 100_000
RENDER_MODES = ["ansi", "human"]
EVENTS_SHOWN = 5


def plain(value: Any) -> Any:
    """A sweep over `np.arange` gives NumPy's own numbers, where the games take Python's."""
    return value.item() if isinstance(value, np.generic) else value


class Base:
    def __init__(
        self,
        game: str,
        players: int | None,
        options: Mapping[str, Any] | None,
        limits: Limits,
        render_mode: str | None,
    ) -> None:
        require(options is None or isinstance(options, Mapping), "options must map names to values")
        steps = plain(limits.max_steps)
        require(
            steps is None or (type(steps) is int and steps > 0),
            f"max_steps must be None or a whole number above 0, not {quoted(steps)}",
        )
        require(
            render_mode in (None, *RENDER_MODES),
            f"render_mode must be None, ansi or human, not {quoted(render_mode)}",
        )
        given = {name: plain(value) for name, value in (options or {}).items()}
        sample = wartable.new_game(game, plain(players), 0, {"max_rounds": MAX_ROUNDS, **given})
        self._game_id, self.players, self.options = sample.id, sample.players, sample.options
        self.render_mode = render_mode
        self._limits = limits
        self._encoding: Encoding = encoding_for(play_of(sample))
        self._episode: Episode | None = None

    # Look-ups

    @property
    def parts(self) -> Mapping[str, Part]:
        """The named slices of an observation."""
        return self._encoding.layout.parts

    @property
    def action_slices(self) -> Mapping[str, slice]:
        """The action indices of each field of each kind of action."""
        return self._encoding.grammar.slices

    def meaning(self, index: int) -> Meaning:
        """What an action index means, in every state."""
        grammar = self._encoding.grammar
        return grammar.meanings[grammar.checked(index)]

    def borders(self) -> NDArray[np.bool_]:
        """Which places of the present board are neighbours, along the observation's axis of places."""
        places, neighbours = self._encoding.neighbours(play_of(self.game))
        matrix = np.zeros((len(places), len(places)), bool)
        for place, others in enumerate(neighbours):
            matrix[places.index[place], [places.index[other] for other in others]] = True
        return matrix

    def indices(self, action: Action) -> list[int]:
        """The steps by which the agent to act chooses a legal action of the game, such as a bot's."""
        return self._running.indices(action)

    @property
    def game(self) -> Game:
        """The game being played, with every secret. It is for reading: apply actions only to a copy."""
        return self._running.game

    # For the two environments

    @property
    def _running(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("call reset() first")
        return self._episode

    def _new_spaces(self) -> tuple[spaces.Dict, spaces.Space[Any]]:
        count = len(self._encoding.grammar.meanings)
        numbers = spaces.Box(*self._encoding.layout.bounds(), dtype=np.float32)
        mask = spaces.Box(0, 1, (count,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask}), spaces.Discrete(count)

    def _new_game(self, seed: int) -> Game:
        return wartable.new_game(self._game_id, self.players, seed, self.options)

    def _start(self, seed: int, bots: Mapping[Seat, wartable.Bot]) -> Episode:
        self._episode = Episode(self._encoding, self._new_game(seed), self._limits, bots, seed)
        return self._episode

    def render(self) -> Any:
        """Prints in the mode `human`. Otherwise it gives the text, which shows what a spectator sees."""
        game = self.game
        words = wording(game)
        lines = [
            f"{game.id}, round {game.round}",
            *self._encoding.lines(game.view(None)),
            *(words.text(event["key"], event["values"]) for event in game.events(None)[-EVENTS_SHOWN:]),
            *([] if game.result else [words.text(*legality.prompt(play_of(game), None)[0])]),
        ]
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_encoding": None, "_episode": self._episode and self._episode.saved()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._encoding = encoding_for(play_of(self._new_game(0)))
        self._episode = state["_episode"] and Episode.restored(self._encoding, state["_episode"])
