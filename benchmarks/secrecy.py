"""Records every byte sent to each seat and a spectator in a whole game of each kind, and accounts for it.

    python -m benchmarks.secrecy [GAME]...

People's seats make the `normal` bot's moves over WebSockets, until the rules end the game. Every state sent
must be one that the seat would also get had all its hidden facts been otherwise.
"""

import sys
import tempfile
from typing import Any

import wartable
from tests.secrecy import play_and_audit
from tests.serving import Server
from wartable.core.registry import game_type


def audit(server: Server, game_id: str) -> str:
    game = wartable.new_game(game_id, seed=1, options=game_type(game_id).quick_options)
    twin, bot, actions = game.copy(), wartable.bot("normal", 1), []

    def choose(state: dict[str, Any]) -> dict[str, Any]:
        actions.append(bot.choose(twin, state["seat"]))
        twin.apply(state["seat"], actions[-1])
        return actions[-1].to_json()

    size = play_and_audit(server, game, choose)
    ending = f"{twin.result.reason} in round {twin.round}"
    return f"{game_id}: {len(actions):,} actions, {ending}; {size / 1e6:.1f} MB sent, and no secret"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(f"{folder}/tables.db") as running:
        for name in sys.argv[1:] or wartable.games():
            print(audit(running, name), flush=True)
