"""The `hard` bot. It prices things by a model of the economy, and searches chains of conquests."""

from random import Random

from wartable.core.actions import Seat
from wartable.core.legality import legal_actions
from wartable.core.strategy import Advice, Strategist
from wartable.games.oil.actions import Divide, Fire, Launch, NameOwner, Surrender
from wartable.games.oil.state import DONE, Oil
from wartable.games.oil.strategy import comrade, steward
from wartable.games.oil.strategy.envoy import Envoy
from wartable.games.oil.strategy.gunner import Gunner
from wartable.games.oil.strategy.marshal import Marshal
from wartable.games.oil.strategy.reading import Reading, advice
from wartable.games.oil.strategy.warden import Warden
from wartable.territory.state import NOBODY


class Statesman(Strategist):
    package = "wartable.games.oil"

    def advise(self, play: Oil, seat: Seat, random: Random) -> Advice:
        reading = Reading(play, seat, self.weights)
        if offers := play.state.offers_to(seat):
            return Envoy(reading).answer(offers[0])
        if seat not in play.waiting:
            listed = legal_actions(play, seat)
            return advice(min(listed, key=lambda action: isinstance(action, Surrender | Launch)), "only")
        return _in_peace(reading) or _at_war(reading) or _in_battle(reading) or advice(DONE, "done")


def _in_peace(reading: Reading) -> Advice | None:
    match reading.stage:
        case "claim" if NOBODY in reading.state.owners:
            return steward.claim(reading)
        case "claim":
            return Marshal(reading).garrison(min(4, reading.state.reserves[reading.seat]), most=1)
        case "food-defaults" | "goods-defaults":
            return Envoy(reading).after_default()
        case "food-trades" | "goods-trades":
            return Envoy(reading).trade() or advice(DONE, "no-trade")
        case "hunger":
            return steward.starve(reading)
        case "builds":
            return Gunner(reading).build() or advice(DONE, "no-build")
        case "agreements":
            return Envoy(reading).treaty() or advice(DONE, "no-treaty")
        case "orders":
            envoy = Envoy(reading)
            return (
                envoy.trade() or envoy.treaty() or steward.order_feeding(reading) or Gunner(reading).build()
            )
    return None


def _at_war(reading: Reading) -> Advice | None:
    play, seat, marshal = reading.play, reading.seat, Marshal(reading)
    match reading.stage:
        case "reinforce":
            return Gunner(reading).launch() or marshal.place()
        case "attack":
            order = Gunner(reading).launch() or marshal.attack()
            return (Envoy(reading).truce() if order.action == DONE else None) or order
        case "civil-war":
            return marshal.civil_war()
        case "advance":
            return marshal.advance()
        case "name-owner":
            named = min(reading.listed(NameOwner), key=lambda named: reading.rivalry[named.owner])
            return advice(named, "owner", owner=named.owner)
        case "move":
            return Gunner(reading).launch() or marshal.move()
        case "respite":
            envoy = Envoy(reading)
            return (
                Gunner(reading).launch() or envoy.truce() or envoy.after_defeat() or advice(DONE, "fight-on")
            )
        case "answer":
            return Gunner(reading).launch() or advice(DONE, "no-answer")
        case "permit":
            return comrade.permit(reading)
        case "divide":
            return advice(Divide((1,) * len(play.locals.victors)), "divide")
        case "annex":
            return steward.annex(reading)
        case "resettle":
            return marshal.garrison(play.locals.displaced)
        case "spoils":
            return marshal.garrison(reading.state.reserves[seat])
    return None


def _in_battle(reading: Reading) -> Advice | None:
    warden = Warden(reading)
    match reading.stage:
        case "rally":
            return warden.rally()
        case "fire":
            return advice(reading.listed(Fire)[0], "fire")
        case "fuel":
            return warden.fuel()
        case "losses" | "fire-losses":
            return warden.lose()
        case "retreat":
            return warden.retreat()
        case "vote":
            return warden.vote()
    return None
