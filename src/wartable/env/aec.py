"""A game as a PettingZoo AEC environment."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from gymnasium.spaces import Space
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from wartable.core.errors import quoted, require
from wartable.core.game import checked_seed
from wartable.env.base import MAX_STEPS, RENDER_MODES, Base
from wartable.env.episode import Limits, Observation


class WartableEnv(Base, AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """Agent `player_N` plays seat N. docs/learning.md describes observations, actions and rewards."""

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        interrupts: bool = True,
        max_steps: int | None = MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(game, players, options, Limits(interrupts, max_steps), render_mode)
        self.metadata = {
            "name": f"wartable_{game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in range(self.players)}
        self.possible_agents = list(self._seats)
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            self.observation_spaces[agent], self.action_spaces[agent] = self._new_spaces()
        self.agents: list[str] = []
        self._seeds = Random()
        self._ended = 0

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game with this seed, or with the next that follows from the last one given.

        `options` is not read: the game's options fix the spaces, and so belong to the constructor.
        """
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            seed = checked_seed(seed)
            self._seeds = Random(f"after {seed}")
        self._start(seed, {})
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._ended = 0
        self._select()

    def observe(self, agent: str) -> Observation:
        if agent not in self._seats:
            raise ValueError(f"there is no agent {quoted(agent)}; there are {', '.join(self._seats)}")
        return self._running.observe(self._seats[agent])

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._running  # noqa: B018 (it raises before the first reset)
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        episode, agent = self._running, self._selected()
        seen = episode.observe(self._seats[agent]) if observe else None
        flags = self.terminations[agent], self.truncations[agent]
        return seen, self._cumulative_rewards[agent], *flags, self.infos[agent]

    def step(self, action: Any) -> None:
        episode, agent = self._running, self._selected()
        if self._seats[agent] in episode.endings:
            require(action is None, f"the episode of {agent} is over, so its only action is None")
            self._retire(agent)
        else:
            episode.step(action)
        self._select()

    def _selected(self) -> str:
        if not self.agents:
            raise RuntimeError("the episode is over: call reset()")
        return self.agent_selection

    def _retire(self, agent: str) -> None:
        self.agents.remove(agent)
        tables = self.rewards, self._cumulative_rewards, self.terminations, self.truncations, self.infos
        for table in tables:
            del table[agent]
        self._clear_rewards()

    def _select(self) -> None:
        """Hand out new endings. Their agents come next, for their last step."""
        episode = self._running
        for seat, ending in list(episode.endings.items())[self._ended :]:
            agent = self.possible_agents[seat]
            self.rewards[agent] = self._cumulative_rewards[agent] = ending.reward
            self.terminations[agent], self.truncations[agent] = not ending.truncated, ending.truncated
            self.infos[agent] = {"reason": ending.reason}
        self._ended = len(episode.endings)
        self.agent_selection: str = self.possible_agents[episode.seat]
        if len(self.agents) + self._ended > self.players:
            self.agent_selection = next(name for name in self.agents if self._seats[name] in episode.endings)
        if self.render_mode == "human" and episode.decision and not episode.decision.answers:
            self.render()

    def close(self) -> None:
        """It holds nothing that needs closing."""
