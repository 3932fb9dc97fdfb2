"""Environments for learning agents, as docs/learning.md describes them.

`env` is a game for PettingZoo, and `solo_env` a game against bots for Gymnasium. The modules are private.
"""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"wartable.env needs {error.name}, which comes with the extra `learning`: "
        'run pip install ".[learning]" in wartable\'s folder',
        name=error.name,
    ) from None

from wartable.env.aec import WartableEnv as env
from wartable.env.solo import SoloEnv as solo_env

__all__ = ["env", "solo_env"]

gymnasium.register("wartable/Solo-v0", entry_point="wartable.env:solo_env")
