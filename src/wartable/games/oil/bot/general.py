"""The bot's war: placing, attacking, defending, moving, and its use of nuclear weapons."""

from collections.abc import Callable
from random import Random

from wartable.core.actions import Action
from wartable.games.oil.actions import (
    Advance,
    Annex,
    Attack,
    Build,
    Challenge,
    Feed,
    Fire,
    Fuel,
    Launch,
    Lose,
    Move,
    NameOwner,
    PlaceInsurgent,
    Rally,
    Retreat,
    Vote,
)
from wartable.games.oil.ahead import planned
from wartable.games.oil.arsenals import arsenal
from wartable.games.oil.attacks import forces_of, possible_support
from wartable.games.oil.battle import committed, defence
from wartable.games.oil.board import ARMIES, OIL
from wartable.games.oil.bot.survey import Survey
from wartable.games.oil.ending import DOOMSDAY
from wartable.games.oil.military import hosts, open_blocs, reach
from wartable.games.oil.nuclear import built
from wartable.games.oil.odds import outlook
from wartable.games.oil.state import DONE, OUTPUT
from wartable.territory.actions import Claim, Reinforce
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

SAFE_RUINS = DOOMSDAY - 4
"""The bot launches nothing that could, with the answers, destroy more than so many territories in all."""
MOST_BUILT = {"icbms": 2, "tactical": 8}


class General:
    def __init__(self, survey: Survey, random: Random) -> None:
        self.survey, self.random = survey, random
        self.play, self.state, self.seat = survey.play, survey.state, survey.seat
        self.oil = survey.state.oil[survey.seat]

    def choose(self) -> Action:
        decisions: dict[str, Callable[[], Action | None]] = {
            "claim": self.claim,
            "hunger": self.feed,
            "builds": self.build,
            "orders": lambda: self.feed() if self.feed() in self.survey.actions else self.build(),
            "reinforce": lambda: self.launch() or self.infiltrate() or self.place(),
            "resettle": self.place,
            "spoils": self.place,
            "attack": self.attack,
            "civil-war": self.attack,
            "vote": self.vote,
            "rally": self.rally,
            "fire": lambda: self.survey.listed(Fire)[0],
            "fuel": self.fuel,
            "fire-losses": self.lose,
            "losses": self.lose,
            "retreat": self.retreat,
            "advance": self.advance,
            "name-owner": self.name_owner,
            "respite": self.launch,
            "answer": self.launch,
            "move": self.move,
            "annex": lambda: max(self.survey.listed(Annex), key=lambda annex: self._home(annex.territory)),
        }
        decide = decisions.get(self.survey.stage)
        if decide is None:
            return DONE if DONE in self.survey.actions else self.survey.actions[-1]
        return decide() or DONE

    # Building up

    def _home(self, territory: TerritoryId) -> float:
        """How welcome a territory is: for what it makes, and for lying beside one's own."""
        near = [self.state.owners[other] for other in self.survey.board.neighbours[territory]]
        return self.survey.worth(territory) + 3 * near.count(self.seat) / len(near) + self.random.random()

    def claim(self) -> Action | None:
        claims = self.survey.listed(Claim)
        return max(claims, key=lambda claim: self._home(claim.territory)) if claims else self.place()

    def feed(self) -> Action:
        return Feed(OIL if self.oil + OUTPUT < self.survey.oil_wanted / 2 else ARMIES)

    def place(self) -> Action | None:
        places = self.survey.listed(Reinforce)
        if not places:
            return None
        batch = min(places[0].amount, max(3, places[0].amount // 2))
        best = max(places, key=lambda place: self.survey.gain(place.territory, max(3, batch)))
        return Reinforce(best.territory, batch)

    def infiltrate(self) -> Action | None:
        """A lone insurgent has a fair chance against a lone army that nobody can reinforce."""
        survey, state = self.survey, self.state
        strong = {land for land, own in enumerate(survey.stack) if own and state.spare(self.seat, land) > 2}

        def promise(place: PlaceInsurgent) -> float:
            land, owner = place.territory, state.owners[place.territory]
            if not strong.isdisjoint(survey.board.neighbours[land]):
                return 0  # it can simply be attacked
            relief = sum([state.spare(owner, near) for near in survey.board.neighbours[land]])
            force = survey.stack[land] + 1
            odds = outlook(
                force, state.armies[land] - force + 1 + relief, self.oil, not survey.seems_dry(owner)
            )
            return odds.chance * survey.prize(land)

        best = max(survey.listed(PlaceInsurgent), key=promise, default=None)
        return best if best and promise(best) > 3 else None

    # Attacking

    def _joined(self, attack: Attack, allies: bool) -> Attack:
        """The attack with all the support there is. In a civil war that would leave home, so none."""
        support = possible_support(self.play, self.seat, attack) if attack.source != attack.target else []
        forces = tuple(force for force in support if allies or force.seat == self.seat)
        throws = 1 if self.survey.stage == "civil-war" else 3
        return Attack(attack.source, attack.target, attack.defender, attack.amount, self.seat, forces, throws)

    def _attack_worth(self, attack: Attack) -> float:
        survey, state, target = self.survey, self.state, attack.target
        attackers = sum(force.armies for force in forces_of(self.seat, attack))
        defenders = sum(state.stacks[ally][target] for ally in state.sides[attack.defender])
        odds = outlook(attackers, defenders, self.oil, not survey.seems_dry(attack.defender))
        if odds.chance < (0.35 if attack.source == target or not survey.horizon else 0.55):
            return -1
        prize = survey.prize(target) * (1 if state.owners[target] == attack.defender else 0.4)
        reserve = 1.5 * (self.oil - odds.oil < 2 and survey.horizon > 0)
        cost = (0.8 * odds.lost + survey.oil_price * odds.oil) * (1 if survey.horizon else 0.4) + reserve
        return odds.chance * (prize + 0.4 * defenders) - cost

    def attack(self) -> Action | None:
        survey, state = self.survey, self.state
        listed = sorted(survey.listed(Attack), key=lambda attack: attack.amount) if self.oil else []
        fronts = {(a.target, a.defender, a.source == a.target): a for a in listed}.values()
        attacks = [self._joined(attack, allies=False) for attack in fronts]
        if state.attacked == NOBODY and len(state.sides[self.seat]) > 1:
            # Allies are asked once a step, against the leader, and only where they are needed.
            pairs = zip(fronts, list(attacks), strict=True)
            hopeless = [
                a for a, alone in pairs if a.defender == survey.leader and self._attack_worth(alone) < 0
            ]
            attacks += [self._joined(attack, allies=True) for attack in hopeless]
        best = max(attacks, key=self._attack_worth, default=None)
        if best is None or self._attack_worth(best) <= 0:
            return None
        challenge = Challenge(best.target, self.seat)
        return challenge if best.source == best.target and challenge in survey.actions else best

    def advance(self) -> Action | None:
        survey, battle = self.survey, self.play.locals
        options = [
            Advance(most.source, moved)
            for most in survey.listed(Advance)
            for moved in {1, (most.amount + 1) // 2, max(1, most.amount - 1), most.amount}
        ]

        def split(advance: Advance) -> float:
            arrived = survey.standing(battle.target, survey.stack[battle.target] + advance.amount)
            return arrived + survey.gain(advance.source, -advance.amount)

        theirs = self.seat != battle.attacker or self.state.owners[battle.target] not in battle.defenders
        return DONE if theirs and DONE in survey.actions else max(options, key=split)

    def name_owner(self) -> Action:
        return max(self.survey.listed(NameOwner), key=lambda named: named.owner == self.seat)

    def move(self) -> Action | None:
        """The largest idle stack goes to the part of the front that needs it most."""
        survey, owners = self.survey, self.state.owners
        blocs = open_blocs(self.play, hosts(self.play, self.seat))
        spares = {land: self.state.spare(self.seat, land) for land, own in enumerate(survey.stack) if own}
        useful = [
            Move(source, target, self.seat, spare)
            for source, spare in spares.items()
            if spare and owners[source] in self.state.peace[self.seat] and not survey.targets(source)
            for target in reach(self.play, source, blocs)
            if owners[target] == self.seat and survey.targets(target)
        ]
        most = max((move.amount for move in useful), default=0)
        largest = [move for move in useful if move.amount == most]
        return max(largest, key=lambda move: survey.gain(move.target, most), default=None)

    # Defending

    def _danger(self, more: int = 0) -> float:
        """The chance that the present attack takes the territory."""
        defenders = sum(force.armies for force in defence(self.play)) + more
        return outlook(committed(self.play.locals), defenders, 12, self.oil > 0).chance

    def rally(self) -> Action | None:
        survey, target = self.survey, self.play.locals.target

        def relief(rally: Rally) -> float:
            saved = (self._danger() - self._danger(rally.amount)) * survey.worth(target)
            return saved + 0.5 * survey.gain(rally.territory, -rally.amount) - 0.2 * rally.amount

        own = [rally for rally in survey.listed(Rally) if rally.of == self.seat]
        best = max(own, key=relief, default=None) if self.state.owners[target] == self.seat else None
        return best if best and relief(best) > 0.5 else None

    def fuel(self) -> Action | None:
        hopeless = 0 < self.oil < 4 and self._danger() > 0.95
        return Fuel(self.seat) if self.oil and not hopeless else None

    def lose(self) -> Action:
        """From its own largest stack, so that its allies go on helping."""
        return max(reversed(self.survey.listed(Lose)), key=lambda loss: loss.of == self.seat)

    def retreat(self) -> Action | None:
        if self.oil or self.seat not in self.play.locals.defenders or self._danger() < 0.85:
            return None
        ways = [way for way in self.survey.listed(Retreat) if self.state.owners[way.territory] == self.seat]
        return max(ways, key=lambda way: self.survey.gain(way.territory, way.amount), default=None)

    def vote(self) -> Action:
        """An owner gives way only to save armies that are sure to fall. A bystander opposes the leader."""
        state, dispute = self.state, self.play.locals
        if state.owners[dispute.territory] != self.seat:
            return Vote(dispute.named != self.survey.leader)
        rebels = state.stacks[state.turn][dispute.territory] if state.turn in self.survey.foes else 0
        return Vote(outlook(rebels, self.survey.stack[dispute.territory], 12, self.oil > 0).chance > 0.95)

    # Nuclear weapons

    def build(self) -> Action | None:
        survey, state = self.survey, self.state
        in_silos = sum(found.icbms for found in state.arsenals)
        so_far = planned if survey.stage == "orders" else built
        builds = [
            build
            for build in survey.listed(Build)
            if so_far(self.play, self.seat, build.weapon) < MOST_BUILT[build.weapon]
            and (build.weapon == "tactical" or len(state.ruins) + in_silos < SAFE_RUINS)
        ]

        def need(build: Build) -> float:
            land = build.territory
            if build.weapon == "icbms":
                return 100 + len(survey.targets(land)) + 0.1 * survey.stack[land]
            guard = survey.stack[land] + arsenal(state, self.seat, land).tactical
            return survey.worth(land) * outlook(survey.threat(land), guard, 12).chance

        best = max(builds, key=need, default=None)
        return best if best and need(best) > 1 else None

    def launch(self) -> Action | None:
        """At the leader or a large army, and never so that the world could end."""
        survey, state = self.survey, self.state
        if not state.arsenals:
            return None
        answering = survey.stage == "answer"
        doomed = {*state.ruins, *(self.play.locals.flying if answering else ())}

        def damage(launch: Launch) -> float:
            target, owner = launch.target, state.owners[launch.target]
            answers = arsenal(state, owner, target).icbms
            if target in doomed or owner == self.seat or len(doomed) + answers >= SAFE_RUINS:
                return 0
            rivalry = survey.powers.get(owner, 0) / survey.powers[self.seat]
            struck = state.armies[target] - 2 * survey.stack[target] + survey.worth(target)
            # Ruins are impassable, so a strike next door walls its own armies in.
            walled_in = (
                sum(survey.stack[near] for near in survey.board.neighbours[target]) * survey.horizon / 4
            )
            return min(2, rivalry) * struck - 4 * answers - walled_in

        best = max(survey.listed(Launch), key=damage, default=None)
        return best if best and damage(best) > (0 if answering or not survey.horizon else 5) else None
