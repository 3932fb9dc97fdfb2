"""The `normal` bot: it drafts, sets its markers, takes height and uses its powers. It reads no secret."""

from collections.abc import Sequence
from random import Random

from wartable.core.actions import Action, Done
from wartable.core.legality import legal_actions
from wartable.games.heroscape.actions import Attack, Deploy, Draft, Give, Lead, Mark, Move, Select, Use
from wartable.games.heroscape.draft import suggestion
from wartable.games.heroscape.figures import (
    adjacent,
    army,
    card_of,
    engaged,
    fallen,
    side_of,
    standing,
    unit_card,
    units_of,
)
from wartable.games.heroscape.markers import markable
from wartable.games.heroscape.movement import LEAP, Mover, build_of
from wartable.games.heroscape.moving import dasher
from wartable.games.heroscape.scoring import score
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape, Side, Turn, UnitId
from wartable.games.heroscape.survey import survey
from wartable.games.heroscape.tactics import Scout, approach, attack_value, life_left, worth
from wartable.games.heroscape.turn import doors, movers, turn_gaits
from wartable.games.heroscape.weapons import weapons_of
from wartable.hexgrid.grid import NOWHERE


def _gaps(play: Heroscape, figures: Sequence[Figure]) -> dict[Figure, int]:
    """How far each of one card's figures is from an enemy: on foot, or as the shot flies."""
    stances, terrain, card = play.state.stances, play.content.terrain, card_of(play, figures[0])
    foes = army(play, 1 - side_of(play, figures[0]))
    marks = tuple((space, card_of(play, foe).height) for foe in foes for space in stances[foe])
    if not marks:
        return dict.fromkeys(figures, 0)
    if card.range > 1:
        return {f: min(terrain.straight[stances[f][0]][space] for space, _ in marks) - 1 for f in figures}
    far = approach(terrain, build_of(play, figures[0]), card, marks)
    return {figure: min(far[space] for space in stances[figure]) for figure in figures}


def _promise(play: Heroscape, unit: UnitId, with_others: bool = True) -> float:
    """The dice that a turn with the card would roll, less for each turn that it first needs to close in."""
    card, figures = unit_card(play, unit), standing(play, unit)
    if not figures:
        return 0
    weapons = weapons_of(play, figures[0])
    dice = max(weapon.dice * weapon.shots**0.8 for weapon in weapons) * (
        1.7 if "deadly_strike" in card.has else 1
    )
    reach = card.move + max(weapon.range for weapon in weapons) - 1
    gaps = sorted(_gaps(play, figures).values())[: card.figures]
    promise = sum(dice / (1 + max(0, gap - reach) / max(card.move, 0.1)) for gap in gaps) * (
        1 + worth(card) / 300
    )
    if with_others:
        others = [other for other in units_of(play, side_of(play, figures[0])) if other != unit]
        leads = "hive_mind" in card.has
        led = [
            other
            for other in others
            if unit_card(play, other).name in card.bonds
            or (leads and unit_card(play, other).species == "Marro")
        ]
        promise += max([_promise(play, other, with_others=False) for other in led], default=0)
    return float(promise)


def _mark(play: Heroscape, side: Side, random: Random) -> Action:
    """Markers are spread a little, since those on a card that dies are lost. The bluff goes anywhere."""
    placed, units = play.state.markers[side], markable(play, side)
    if len(placed) == 3:
        return Mark(random.choice(units))
    appeal = {
        unit: _promise(play, unit) * 0.8 ** placed.count(unit) * random.uniform(0.9, 1.1) for unit in units
    }
    return Mark(max(units, key=appeal.__getitem__))


def _move(play: Heroscape, turn: Turn) -> Action:
    """Of a pool of figures, those nearest the enemy act."""
    figures, quiet = movers(play, turn), play.round - play.state.last_wound
    for door in doors(play, turn):
        if (
            door.space in play.state.shut
            and quiet > 2
            and score(play, turn.side) < score(play, 1 - turn.side)
        ):
            return door
    gaps = _gaps(play, figures)
    fresh = sorted((figure for figure in figures if figure not in turn.active), key=lambda f: (gaps[f], f))
    chosen = [*turn.active, *fresh][: turn.quota]
    for figure in figures:
        if figure in chosen:
            mover = Mover(play, figure, survey(play))
            gaits = turn_gaits(play, turn, mover)
            options = mover.moves(gaits)
            if "super_leap" in card_of(play, figure).has:
                options += mover.moves([LEAP], leap=True)
            if best := Scout(play, figure, turn).best(options, gaits):
                return best if figure == figures[0] else Select(play.state.stances[figure][0])
    return Done()


def _use_value(play: Heroscape, turn: Turn, use: Use, attacks: dict[Action, float]) -> float:
    """Above zero, the power is worth using."""
    figure = standing(play, turn.unit)[0]
    if use.unit != NOBODY:
        given_up = _promise(play, turn.unit) if use.power == "master_manipulator" else 0
        return _promise(play, use.unit) - given_up
    if use.target != NOWHERE:
        return worth(card_of(play, play.state.occupants[use.target]))
    if use.power == "dust_of_death":
        near = adjacent(play, figure)
        return sum(
            worth(card_of(play, each)) * (-1 if side_of(play, each) == turn.side else 1) for each in near
        )
    if use.power == "water_clone":
        clones = min(len(fallen(play, turn.unit)), 0.3 * len(standing(play, turn.unit)))
        return clones * worth(card_of(play, figure)) - max(attacks.values(), default=0) * len(turn.active)
    if use.power == "stinger_drain":
        return max(attacks.values(), default=0) - worth(card_of(play, figure)) / 2
    if use.power == "overextend":
        return life_left(play, figure) > 2 and bool(engaged(play, figure))
    if use.power == "potion_of_healing":
        return play.state.wounds[figure] >= 3 or life_left(play, figure) <= 2
    return 1


def _act(play: Heroscape, turn: Turn, actions: Sequence[Action]) -> Action:
    attacks: dict[Action, float] = {
        action: attack_value(play, turn, action) for action in actions if isinstance(action, Attack)
    }
    uses: dict[Action, float] = {
        action: _use_value(play, turn, action, attacks) for action in actions if isinstance(action, Use)
    }
    for values in (uses, attacks):
        if values and max(values.values()) > 0:
            return max(values, key=values.__getitem__)
    return Done()


def normal(play: Heroscape, side: Side, random: Random) -> Action:
    stage = play.step.stage.name
    if stage == "hex-move":
        return _move(play, play.locals)
    if stage == "hex-markers":
        return _mark(play, side, random)
    if stage == "hex-place":
        return Deploy()
    if stage == "hex-lead":
        return Lead(1 - side)
    actions = legal_actions(play, side)
    if stage == "hex-draft":
        wanted = suggestion(play, side, random)
        return Draft(wanted[0].name) if wanted else actions[-1]
    if stage == "hex-give":
        return max(actions, key=lambda give: isinstance(give, Give) and unit_card(play, give.unit).points)
    if stage == "hex-dash":
        dash, options = play.locals, [action for action in actions if isinstance(action, Move)]
        turn = Turn(play.state.unit_of[dash.figure], side) if dash.power.endswith("tunnel") else None
        return Scout(play, dash.figure, turn).best(options, dasher(play, dash)[1]) or Done()
    if isinstance(play.locals, Turn):
        return _act(play, play.locals, actions)
    return actions[0] if stage == "hex-revive" else actions[-1]
