"""The content of one game: its field, cards, die and goals. A save carries it whole."""

from functools import cached_property, lru_cache

from msgspec import Struct

from wartable.core.chance import Chance
from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.messages import speaker
from wartable.core.options import Options
from wartable.games.banners.generator import BUDGETS, generated
from wartable.games.banners.own_battlefield import own_scenario
from wartable.games.banners.pack import Pack, chosen_pack, read_scenario
from wartable.games.banners.scenario import GROUND, LARGEST_ARMY, Goals, Hold, Scenario, parse_map
from wartable.games.banners.vocabulary import Biome, Card, Crystal
from wartable.hexgrid.dice import Die
from wartable.hexgrid.grid import Grid, Space

_say = speaker("wartable.games.banners")


class Battlefield(Struct, frozen=True, dict=True, eq=False):
    name: str
    summary: str
    credit: str
    biome: str | None
    die: Die
    biomes: dict[str, Biome]
    cards: dict[str, Card]
    hexes: tuple[tuple[int, int], ...]
    levels: tuple[int, ...]
    terrain: str
    """As the game starts; the state has it as it is now."""
    portals: tuple[Space, ...]
    crystals: tuple[tuple[Space, Crystal], ...]
    armies: tuple[tuple[str, ...], ...]
    """Empty if they are drafted."""
    budget: int
    activations: int | None
    goals: Goals
    quiet_rounds: int

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.hexes, self.levels)

    @cached_property
    def hold(self) -> Hold | None:
        return next((goal for goal in self.goals if isinstance(goal, Hold)), None)

    @cached_property
    def prizes(self) -> tuple[Space, ...]:
        """The hexes that score under the goal `hold`."""
        if self.hold is None:
            return ()
        return tuple({self.grid.find(name) for name in self.hold.hexes} or dict(self.crystals))

    @cached_property
    def largest_army(self) -> int:
        players = len(self.portals)
        return min(LARGEST_ARMY, (self.terrain.count(GROUND) - players) // players)


def chosen_battlefield(options: Options, players: int, chance: Chance) -> Battlefield:
    draft, budget = options["armies"] == "draft", options["budget"]
    if options["map"]:
        return _own(options["pack"], options["map"], players, draft, budget)
    if options["scenario"] == "random" and not options["scenario_file"]:
        pack = chosen_pack(options["pack"])
        _check_budget(pack, budget or BUDGETS[players])
        return _built(pack, generated(pack, players, budget, chance), draft, budget)
    return _written(options["pack"], options["scenario_file"] or options["scenario"], players, draft, budget)


@lru_cache(maxsize=3)
def _own(
    pack_file: DataFile | None, file: DataFile, players: int, draft: bool, budget: int | None
) -> Battlefield:
    pack = chosen_pack(pack_file)
    return _built(pack, own_scenario(file, pack, players), draft, budget)


@lru_cache(maxsize=32)
def _written(
    pack_file: DataFile | None, choice: DataFile | str, players: int, draft: bool, budget: int | None
) -> Battlefield:
    pack = chosen_pack(pack_file)
    if isinstance(choice, DataFile):
        scenario = read_scenario(choice, pack)
    elif choice == "auto":
        fitting = [scenario for scenario in pack.scenarios.values() if len(scenario.portals) == players]
        require(fitting, _say("setup.no-scenario", players=players))
        scenario = fitting[0]
    else:
        names = ", ".join(("auto", "random", *pack.scenarios))
        require(choice.lower() in pack.scenarios, _say("setup.unknown", name=quoted(choice), names=names))
        scenario = pack.scenarios[choice.lower()]
    seats = len(scenario.portals)
    require(seats == players, _say("setup.players", name=scenario.name, seats=seats, players=players))
    return _built(pack, scenario, draft, budget)


def _check_budget(pack: Pack, budget: int) -> None:
    cheapest = min(card.cost for card in pack.units.values())
    require(budget >= cheapest, _say("setup.budget", budget=budget, cheapest=cheapest))


def _built(pack: Pack, scenario: Scenario, draft: bool, budget: int | None) -> Battlefield:
    grid, terrain = parse_map(scenario.map, scenario.longest_side)
    armies, budget = () if draft else scenario.armies, budget or scenario.budget
    if not armies:
        _check_budget(pack, budget)
    return Battlefield(
        name=scenario.name,
        summary=scenario.summary,
        credit=pack.credit,
        biome=scenario.biome,
        die=Die(pack.die),
        biomes=pack.biomes,
        cards=pack.units,
        hexes=tuple((q, r) for q, r in grid.hexes),
        levels=grid.levels,
        terrain=terrain,
        portals=tuple(grid.find(name) for name in scenario.portals),
        crystals=tuple((grid.find(name), pack.crystals[kind]) for name, kind in scenario.crystals.items()),
        armies=armies,
        budget=budget,
        activations=scenario.activations,
        goals=scenario.goals,
        quiet_rounds=scenario.quiet_rounds,
    )
