"""Survivors become tokens again (RS-21 to RS-23)."""

from wartable.core.procedure import Do, Flow, Return
from wartable.core.variant import Query
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, SIDES
from wartable.games.riskape.assault import Verdict
from wartable.games.riskape.battle.engagement import Engagement, score, unspent
from wartable.games.riskape.battle.fight import delegate
from wartable.games.riskape.state import Campaign, tokens_for


def _undecided(fight: Engagement) -> bool:
    """HS-9's limit has ended the battle, and the attacker has less than twice the defender's score."""
    return fight.ending == "stalemate" and fight.winner == DEFENDER


@Query
def keeps_survivors(play: Campaign, side: int) -> bool:
    fight: Engagement = play.locals
    return (side == fight.winner and score(play, side) > 0) or _undecided(fight)


def _tokens_left(play: Campaign, side: int) -> int:
    """Survivors and unspent points, rounded up, and never more than were brought.

    Whoever keeps his territory has at least 1, and a conqueror at least 2.
    """
    fight: Engagement = play.locals
    least = (2, 0)[side] if fight.winner == ATTACKER else 1
    if not keeps_survivors(play, side):
        return least
    points = score(play, side, without=fight.free[ATTACKER] + fight.free[DEFENDER]) + unspent(play, side)
    return max(least, min(tokens_for(points), play.state.armies[fight.grounds[side]]))


class Settle(Do[Campaign]):
    name = "settle"

    def run(self, play: Campaign) -> Flow:
        fight: Engagement = play.locals
        armies, (source, target) = play.state.armies, fight.grounds
        before, after = (armies[source], armies[target]), [_tokens_left(play, side) for side in SIDES]
        armies[source], armies[target] = after
        play.state.battles += 1
        play.announce(
            "event.battle-undecided" if _undecided(fight) else "event.battle-decided",
            winner=fight.seats[fight.winner], seat=fight.seats[ATTACKER], defender=fight.seats[DEFENDER],
            source=source, target=target, brought=before[ATTACKER], held=before[DEFENDER],
            attackers=after[ATTACKER], defenders=after[DEFENDER],
        )  # fmt: skip
        return None


class MarchBack(Do[Campaign]):
    """A conqueror moves in all but one."""

    name = "march-back"

    def run(self, play: Campaign) -> Flow:
        fight: Engagement = play.locals
        for seat in fight.seats:
            delegate(play, seat, to_bot=False)
        if fight.winner == ATTACKER:
            return Return(Verdict("attacker", play.state.armies[fight.grounds[ATTACKER]] - 1))
        return Return(Verdict() if _undecided(fight) else Verdict("defender"))
