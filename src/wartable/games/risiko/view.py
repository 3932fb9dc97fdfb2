"""What a seat sees of a game."""

from typing import Any

from wartable.core.actions import Seat
from wartable.games.risiko.cards import set_value, sets_in
from wartable.games.risiko.master import MOST_CENTRES
from wartable.games.risiko.reinforcements import income
from wartable.games.risiko.state import Risiko
from wartable.games.risiko.victory import goals
from wartable.territory.combat import Battle
from wartable.territory.state import whole_regions
from wartable.territory.turns import in_play


def view(play: Risiko, seat: Seat | None) -> dict[str, Any]:
    state, playing, level = play.state, in_play(play), play.rules.options["level"]
    hand = () if seat is None else state.hands[seat]
    armies, points = [0] * (len(state.hands) + 1), [0] * (len(state.hands) + 1)  # the last is for nobody
    for owner, tanks, land in zip(state.owners, state.armies, play.content.territories, strict=True):
        armies[owner] += tanks
        points[owner] += land.value
    return {
        "level": level,
        "turn": state.turn,
        "first": state.first,
        "owners": state.owners,
        "armies": state.armies,
        "centres": state.centres,
        "centres_left": MOST_CENTRES - len(state.centres) if level == "master" else None,
        "reserve": state.reserve,
        "placed": state.placed,
        "reinforced": state.reinforced,
        "attacked": state.attacked,
        "conquered": state.conquered,
        "moved": state.moved,
        "battle": play.locals if isinstance(play.locals, Battle) else None,
        "hand": hand,
        "sets": [{"cards": found.cards, "tanks": set_value(found.cards)} for found in sets_in(hand)],
        "deck": len(state.deck),
        "discards": state.discards,
        "goals": goals(play),
        "players": [
            {
                "in_play": player in playing,
                "cards": len(state.hands[player]),
                "territories": state.owners.count(player),
                "armies": armies[player],
                "points": points[player],
                "quadrants": whole_regions(play, player),
                "income": sum(income(play, player)),
            }
            for player in range(play.rules.players)
        ],
    }
