"""Who starts, the draft, and the placing of units (BB-3 to BB-5)."""

from collections.abc import Sequence

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.games.banners.actions import Deploy, Draft
from wartable.games.banners.scenario import GROUND
from wartable.games.banners.state import Banners, Unit, card_of, in_play, tell
from wartable.hexgrid.grid import NOWHERE, Space

VANGUARD = 4
MOST_COPIES = 2


class RollForStart(Do[Banners]):
    """Each rolls three dice, and the most swords starts. Tied leaders roll again (BB-7)."""

    name = "roll-for-start"

    def run(self, play: Banners) -> Flow:
        die, seats = play.content.die, in_play(play)
        while len(seats) > 1:
            rolls = {seat: die.symbols(play.roll(seat, 3, die.sides)) for seat in seats}
            for seat, faces in rolls.items():
                play.announce("event.rolled", seat=seat, dice=faces)
            most = max(faces.count("sword") for faces in rolls.values())
            seats = [seat for seat in seats if rolls[seat].count("sword") == most]
        play.state.first = play.state.turn = seats[0]
        play.announce("event.starts", seat=play.state.first)
        return None


def _next_among(play: Banners, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The first of these seats round the table, from the one whose turn it is."""
    turn, players = play.state.turn, play.rules.players
    return (min(seats, key=lambda seat: (seat - turn) % players),) if seats else ()


def enlisted(play: Banners, seat: Seat) -> list[str]:
    return [card for card, owner in zip(play.state.cards, play.state.owners, strict=True) if owner == seat]


def funds(play: Banners, seat: Seat) -> int:
    return play.content.budget - sum(play.content.cards[card].cost for card in enlisted(play, seat))


def on_offer(play: Banners, seat: Seat) -> list[str]:
    army, left = enlisted(play, seat), funds(play, seat)
    if len(army) >= play.content.largest_army:
        return []
    cards = play.content.cards
    return [name for name in cards if cards[name].cost <= left and army.count(name) < MOST_COPIES]


class ChooseUnit(Ask[Banners]):
    """In turn, each buys a unit. Whoever stops, or can buy no more, is passed over."""

    name = "draft"
    takes = (Draft, Done)
    rule = "BB-5"

    def seats(self, play: Banners) -> tuple[Seat, ...]:
        return _next_among(play, play.state.drafting)

    def prompt(self, play: Banners, seat: Seat) -> Message:
        return message("prompt.draft", funds=funds(play, seat))

    def choices(self, play: Banners, seat: Seat) -> Sequence[Action]:
        return [*map(Draft, on_offer(play, seat)), *([Done()] if seat in play.state.owners else [])]

    def check(self, play: Banners, seat: Seat, action: Draft | Done) -> None:
        if action not in self.choices(play, seat):
            key = "refusal.no-army" if isinstance(action, Done) else "refusal.not-on-offer"
            raise IllegalAction(key, "BB-5", funds=funds(play, seat), copies=MOST_COPIES)

    def label(self, play: Banners, seat: Seat, action: Draft | Done) -> Message | None:
        if isinstance(action, Done):
            return None
        card = play.content.cards[action.card]
        return message("action.draft", unit=card.name, cost=card.cost)

    def apply(self, play: Banners, seat: Seat, action: Draft | Done) -> Flow:
        state = play.state
        if isinstance(action, Draft):
            tell(play, "event.drafted", state.enlist(action.card, seat))
        if isinstance(action, Done) or not on_offer(play, seat):
            state.drafting = tuple(other for other in state.drafting if other != seat)
        state.turn = (seat + 1) % play.rules.players if state.drafting else state.first
        return STAY


def _unplaced(play: Banners, seat: Seat) -> list[Unit]:
    state = play.state
    return [unit for unit, owner in enumerate(state.owners) if owner == seat and state.at[unit] == NOWHERE]


def _to_the_enemy(play: Banners, seat: Seat, space: Space) -> int:
    """The hexes to the enemy Portal that is nearest to the seat's own; of several, to the nearest."""
    grid, portals = play.content.grid, play.content.portals
    gaps = {portal: grid.distances(portals[seat])[portal] for portal in portals if portal != portals[seat]}
    return min(grid.distances(portal)[space] for portal in gaps if gaps[portal] == min(gaps.values()))


def _vanguard(play: Banners, seat: Seat) -> list[Space]:
    """The four hexes by the Portal that are nearest the enemy, with any tied for a place still open."""
    ring = {at: _to_the_enemy(play, seat, at) for at in play.content.grid.around[play.content.portals[seat]]}
    nearest = sorted(ring.values())[:VANGUARD]
    taken = [ring[space] for space in ring if space in play.state.at]
    return [space for space in ring if nearest.count(ring[space]) > taken.count(ring[space])]


def _berths(play: Banners, seat: Seat) -> list[Space]:
    """Where the seat's next unit may go."""
    state, grid, portals = play.state, play.content.grid, play.content.portals

    def is_free(space: Space) -> bool:
        return state.terrain[space] == GROUND and space not in state.at and space not in portals

    placed = state.army(seat)
    beside = {space for unit in placed for space in grid.around[state.at[unit]]}
    if found := sorted(filter(is_free, _vanguard(play, seat) if len(placed) < VANGUARD else beside)):
        return found
    free, distances = list(filter(is_free, grid.spaces)), grid.distances(portals[seat])
    least = min(distances[space] for space in free)
    return [space for space in free if distances[space] == least]


def _placer(play: Banners) -> tuple[Seat, ...]:
    return _next_among(play, [seat for seat in in_play(play) if _unplaced(play, seat)])


def _place(play: Banners, unit: Unit, space: Space) -> None:
    play.state.at[unit] = space
    play.state.turn = (play.state.owners[unit] + 1) % play.rules.players


class ChoosePlace(Ask[Banners]):
    """In turn, each places a unit."""

    name = "deploy"
    takes = (Deploy,)
    rule = "BB-3"

    def seats(self, play: Banners) -> tuple[Seat, ...]:
        return _placer(play)

    def choices(self, play: Banners, seat: Seat) -> Sequence[Action]:
        cards = dict.fromkeys(play.state.cards[unit] for unit in _unplaced(play, seat))
        spaces = _berths(play, seat)
        return [Deploy(card, space) for card in cards for space in spaces]

    def check(self, play: Banners, seat: Seat, action: Deploy) -> None:
        if all(play.state.cards[unit] != action.card for unit in _unplaced(play, seat)):
            raise IllegalAction("refusal.not-in-reserve", "BB-5")
        if action.to not in _berths(play, seat):
            if len(play.state.army(seat)) < VANGUARD:
                raise IllegalAction("refusal.vanguard", "BB-3")
            raise IllegalAction("refusal.not-beside", "BB-4")

    def label(self, play: Banners, seat: Seat, action: Deploy) -> Message:
        return message("action.deploy", unit=play.content.cards[action.card].name, to=action.to)

    def meant(self, play: Banners, seat: Seat, places: Sequence[Place]) -> Action:
        space = places[-1] if isinstance(places[-1], int) else NOWHERE
        return Deploy(play.state.cards[_unplaced(play, seat)[0]], space)

    def apply(self, play: Banners, seat: Seat, action: Deploy) -> Flow:
        unit = next(unit for unit in _unplaced(play, seat) if play.state.cards[unit] == action.card)
        _place(play, unit, action.to)
        tell(play, "event.deployed", unit)
        return STAY


def usual_place(play: Banners, seat: Seat) -> tuple[Unit, Space]:
    """Those that fight hand to hand go first, and everyone stays close to the Portal.

    Ties go toward the next players, so that on a symmetric map every army stands alike.
    """
    unit = min(_unplaced(play, seat), key=lambda unit: card_of(play, unit).range)
    grid, portals = play.content.grid, play.content.portals
    home, *others = map(grid.distances, portals[seat:] + portals[:seat])

    def rank(space: Space) -> tuple[int, ...]:
        return home[space], _to_the_enemy(play, seat, space), *[other[space] for other in others]

    return unit, min(_berths(play, seat), key=rank)


class PlaceAll(Do[Banners]):
    """The game places every unit, under the same rules."""

    name = "deploy"

    def run(self, play: Banners) -> Flow:
        while seats := _placer(play):
            _place(play, *usual_place(play, seats[0]))
        return None
