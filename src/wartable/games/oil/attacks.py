"""Declaring attacks, challenging ownership, and civil wars (OP-20 to OP-22, OP-27, OP-36, OP-39 to OP-42)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Ask, Call, Do, Flow, Goto, Procedure
from wartable.games.oil.actions import Attack, Challenge, Force, Vote
from wartable.games.oil.aftermath import BATTLE, pass_ownership
from wartable.games.oil.battle import Battle, check_spare
from wartable.games.oil.lull import Lull
from wartable.games.oil.permissions import AskWithLeave, Favour, spend_oil, willing
from wartable.games.oil.state import DONE, Group, Oil, mover, without
from wartable.games.oil.talks import TALK
from wartable.territory.state import NOBODY, check_known
from wartable.territory.world import TerritoryId

MOST_THROWS = 200


def forces_of(seat: Seat, attack: Attack) -> tuple[Force, ...]:
    return (Force(seat, attack.source, attack.amount), *attack.support)


def helpers(play: Oil, seat: Seat, defender: Seat) -> Group:
    """The attacker, and those of his allies who have no pact with the defender."""
    return tuple([ally for ally in play.state.sides[seat] if ally not in play.state.peace[defender]])


def defending_side(play: Oil, defender: Seat, attackers: Iterable[Seat]) -> Group:
    """The defender, and those of his allies who have no pact with an attacker."""
    bound = {friend for attacker in attackers for friend in play.state.peace[attacker]}
    return tuple([ally for ally in play.state.sides[defender] if ally not in bound])


def possible_support(play: Oil, seat: Seat, attack: Attack) -> list[Force]:
    """Every other force that could join the attack, each at its full strength."""
    state, target = play.state, attack.target
    return [
        Force(ally, near, armies)
        for ally in willing(play, seat, helpers(play, seat, attack.defender))
        for near in (*play.content.neighbours[target], target)
        if (ally, near) != (seat, attack.source)
        and (armies := state.stacks[ally][near] if near == target else state.spare(ally, near)) > 0
    ]


class Attacking(AskWithLeave, Lull):
    """What every stage that declares attacks shares."""

    def payer(self, play: Oil, seat: Seat, defender: Seat) -> Seat | None:
        """Who pays in a listed attack: the attacker while he has oil, then an ally."""
        if play.state.oil[seat]:
            return seat
        return next(iter(without(willing(play, seat, helpers(play, seat, defender)), seat)), None)

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Attack) and action.source == action.target:
            return message("action.attack.inside", target=action.target, defender=action.defender)
        if isinstance(action, Challenge) and play.state.owners[action.territory] == seat:
            return message("action.challenge.own", territory=action.territory, owner=action.owner)
        return super().label(play, seat, action)

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        if not isinstance(action, Attack):
            return None
        if action.source == action.target:
            return range(1, play.state.stacks[seat][action.source] + 1)
        return range(1, play.state.spare(seat, action.source) + 1)

    def check_attack(self, play: Oil, seat: Seat, attack: Attack) -> None:
        state, target, defender = play.state, check_known(play, attack.target), attack.defender
        if target in state.ruins:
            raise IllegalAction("refusal.ruin", "OP-69", territory=target)
        if not 0 <= defender < play.rules.players or defender == seat or not state.stacks[defender][target]:
            raise IllegalAction("refusal.attack-nobody", "OP-20", target=target)
        if defender in state.peace[seat]:
            raise IllegalAction("refusal.attack-pact", "OP-45", defender=defender)
        forces, side = forces_of(seat, attack), helpers(play, seat, defender)
        if attack.payer not in side or any(force.seat not in side for force in attack.support):
            raise IllegalAction("refusal.attack-helper", "OP-21")
        if attack.support and len({(force.seat, force.territory) for force in forces}) < len(forces):
            raise IllegalAction("refusal.attack-twice", "OP-20")
        for force in forces:
            if force.territory == target:
                if not 1 <= force.armies <= state.stacks[force.seat][target]:
                    raise IllegalAction("refusal.attack-inside", "OP-41", target=target)
            elif check_known(play, force.territory) not in play.content.neighbours[target]:
                raise IllegalAction("refusal.attack-far", "OP-20", source=force.territory, target=target)
            else:
                check_spare(play, force.seat, force.territory, force.armies, "OP-20")
        if attack.payer == seat and not state.oil[seat]:
            raise IllegalAction("refusal.attack-oil", "OP-22")
        if not 1 <= attack.throws <= MOST_THROWS:
            raise IllegalAction("refusal.attack-throws", most=MOST_THROWS)
        self.check_willing(play, seat, attack)

    def favours(self, play: Oil, seat: Seat, action: Any) -> Iterable[Favour]:
        if not isinstance(action, Attack):
            return ()
        lent: list[Favour] = [(force.seat, "lend-armies") for force in action.support]
        return [*lent, (action.payer, "share-oil")]

    def battle(self, play: Oil, seat: Seat, attack: Attack) -> Battle | None:
        """Pay for the first throw and draw up the sides. In a civil war, all who join move in."""
        state, target = play.state, attack.target
        if not spend_oil(play, attack.payer):
            return None
        forces = forces_of(seat, attack)
        if attack.source == target:
            inside: Counter[Seat] = Counter()
            for force in forces:
                state.shift(force.seat, force.territory, target, force.armies)
                inside[force.seat] += force.armies
            forces = tuple(Force(ally, target, armies) for ally, armies in inside.items())
        attackers = tuple(dict.fromkeys([force.seat for force in forces]))
        defenders = defending_side(play, attack.defender, attackers)
        return Battle(
            seat, attack.defender, attack.source, target, state.owners[target], forces, attackers, defenders,
            attack.payer, attack.throws,
        )  # fmt: skip


class ChooseAttack(Attacking):
    """Any number of attacks and challenges."""

    name = "attack"
    takes = (Attack, Challenge, Done)
    rule = "OP-20"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return mover(play)

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message(
            "prompt.attack" if play.state.oil[seat] else "prompt.attack-dry", oil=play.state.oil[seat]
        )

    def choices(self, play: Oil, seat: Seat) -> list[Action]:
        state, neighbours = play.state, play.content.neighbours
        owners, stacks, armies, friends = state.owners, state.stacks, state.armies, state.peace[seat]
        payers = {
            enemy: payer
            for enemy in range(play.rules.players)
            if enemy not in friends and (payer := self.payer(play, seat, enemy)) is not None
        }
        actions: list[Action] = []
        for source, own in enumerate(stacks[seat]):
            if not own:
                continue
            if armies[source] > own:
                there = state.present(source)
                actions += [Attack(source, source, foe, own, payers[foe]) for foe in there if foe in payers]
                if source not in state.challenged:
                    actions += [Challenge(source, named) for named in there if named != owners[source]]
            if spare := own - (owners[source] == seat):
                for enemy, payer in payers.items():
                    for target in neighbours[source]:
                        if stacks[enemy][target]:
                            actions.append(Attack(source, target, enemy, spare, payer))
        actions.append(DONE)
        return actions

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Attack):
            self.check_attack(play, seat, action)
        elif isinstance(action, Challenge):
            state, territory = play.state, check_known(play, action.territory)
            there = state.present(territory)
            if seat not in there or action.owner not in there or action.owner == state.owners[territory]:
                raise IllegalAction("refusal.challenge", "OP-39")
            if territory in state.challenged:
                raise IllegalAction("refusal.challenge-again", "OP-39", territory=territory)

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action | None:
        state, source = play.state, check_known(play, places[0])
        check_spare(play, seat, source, 1, "OP-20")
        foreign = [near for near in play.content.neighbours[source] if state.owners[near] != seat]
        if len(places) == 1 and not foreign:
            return None
        target = check_known(play, places[1]) if len(places) > 1 else foreign[0]
        return Attack(source, target, state.owners[target], 1, seat)

    def carry_out(self, play: Oil, seat: Seat, action: Any) -> Flow:
        state = play.state
        if isinstance(action, Attack):
            battle = self.battle(play, seat, action)
            return Call(BATTLE, battle) if battle else STAY
        if isinstance(action, Challenge):
            state.challenged += (action.territory,)
            play.announce("event.challenged", seat=seat, territory=action.territory, owner=action.owner)
            return Call(CHALLENGE, Dispute(action.territory, action.owner))
        state.attacked, state.unwilling = NOBODY, ()
        return None


class Dispute(Struct, frozen=True):
    territory: TerritoryId
    named: Seat
    voters: Group = ()
    refusers: Group = ()
    fought: bool = False
    throw: Battle | None = None
    """The attack that the challenger has just declared."""


class OpenVote(Do[Oil]):
    """The owner votes, and so does everyone there who is bound neither to him nor to the challenger."""

    name = "open-vote"

    def run(self, play: Oil) -> Flow:
        state, dispute = play.state, play.locals
        there, owner = state.present(dispute.territory), state.owners[dispute.territory]
        if state.turn not in there or dispute.named not in there or dispute.named == owner:
            return RETURN
        bound = without(state.peace[owner] + state.peace[state.turn], owner)
        voters = [seat for seat in there if seat not in bound and seat != state.turn]
        firm = [seat for seat in voters if dispute.fought and "never-retreat" in play.orders[seat]]
        asked = tuple(seat for seat in voters if seat not in firm)
        play.locals = replace(dispute, voters=asked, refusers=tuple(firm))
        return None


class ChooseVote(Ask[Oil]):
    name = "vote"
    takes = (Vote,)
    allows = (TALK,)
    order = "refuse-claims"
    rule = "OP-39"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        dispute: Dispute = play.locals
        return dispute.voters

    def prompt(self, play: Oil, seat: Seat) -> Message:
        dispute: Dispute = play.locals
        return message("prompt.vote", seat=play.state.turn, territory=dispute.territory, owner=dispute.named)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return (Vote(True), Vote(False))

    def label(self, play: Oil, seat: Seat, action: Vote) -> Message:
        return message("action.vote.yes" if action.agrees else "action.vote.no")

    def apply(self, play: Oil, seat: Seat, action: Vote) -> Flow:
        dispute: Dispute = play.locals
        refusers = dispute.refusers if action.agrees else (*dispute.refusers, seat)
        play.locals = replace(dispute, voters=without(dispute.voters, seat), refusers=refusers)
        play.reveal(
            "event.agreed" if action.agrees else "event.resisted", seat=seat, territory=dispute.territory
        )
        return STAY


class CountVotes(Do[Oil]):
    """If all agree, ownership passes. An owner who refuses takes his allies and pact partners with him."""

    name = "count-votes"

    def run(self, play: Oil) -> Flow:
        state, dispute = play.state, play.locals
        owner = state.owners[dispute.territory]
        if not dispute.refusers:
            pass_ownership(play, dispute.territory, dispute.named)
            return RETURN
        if owner in dispute.refusers:
            if state.turn in state.peace[owner]:
                return RETURN
            play.locals = replace(dispute, refusers=tuple(sorted({*dispute.refusers, *state.peace[owner]})))
        return None


class ChooseCivilWar(Attacking):
    """The challenger attacks a player who refused, one throw at a time, or withdraws."""

    name = "civil-war"
    takes = (Attack, Done)
    rule = "OP-41"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return mover(play) if play.state.stacks[play.state.turn][play.locals.territory] else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.civil-war", territory=play.locals.territory)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        state, territory = play.state, play.locals.territory
        attacks = [
            Attack(territory, territory, foe, state.stacks[seat][territory], payer)
            for foe in state.present(territory)
            if foe in play.locals.refusers
            and foe not in state.peace[seat]
            and (payer := self.payer(play, seat, foe)) is not None
        ]
        return [*attacks, DONE]

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Attack):
            dispute: Dispute = play.locals
            inside = action.source == action.target == dispute.territory
            if not inside or action.defender not in dispute.refusers or action.throws != 1:
                raise IllegalAction("refusal.civil-war", "OP-41", territory=dispute.territory)
            self.check_attack(play, seat, action)

    def carry_out(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Attack):
            return None
        battle = self.battle(play, seat, action)
        if battle is None:
            return STAY
        if not play.locals.fought:
            play.announce("event.civil-war", territory=action.target)
        play.locals = replace(play.locals, fought=True, throw=battle)
        return Goto("throw")


class FightThrow(Do[Oil]):
    """After each throw, those who remain settle ownership again."""

    name = "throw"

    def run(self, play: Oil) -> Flow:
        battle = play.locals.throw
        play.locals = replace(play.locals, throw=None)
        return Call(BATTLE, battle) if battle else None

    def resume(self, play: Oil, value: None) -> Flow:
        return Goto("open-vote")


CHALLENGE = Procedure(
    "challenge", OpenVote(), ChooseVote(), CountVotes(), ChooseCivilWar(), FightThrow(), locals=Dispute
)
