"""Short games of each kind keep their secrets. benchmarks/secrecy.py does the same with long ones."""

from random import Random

import pytest

import wartable
from tests.secrecy import play_and_audit
from wartable.core.registry import game_type

BRIEF = {
    "heroscape": {"max_rounds": 1},
    "riskape": {"max_rounds": 1, "battle_rounds": 1, "hex_least": 4},
    "vikings": {"max_rounds": 1},
}
"""Options that keep a random game to a few hundred actions, where two rounds would not."""


@pytest.mark.parametrize("game_id", wartable.games())
def test_a_seat_is_sent_nothing_that_depends_on_what_it_cannot_see(server, game_id):
    kind = game_type(game_id)
    options = {**kind.quick_options, "max_rounds": 2, **BRIEF.get(game_id, {})}
    game = wartable.new_game(game_id, min(kind.usual_players, 3), 2, options)
    random = Random(1)
    assert play_and_audit(server, game, lambda state: random.choice(state["choices"])["action"]) > 10_000
