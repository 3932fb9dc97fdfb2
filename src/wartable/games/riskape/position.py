"""Positions from data, and the audit that every position and save must pass. See docs/games/riskape.md."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.core.actions import Seat
from wartable.core.errors import quoted, require
from wartable.games.heroscape.hosting import PERMANENT_GLYPHS, SIDES, TREASURE_GLYPHS
from wartable.games.riskape.battle.engagement import engagement, unspent
from wartable.games.riskape.setup import generals_each, neutral_tokens
from wartable.games.riskape.state import Campaign, Glyph, Leader, leaders_in, strength, tokens_for
from wartable.games.riskape.variants.generals import card_of
from wartable.games.riskape.victory import outcome
from wartable.territory.state import NOBODY, Armies

Holding = tuple[Seat | None, Armies]


class Position(Struct, forbid_unknown_fields=True):
    generals: list[str | list[str]]
    """Each seat's General, or its two."""
    territories: dict[Any, Holding] = {}
    """The owner, or null for neutrals, and the tokens."""
    rest: Holding | None = None
    """The same for every territory that is not named. Without it they are as neutrals start."""
    leaders: dict[str, int | str] = {}
    """The territory of each Commander and General, by his card's name."""
    glyphs: dict[str, int | str] = {}
    dead: list[str] = []
    battles: Armies = 0
    first: Seat = 0
    turn: Seat = 0
    round: Annotated[int, Meta(ge=1, le=10**6)] = 1
    stage: Literal["summon", "attack", "fortify"] = "summon"


def arrange(play: Campaign, data: Mapping[str, Any]) -> None:
    given, state, content = msgspec.convert(data, Position), play.state, play.content
    require(len(given.generals) == play.rules.players, "give one entry under generals for each player")
    homelands = {general.casefold(): home for general, home in content.homelands.items()}
    for seat, entry in enumerate(given.generals):
        names = [entry] if isinstance(entry, str) else entry
        require(len(names) == generals_each(play), f"each player has {generals_each(play)} of the Generals")
        for name in names:
            require(name.strip().casefold() in homelands, f"there is no General {quoted(name)}")
            state.homes[seat] += (homelands[name.strip().casefold()],)

    holdings = {content.find(name): holding for name, holding in given.territories.items()}
    for territory in range(len(state.owners)):
        owner, tokens = holdings.get(territory) or given.rest or (None, neutral_tokens(play, territory))
        state.owners[territory], state.armies[territory] = NOBODY if owner is None else owner, tokens

    _arrange_leaders(play, given)
    require(not given.glyphs or "exploration" in content.terms.variants, "only Exploration has glyphs")
    glyphs = [Glyph(name.strip().lower(), content.find(place)) for name, place in given.glyphs.items()]
    state.wellsprings = tuple(glyph for glyph in glyphs if glyph.name in PERMANENT_GLYPHS)
    state.treasures = tuple(glyph for glyph in glyphs if glyph.name not in PERMANENT_GLYPHS)
    held = [territory for territory, owner in enumerate(state.owners) if owner != NOBODY]
    state.explored = tuple(sorted({*held, *(glyph.territory for glyph in state.wellsprings)}))
    state.dead = tuple(content.library.card(name).name for name in given.dead)
    state.battles, state.first, state.turn, play.round = given.battles, given.first, given.turn, given.round
    audit(play)
    require(state.turn in state.owners, "the player to move holds no territory")
    require(outcome(play) is None, "the game is already decided")
    play.stand_at(("game", "turn", None), ("turn", given.stage, None))


def _arrange_leaders(play: Campaign, given: Position) -> None:
    state, content = play.state, play.content
    thrones = {}
    if "generals" in content.terms.variants:
        thrones = {card_of(play, home).name: home for homes in state.homes for home in homes}
    for name, place in given.leaders.items():
        card = content.library.card(name)
        commander = "commanders" in content.terms.variants and card.is_unique_hero and card.set != "generals"
        require(commander or card.name in thrones, f"{card.name} cannot be a leader in this game")
        leader = Leader(card.name, content.find(place), tokens_for(card.points), thrones.get(card.name))
        state.leaders += (leader,)
    for seat, homes in enumerate(state.homes if thrones else ()):
        owners = [state.owners[leader.territory] for leader in state.leaders if leader.home in homes]
        require(owners == [seat] * (seat in state.owners), f"seat {seat} needs its General under leaders")


def audit(play: Campaign) -> None:
    state, content, seats = play.state, play.content, range(play.rules.players)
    territories = range(len(content.territories))
    require(len(state.owners) == len(state.armies) == len(territories), "the position does not fit the map")
    require(
        state.turn in seats and state.first in seats and len(state.homes) == len(seats), "a seat is unknown"
    )
    homes = [home for own in state.homes for home in own]
    require(len({*homes} & {*content.homelands.values()}) == len(homes), "each General serves one player")

    named = [*state.explored, *state.challenged, *(leader.territory for leader in state.leaders)]
    named += [glyph.territory for glyph in (*state.wellsprings, *state.treasures)]
    named += [state.convoy.source, state.convoy.target] if state.convoy else []
    require(all(territory in territories for territory in named), "a territory is unknown")
    cards = [content.library.card(leader.card).name for leader in state.leaders]
    require(len({*cards}) == len(cards), "a leader is on the map twice")
    for glyphs, known in ((state.wellsprings, PERMANENT_GLYPHS), (state.treasures, TREASURE_GLYPHS)):
        for glyph in glyphs:
            require(glyph.name in known, f"there is no glyph {quoted(glyph.name)}")
        require(len({glyph.name for glyph in glyphs}) == len(glyphs), "a glyph is in two places")
    springs = [glyph.territory for glyph in state.wellsprings]
    plain = {territory for territory in springs if not content.generals[territory]}
    require(len(plain) == len(springs), "a wellspring lies in a Homeland, or beside another")

    contested = _contested(play)
    for territory, (land, owner) in enumerate(zip(content.territories, state.owners, strict=True)):
        require(owner in seats or owner == NOBODY, f"the owner of {land.name} is unknown")
        if owner == NOBODY:
            require(not leaders_in(play, territory), f"neutrals have no leader, as in {land.name}")
        elif play.round and territory not in contested:
            require(strength(play, territory), f"{land.name} is held without an army")
    if (fight := engagement(play)) and play.step.stage.name != "retreat":
        require({*fight.bought[0], *fight.bought[1]} <= content.prices.keys(), "an army has an unknown card")
        require(all(unspent(play, side) >= 0 for side in SIDES), "an army costs more than its tokens")
        require(tuple(state.owners[g] for g in fight.grounds) == fight.seats, "a battle has the wrong sides")


def _contested(play: Campaign) -> tuple[int, ...]:
    """The two territories of the attack in progress, which may stand without an army until it is settled."""
    for step, values in play.frames():
        if step.procedure.name == "assault":
            on_map = 0 <= values.source < len(play.state.owners)
            require(
                on_map and values.target in play.content.neighbours[values.source],
                "an attack crosses no border",
            )
            return values.source, values.target
    return ()
