"""Learns two-player RisiKo! against the `random` bot, from the environment's observations and rewards.

    python examples/learn_risiko.py [--train GAMES] [--test GAMES] [--seed S]

An actor-critic in NumPy. The actor scores each allowed index from the territory or number that it names.
The critic learns from wins and losses how good a position is, and so tells the actor which steps helped.
All weights start at zero, which is uniform play.
"""

import argparse
import time

import numpy as np

from wartable.env import solo_env

OPTIONS = {"board": "narrow-seas", "setup": "random", "max_rounds": 50}
"""The smallest board, with 36 territories."""
TEST_SEEDS = 1_000_000
"""Test games count up from here, and training games from 0."""
READ = ("armies", "owners", "reserve", "stage")
BATCH, RATE, TRACE, DISCOUNT = 4, 0.1, 0.9, 0.998


class Learner:
    def __init__(self, seed: int) -> None:
        self.env = env = solo_env("risiko", 2, OPTIONS, opponents="random", seat=None, strict=True)
        self.random = np.random.default_rng(seed)

        env.reset(seed=0)
        self.borders = env.borders()
        lands = env.parts["armies"].axes[0]
        quadrants = env.parts["players.quadrants"].axes[1]
        self.members = np.array([[land.endswith(f"({name})") for land in lands] for name in quadrants], float)

        # All the territories of a field, such as `attack.target`, share a row of weights. So do its numbers.
        meanings = [env.meaning(index) for index in range(env.action_space.n)]
        names = [one[:2] if one.value in lands or one.value.isdigit() else one for one in meanings]
        self.rows = np.array([names.index(name) for name in names])
        self.on_land = np.flatnonzero([one.value in lands for one in meanings])
        self.lands = np.array([lands.index(one.value) for one in meanings if one.value in lands])
        self.fixed = np.zeros((len(meanings), 5))
        self.fixed[:, :2] = [(1, np.log1p(int(one.value)) if one.value.isdigit() else 0) for one in meanings]

        self.actor, self.spread = np.zeros_like(self.fixed), np.zeros_like(self.fixed)
        self.squares = self.products = 0  # the sums from which least squares gives the critic

    def read(self, observation: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The actor's features of every index, and the critic's of the position."""
        armies, owners, reserve, stage = (self.env.parts[name].of(observation) for name in READ)
        sides = 2 * owners[:, self.env.seat] - 1  # 1 where the territory is ours, else -1
        holds = self.members @ sides / self.members.sum(axis=1)  # the same for each Quadrant, on average
        size, hold, foes = np.log1p(armies), holds @ self.members, self.borders & (sides < 0)
        weakest_foe = np.where(foes, size, 3).min(axis=1)
        best_prize = np.where(foes, hold, -1).max(axis=1)
        features = self.fixed.copy()
        features[self.on_land, 1:] = np.array([size - 1, hold, weakest_foe - 1, best_prize]).T[self.lands]
        leads = (sides @ armies + reserve) / (armies.sum() + reserve), sides.mean(), np.mean(holds**3)
        return features, np.concatenate([leads, stage])

    def play(self, seed: int, noise: float = 1) -> tuple[list, np.ndarray, float]:
        """One game: for each step how the weights bear on its choice, and its position; and the reward."""
        seen, _ = self.env.reset(seed=seed)
        slopes, positions, over = [], [], False
        while not over:
            allowed = np.flatnonzero(seen["action_mask"])
            features, position = self.read(seen["observation"])
            rows, features = self.rows[allowed], features[allowed]
            scores = (self.actor[rows] * features).sum(axis=1)
            chances = np.exp(scores) / np.exp(scores).sum()
            pick = np.argmax(scores + noise * self.random.gumbel(size=len(scores)))  # at 1, by those chances
            slopes.append((rows, ((np.arange(len(rows)) == pick) - chances)[:, None] * features))
            positions.append(position)
            seen, reward, terminated, truncated, _ = self.env.step(allowed[pick])
            over = terminated or truncated
        return slopes, np.array(positions), reward

    def learn(self, seeds: range, rate: float) -> None:
        """Play these games, fit the critic to all rewards so far, and take one step up the gradient."""
        games = [self.play(seed) for seed in seeds]
        for _, positions, reward in games:
            self.squares += positions.T @ positions
            self.products += positions.T @ (reward * DISCOUNT ** np.arange(len(positions))[::-1])
        critic = np.linalg.lstsq(self.squares, self.products)[0]

        gradient = np.zeros_like(self.actor)
        for slopes, positions, reward in games:
            values = positions @ critic
            surprises, advantage = np.append(DISCOUNT * values[1:], reward) - values, 0.0
            for (rows, slope), surprise in zip(reversed(slopes), reversed(surprises), strict=True):
                advantage = surprise + TRACE * advantage
                np.add.at(gradient, rows, advantage * slope)
        self.spread = 0.9 * self.spread + 0.1 * gradient**2
        self.actor += rate * gradient / (np.sqrt(self.spread) + 0.01)

    def train(self, games: int) -> None:
        for first in range(0, games, BATCH):
            self.learn(range(first, min(first + BATCH, games)), RATE * (1 - first / games))

    def wins(self, games: int) -> int:
        """In games that training never sees, with the best score at each step, and ties drawn by lot."""
        return sum(self.play(TEST_SEEDS + number, noise=1e-9)[2] > 0 for number in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--train", type=int, default=1000, help="games to learn from")
    parser.add_argument("--test", type=int, default=400, help="unseen games, before and after")
    parser.add_argument("--seed", type=int, default=1, help="for the learner's own choices")
    given = parser.parse_args()
    if given.train < 0 or given.test < 1 or given.seed < 0:
        parser.error("--test must be at least 1, and --train and --seed at least 0")

    def report(when: str) -> None:
        wins = learner.wins(given.test)
        print(f"{when}: won {wins} of {given.test} unseen games ({wins / given.test:.1%})", flush=True)

    learner = Learner(given.seed)
    report("Untrained")
    began = time.process_time()
    learner.train(given.train)
    report(f"After {given.train} games and {time.process_time() - began:.0f} s of CPU")


if __name__ == "__main__":
    main()
