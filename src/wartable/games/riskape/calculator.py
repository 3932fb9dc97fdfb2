"""The odds of RiSkape's Risk battles: d8s, leaders and Heroscape Dice."""

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Answer, BadQuestion, Figure, Question, number
from wartable.games.riskape.odds import Match, Thrower, match, numbered_dice
from wartable.games.riskape.state import Campaign, leaders_in
from wartable.games.riskape.variants.heroscape_dice import symbol_dice
from wartable.territory.actions import Attack
from wartable.territory.calculator import ATTACK_DICE, DEFENDERS, assess, chosen_dice, front_of, rule_set

MOST_BOONS = 3
FIELDS = (
    ATTACK_DICE,
    number("boons", 0, 0, MOST_BOONS),
    number("treasures", 0, 0, MOST_BOONS),
    number("commander", 0, 0, 99),
    number("general", 0, 0, 99),
)
TOKENS = replace(DEFENDERS, minimum=0)


def _work(question: Question, thrower: Thrower) -> Answer:
    """A defending Commander is one of the defenders that are left."""
    given = question.options
    commander, general = given["commander"], given["general"]
    lives = question.defenders + bool(commander)
    if not lives:
        raise BadQuestion("undefended")
    boons = given["boons"], min(MOST_BOONS, given["treasures"] + bool(commander) + bool(general))
    stiffening = commander + general - bool(commander)
    first = Match(thrower, given["attack_dice"], given["defence_dice"], boons, stiffening)
    with_spoils = min(MOST_BOONS, given["boons"] + given["treasures"])
    later = first._replace(boons=(with_spoils, 0), stiffening=0)
    question = replace(question, defenders=lives)
    return assess(question, front_of(question, first.throw, later.throw))[0]


def _with_symbols(question: Question) -> Answer:
    answer = _work(replace(question, options={**question.options, "defence_dice": 3}), symbol_dice)
    nobody = sum(end.chance for end in answer.endings if end.won and end.attackers <= len(question.then))
    return replace(answer, figures=(Figure("p_nobody_left", nobody, is_chance=True),))


NUMBERED = rule_set(
    "riskape",
    lambda question: _work(question, numbered_dice),
    (*FIELDS, number("defence_dice", 2, 2, 3)),
    TOKENS,
)
SYMBOLS = rule_set("riskape-dice", _with_symbols, FIELDS, TOKENS)
RULE_SETS = (NUMBERED, SYMBOLS)


def question(play: Campaign, seat: Seat, action: Action) -> Question | None:
    if not isinstance(action, Attack):
        return None
    terms, attackers, lives = match(play, action)
    leaders = leaders_in(play, action.target)
    commanders = [leader.tokens for leader in leaders if leader.home is None]
    generals = [leader.tokens for leader in leaders if leader.home is not None]
    if not lives or len(commanders) > 1:
        return None
    options = chosen_dice(action, attackers) | {
        "boons": terms.boons[0],
        "treasures": max(0, terms.boons[1] - len(commanders) - bool(generals)),
        "commander": sum(commanders),
        "general": sum(generals),
    }
    if terms.thrower is numbered_dice:
        options["defence_dice"] = terms.defence
    rules = NUMBERED if terms.thrower is numbered_dice else SYMBOLS
    return Question(rules.name, attackers, play.state.armies[action.target], options=options)
