"""Small positions for tests, with hexes by name and dice by symbol."""

import json

import pytest

import wartable
from wartable.core.game import play_of, wording
from wartable.core.registry import game_type

FACES = {"s": 1, "d": 4, "-": 6}
"""A sword, a shield (for defence) and a blank."""
PLAIN = {
    "name": "Walker",
    "biome": "marsh",
    "cost": 10,
    "move": 4,
    "range": 1,
    "power": 3,
    "defense": 2,
    "hp": 4,
}
UNITS = {
    "walker": PLAIN,
    "flyer": PLAIN | {"name": "Flyer", "flying": True},
    "archer": PLAIN | {"name": "Archer", "range": 4},
    **{biome: PLAIN | {"biome": biome} for biome in ("forest", "lava", "river", "fire")},
}


def file(name, /, **data):
    return {"name": name, "text": json.dumps(data)}


def pieces(seat, listed):
    """From hexes' names, or from a table of them with a card or a whole piece for each."""
    listed = dict.fromkeys(listed.split(), "walker") if isinstance(listed, str) else listed
    whole = {at: {"card": piece} if isinstance(piece, str) else piece for at, piece in listed.items()}
    return {at: {"card": "walker", "seat": seat, **piece} for at, piece in whole.items()}


class Skirmish:
    """Seat 0 is to move. The Portals are in a camp off the map, where an enemy waits if none is given."""

    def __init__(
        self,
        rows,
        ours,
        theirs=None,
        third=None,
        *,
        scenario=(),
        pack=(),
        options=(),
        supply="dice",
        **position,
    ):
        camp = rows.count("/") + 3
        players = 3 if third else 2
        layout = {
            "name": "Test",
            "map": rows.replace("/", "\n") + "\n-\n" + "0 " * 14,
            "portals": [f"{column}{camp}" for column in "LMN"[:players]],
            "goals": [],
            **dict(scenario),
        }
        pack = {**dict(pack), "units": UNITS | dict(pack).get("units", {})}
        options = {
            "pack": file("pack.json", **pack),
            "scenario_file": file("map.json", **layout),
            **dict(options),
        }
        units = pieces(0, ours) | pieces(1, theirs or f"K{camp}") | pieces(2, third or "")
        self.game = wartable.new_game(
            "banners", players, 1, options, position={"units": units, **position}, supply=supply
        )
        self.grid = play_of(self.game).content.grid

    def form(self, kind, **fields):
        hexes = {
            key: self.grid.find(fields[key]) for key in ("at", "to", "target", "source") if key in fields
        }
        return {"type": kind, **fields, **hexes}

    def do(self, kind, *rolls, **fields):
        """An action, and every roll that it must lead to."""
        self.game.apply(self.game.to_act()[0], self.form(kind, **fields))
        for roll in rolls:
            self.game.apply(
                self.game.to_act()[0], {"type": "supply", "values": [FACES[face] for face in roll]}
            )
        assert play_of(self.game).request is None
        return self

    def activate(self, at):
        return self.do("activate", at=at)

    def move(self, to, *rolls):
        return self.do("move", *rolls, to=to)

    def attack(self, target, *rolls, special=None):
        return self.do("attack", *rolls, target=target, special=special)

    def use(self, source, ability, target=None, *rolls):
        return self.do(
            "use", *rolls, source=source, ability=ability, **({"target": target} if target else {})
        )

    def end(self, *rolls):
        return self.do("done", *rolls)

    def refusal(self, kind, **fields):
        """The rule by which the action is refused."""
        with pytest.raises(wartable.IllegalAction) as refused:
            self.game.apply(self.game.to_act()[0], self.form(kind, **fields))
        return refused.value.rule

    def legal(self, kind):
        actions = self.game.legal_actions(self.game.to_act()[0])
        return [action for action in actions if action.to_json()["type"] == kind]

    def reach(self):
        return {self.grid.name(move.to) for move in self.legal("move")}

    def targets(self):
        return {self.grid.name(attack.target) for attack in self.legal("attack")}

    def unit(self, at):
        space = self.grid.find(at)
        return next((unit for unit in self.game.view(None)["units"] if unit["at"] == space), None)

    def outlook(self):
        play = play_of(self.game)
        return game_type("banners").preview(
            play, play.state.turn, self.game.legal_actions(play.state.turn)[0]
        )

    def moves_to(self, to):
        return [move for move in self.outlook()["moves"] if move["action"].to == self.grid.find(to)]

    def attack_on(self, target):
        return next(it for it in self.outlook()["attacks"] if it["action"].target == self.grid.find(target))

    def dice_against(self, target):
        attack = self.attack_on(target)
        return attack["power"]["dice"], attack["defense"]["dice"]

    def log(self):
        return [wording(self.game).text(event["key"], event["values"]) for event in self.game.events(None)]


def active(rows, ours, theirs=None, **more):
    """A skirmish in which the first of our units has been activated."""
    return Skirmish(rows, ours, theirs, **more).activate(next(iter(pieces(0, ours))))


def bots_turn(field, name="normal"):
    """Let a bot play a turn, with every die a sword. Returns its actions."""
    game, bot, actions = field.game, wartable.bot(name, 1), []
    while not game.result and ((request := play_of(game).request) or game.to_act() == (0,)):
        if request:
            game.apply(request.seat, {"type": "supply", "values": [FACES["s"]] * request.count})
        else:
            actions.append(bot.choose(game, 0))
            game.apply(0, actions[-1])
    return [action.to_json() for action in actions]
