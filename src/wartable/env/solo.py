"""A game as a Gymnasium environment: one learner against bots."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

import wartable
from wartable.bots import names_for
from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction, quoted, require
from wartable.core.game import checked_seed
from wartable.core.registry import game_type
from wartable.env.base import MAX_STEPS, RENDER_MODES, Base, plain
from wartable.env.episode import Limits, Observation

Opponent: TypeAlias = str | wartable.Bot


class SoloEnv(Base, gymnasium.Env[Observation, Any]):
    """`opponents` is one bot or its name, or one for each other seat. With `seat=None`, each game draws it.

    Gymnasium's tools step without a mask. So an index that is masked out changes nothing and warns, unless
    `strict` is set, with which it raises.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 (Gymnasium reads the class)

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        opponents: Opponent | Sequence[Opponent] = "normal",
        seat: Seat | None = 0,
        strict: bool = False,
        interrupts: bool = True,
        max_steps: int | None = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(game, players, options, Limits(interrupts, max_steps), render_mode)
        others, known = self.players - 1, names_for(game_type(game))
        self._opponents = list(opponents) if isinstance(opponents, list | tuple) else [opponents] * others
        require(len(self._opponents) == others, f"give one opponent or {others}, not {len(self._opponents)}")
        for given in self._opponents:
            require(
                given in known or hasattr(given, "choose"),
                f"an opponent is {', '.join(known)} or an object with choose, not {quoted(given)}",
            )
        seat = plain(seat)
        require(
            seat is None or (type(seat) is int and 0 <= seat <= others),
            f"seat must be None or from 0 to {others}, not {quoted(seat)}",
        )
        self._given_seat, self._strict = seat, strict
        self.seat = seat or 0
        """The learner's seat in this game."""
        self.observation_space, self.action_space = self._new_spaces()  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._deal(self._draw(2**63) if seed is None else seed)
        while self.seat in self._running.endings:  # the bots ended it before the learner's first step
            self._deal(self._draw(2**63))
        return self._seen(), {}

    def _draw(self, below: int) -> int:
        return int(self.np_random.integers(below))

    def _deal(self, seed: int) -> None:
        self.seat = self._draw(self.players) if self._given_seat is None else self._given_seat
        seats = [seat for seat in range(self.players) if seat != self.seat]
        bots: list[Any] = [
            wartable.bot(given, self._draw(2**63)) if isinstance(given, str) else given
            for given in self._opponents
        ]
        self._start(seed, dict(zip(seats, bots, strict=True)))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, info = self._running, {}
        if self.seat in episode.endings:
            raise RuntimeError("the episode is over: call reset()")
        try:
            index = episode.checked(action)
        except IllegalAction as refusal:
            if self._strict:
                raise
            warnings.warn("an action that is masked out changes nothing: see action_masks()", stacklevel=2)
            info["illegal"] = str(refusal)
            episode.count_step()
        else:
            episode.step(index)
        if ending := episode.endings.get(self.seat):
            info["reason"] = ending.reason
            return self._seen(), ending.reward, not ending.truncated, ending.truncated, info
        return self._seen(), 0.0, False, False, info

    def _seen(self) -> Observation:
        decision = self._running.decision
        if self.render_mode == "human" and not (decision and decision.answers):
            self.render()
        return self._running.observe(self.seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """The present mask, under the name that masked learners such as `MaskablePPO` look for."""
        return self._running.mask(self.seat).astype(bool)
