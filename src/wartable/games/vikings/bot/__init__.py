"""The `normal` bot. It weighs each decision by the cities that it is likely to win or keep."""

from collections.abc import Callable
from random import Random
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.core.procedure import Ask
from wartable.games.vikings.actions import AtShire, Choose, Deploy, Embark, PlayCard, Shift, Use
from wartable.games.vikings.bot import campaign
from wartable.games.vikings.bot.odds import odds
from wartable.games.vikings.bot.outlook import Outlook
from wartable.games.vikings.combat import loyal
from wartable.games.vikings.factions import ENEMY, ENGLISH, SIDE, VIKINGS, Side
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.modules.churches import Fortify
from wartable.games.vikings.modules.runes import Invoke
from wartable.games.vikings.pieces import count
from wartable.games.vikings.placing import Placing
from wartable.games.vikings.state import Vikings, active_side, battle_of

Judgement = Callable[[Vikings, list[Any]], Action]


def prospects(play: Vikings, side: Side) -> float:
    """The side's chance to win the battle being fought."""
    battle = battle_of(play)
    armies = {one: loyal(play, one) for one in (side, ENEMY[side])}
    armies = {one: (elite, common + battle.fyrd[one] // 2) for one, (elite, common) in armies.items()}
    attacker, defender = battle.attacker, ENEMY[battle.attacker]
    chance = odds(attacker, armies[attacker], armies[defender], defender in battle.levies).chance
    return chance if side == attacker else 1 - chance


def deploy(play: Vikings, actions: list[Action]) -> Action:
    """Units join an invader, or else go a few at a time to where they add the most."""
    placing: Placing = play.locals
    outlook, units = Outlook(play, SIDE[placing.faction]), 1 if placing.rationed else min(2, placing.count)
    shires = [action.shire for action in actions if isinstance(action, Deploy)]
    best = max(shires, key=lambda shire: outlook.placing(shire, units), default=None)
    if best is None or (placing.at_sea and outlook.placing(best, units) < 0.1):
        return Embark(placing.count)
    return Deploy(best, units)


def own_card(play: Vikings, actions: list[Action]) -> Action:
    """Events are played as soon as they can be, which also makes room in the hand."""
    cards, printed = [action for action in actions if isinstance(action, PlayCard)], play.content.box.cards
    events = [action for action in cards if printed[action.card].kind == "event"]
    if useful := [action for action in events if printed[action.card].event != "aella"]:
        return useful[0]
    if charms := [action for action in actions if isinstance(action, Use) and action.tile == "charms"]:
        return charms[0]
    marches = [action for action in cards if action not in events]
    return campaign.movement_card(play, marches) if marches else DONE


def event(play: Vikings, actions: list[Action]) -> Action:
    """In a battle, cards and tiles are spent while a city hangs in the balance."""
    if len(actions) == 1 or not play.state.battle:
        return next((action for action in actions if isinstance(action, PlayCard)), DONE)
    chance = prospects(play, play.locals.side)
    if play.locals.phase == "roll":
        return actions[0] if chance < 0.1 and sum(loyal(play, play.locals.side)) > 1 else DONE
    return actions[0] if play.content.lands[play.state.battle.shire].city and chance < 0.9 else DONE


def command(play: Vikings, actions: list[Any]) -> Action:
    """Units leave a battle that is as good as lost."""
    side = battle_of(play).roller
    if prospects(play, side) > 0.08:
        return DONE
    outlook = Outlook(play, side)
    ways = [action for action in actions[:-1] if action.shire not in outlook.hostile]
    return max(ways, key=lambda way: (bool(way.leader), outlook.placing(way.shire, 1)), default=DONE)


def target(play: Vikings, actions: list[AtShire]) -> Action:
    """An Event hits the weakest enemy city, or helps the most threatened own one."""
    side = play.locals.side
    outlook = Outlook(play, side)

    def worth(action: AtShire) -> float:
        shire, foes = action.shire, count(play, ENEMY[side], action.shire)
        if play.locals.event == "ceolwulf":
            return foes
        return int(outlook.lands[shire].city) + (1 / foes if foes else outlook.garrison(shire, 1))

    return max(actions, key=worth)


def send(play: Vikings, actions: list[Action]) -> Action:
    """Spare units go where they gain more than their own shire loses."""
    side, battle = play.locals.side, play.state.battle
    outlook, best_worth = Outlook(play, side), 0.03
    need = 1 - prospects(play, side) if battle else 0
    chosen: Action = DONE
    for action in actions:
        if isinstance(action, Shift) and not action.leader:
            units = min(action.amount, count(play, side, action.source) - 1)
            gain = 0.12 * units * need if battle else outlook.garrison(action.target, units)
            if units > 0 and (worth := gain + outlook.garrison(action.source, -units)) > best_worth:
                chosen, best_worth = Shift(action.source, action.target, units), worth
    return chosen


def refuge(play: Vikings, actions: list[AtShire]) -> Action:
    side = play.locals.side
    outlook, units = Outlook(play, side), count(play, side, play.locals.shire)
    return max(actions, key=lambda action: outlook.placing(action.shire, units))


def bar(play: Vikings, actions: list[AtShire]) -> Action:
    """Bar the shires that the enemy would most like to enter."""
    outlook = Outlook(play, ENEMY[play.locals.side])
    seas = {sea for fleet in play.state.fleets for sea in fleet.seas}

    def appeal(action: AtShire) -> float:
        is_landing = bool(seas.intersection(outlook.lands[action.shire].seas))
        danger = 5 * is_landing + outlook.threat(play.locals.side, action.shire)
        return danger * (1 + 3 * (action.shire in outlook.prizes))

    return max(actions, key=appeal)


def tribute(play: Vikings, actions: list[AtShire]) -> Action:
    """Move the largest garrison out of its city."""
    enemy, lands = ENEMY[play.locals.side], play.content.lands
    return max(actions, key=lambda action: (lands[action.shire].city, count(play, enemy, action.shire)))


def fort(play: Vikings, actions: list[Action]) -> Action:
    """Two Norsemen make a Fort in a city that can spare them."""
    lands = play.content.lands
    sites = [a for a in actions if isinstance(a, Fortify) and not a.berserkers and lands[a.shire].city]
    return max(sites, key=lambda site: count(play, VIKINGS, site.shire), default=DONE)


def invoke(play: Vikings, actions: list[Action]) -> Action:
    """Omens roll as many misses again as they can. The English take the dearest boon that helps."""
    boons = [action for action in actions if isinstance(action, Invoke)]
    if omens := [boon for boon in boons if boon.faces and "hit" not in boon.faces]:
        return max(omens, key=lambda boon: len(boon.faces))
    wanted = ["defend-the-faith", "faith-in-victory", "battle-rage"]
    wanted.insert(0, "gods-peace" if prospects(play, ENGLISH) < 0.4 else "convert")
    return next((Invoke(boon.boon) for name in wanted for boon in boons if boon.boon == name), DONE)


def companion(play: Vikings, actions: list[Action]) -> Action:
    """Lagertha joins a host that is large enough to share."""
    return actions[0] if sum(play.state.fleets[0].troops) >= 18 else DONE


def turn_order(play: Vikings, actions: list[Action]) -> Action:
    """The Vikings move last."""
    return max(actions, key=lambda action: isinstance(action, Choose) and SIDE[action.option] != VIKINGS)


def first(play: Vikings, actions: list[Action]) -> Action:
    return actions[0]


def church(play: Vikings, actions: list[AtShire]) -> Action:
    """Churches go where the first invaders do not land."""
    return min(actions, key=lambda action: "North Sea" in play.content.lands[action.shire].seas)


def alfreds_city(play: Vikings, actions: list[AtShire]) -> Action:
    outlook = Outlook(play, active_side(play))
    return max(actions, key=lambda action: outlook.pull(action.shire, 12, 2))


JUDGEMENTS: dict[str, Judgement] = {
    "place": deploy,
    "alfred": alfreds_city,
    "card": own_card,
    "events": event,
    "leaders": campaign.muster,
    "armies": campaign.muster,
    "march": campaign.march,
    "command": command,
    "target": target,
    "send": send,
    "withdraw": refuge,
    "bar": bar,
    "tribute": tribute,
    "fort": fort,
    "invoke": invoke,
    "lagertha": companion,
    "volvur": turn_order,
    "church": church,
    **dict.fromkeys(("settlement", "oswalds-tree", "mercia", "reform"), first),
}


def normal(play: Vikings, seat: Seat, random: Random) -> Action:
    stage, actions = play.step.stage, list(legal_actions(play, seat))
    assert isinstance(stage, Ask)
    if len(actions) == 1:
        return actions[0]
    if stage.name in JUDGEMENTS:
        return JUDGEMENTS[stage.name](play, actions)
    return random.choice(actions) if stage.name in ("deck", "keep-legend") else stage.routine(play, seat)
