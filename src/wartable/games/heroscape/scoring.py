"""Scores, and the ways in which a battle ends (HS-9, HS-10)."""

from fractions import Fraction

from wartable.games.heroscape.figures import unit_card
from wartable.games.heroscape.state import ATTACKER, DEFENDER, SIDES, Heroscape, Side, Terms, UnitId, drafted

ROUNDS = 30
POINTS_A_ROUND = 25
QUIET_ROUNDS = 5


def unit_points(play: Heroscape, unit: UnitId, reserves: bool = True) -> Fraction:
    """A squad scores by its figures left, and a hero by its Life left."""
    state, card = play.state, unit_card(play, unit)
    figures = [figure for figure in state.units[unit].figures if reserves or state.stances[figure]]
    left = [card.life - state.wounds[figure] for figure in figures]
    if card.kind == "squad":
        return Fraction(card.points * sum(life > 0 for life in left), card.figures)
    return Fraction(card.points * sum(left), card.life)


def score(play: Heroscape, side: Side, reserves: bool = True) -> Fraction:
    kept = [number for number, unit in enumerate(play.state.units) if unit.keeper == side]
    return sum((unit_points(play, unit, reserves) for unit in kept), Fraction())


def is_beaten(play: Heroscape, side: Side) -> bool:
    """It has no figure on the field or in reserve, or has resigned."""
    state = play.state
    for unit in state.units:
        if unit.keeper == side:
            for figure in unit.figures:
                if state.stances[figure] or not state.wounds[figure]:
                    return side in play.resigned
    return True


def end_if_beaten(play: Heroscape) -> None:
    """If both sides fall together, the defender has held."""
    for side in SIDES:
        if play.result is None and is_beaten(play, side):
            play.finish([1 - side], "last player" if side in play.resigned else "army destroyed")


def last_round(play: Heroscape) -> int:
    """A host's limit; else 30, or a round for every 25 points of the smaller army if that is more."""
    if play.content.terms and play.content.terms.round_limit:
        return play.content.terms.round_limit
    smaller = min(sum(card.points for card in drafted(play, side)) for side in SIDES)
    return max(ROUNDS, smaller // POINTS_A_ROUND)


def end_if_time_is_up(play: Heroscape) -> None:
    terms = play.content.terms or Terms()
    if play.round == terms.round_limit:
        attack, defence = (score(play, side, reserves=False) for side in SIDES)
        play.finish([ATTACKER if attack > defence else DEFENDER], "points on the field")
    elif play.round - play.state.last_wound >= QUIET_ROUNDS or ROUNDS <= play.round >= last_round(play):
        attack, defence = (score(play, side) for side in SIDES)
        ahead = attack > defence and attack >= terms.margin * defence
        play.finish([ATTACKER if ahead else DEFENDER], "battle score")
