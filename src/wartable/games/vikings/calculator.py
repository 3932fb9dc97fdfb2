"""The odds of a battle in 878 Vikings, without cards or modules."""

from wartable.core.calculator import Answer, BadQuestion, Question, RuleSet, number, switch
from wartable.core.game import play_of, start
from wartable.core.options import Option
from wartable.games.vikings import VIKINGS
from wartable.games.vikings.box import england
from wartable.games.vikings.factions import ALLIES, ENEMY, SIDES, Faction, Side
from wartable.games.vikings.forecast import battle_ahead

TRIALS = 500
CITY, COUNTRY = "York", "Hexham"
MOST_ELITE, MOST_COMMON = (
    max(england().box.units[ALLIES[side][rank]].pieces for side in SIDES) for rank in (0, 1)
)


def _army(side: Side, units: int, elite: int, who: str) -> dict[Faction, int]:
    if elite > units:
        raise BadQuestion(f"too-many-elite-{who}", elite=elite, units=units)
    if units - elite > MOST_COMMON:
        raise BadQuestion(f"too-few-elite-{who}", common=MOST_COMMON, least=units - MOST_COMMON)
    return dict(zip(ALLIES[side], (elite, units - elite), strict=True))


def _work(question: Question) -> Answer:
    given = question.options
    side, shire = given["attacker"], CITY if given["city"] else COUNTRY
    attackers = _army(side, question.attackers, given["elite_attackers"], "attackers")
    defenders = _army(ENEMY[side], question.defenders, given["elite_defenders"], "defenders")
    position = {"shires": {shire: attackers | defenders}, "turn": ALLIES[side][0], "stage": "battles"}
    play = play_of(start(VIKINGS, VIKINGS.usual_players, 0, position=position, supply="all"))
    answer = battle_ahead(play, england().shire(shire), TRIALS)
    assert answer
    return answer


RULE_SETS = (
    RuleSet(
        "vikings",
        number("attackers", 8, 1, MOST_ELITE + MOST_COMMON),
        number("defenders", 5, 1, MOST_ELITE + MOST_COMMON),
        (
            Option("attacker", "choice", SIDES[0], SIDES),
            number("elite_attackers", 0, 0, MOST_ELITE),
            number("elite_defenders", 0, 0, MOST_ELITE),
            switch("city"),
        ),
        _work,
    ),
)
