"""The odds of a battle in 878 Vikings, without cards or modules."""

from wartable.core.calculator import Answer, Field, Question, RuleSet, number, switch
from wartable.core.errors import require
from wartable.core.game import play_of, start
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
    require(elite <= units, f"elite_{who} is {elite}, but there are only {units} {who}")
    least = units - MOST_COMMON
    require(elite >= least, f"the box has {MOST_COMMON} common units: elite_{who} must be at least {least}")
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
        "878 Vikings",
        "No cards and no Commands, and the cheapest units fall first. Fyrd are not counted as survivors.",
        number("attackers", 8, (1, MOST_ELITE + MOST_COMMON), "Attackers"),
        number("defenders", 5, (1, MOST_ELITE + MOST_COMMON), "Defenders"),
        (
            Field("attacker", "choice", SIDES[0], SIDES, title="Attacking side"),
            number(
                "elite_attackers",
                0,
                (0, MOST_ELITE),
                "Elite attackers",
                "Berserkers or Housecarls among them.",
            ),
            number(
                "elite_defenders",
                0,
                (0, MOST_ELITE),
                "Elite defenders",
                "Berserkers or Housecarls among them.",
            ),
            switch("city", False, "In a city", "English defenders draw a Fyrd card from a full deck."),
        ),
        _work,
    ),
)
