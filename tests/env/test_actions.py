"""Indices reach every legal action and nothing else, and each means one thing."""

import re
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

import wartable
from tests.env.positions import CASES, at_stage, encoding, episode_at, every_case, positions
from wartable.core.game import play_of
from wartable.core.legality import innermost
from wartable.env import env
from wartable.env.draft import Draft
from wartable.env.games import encoding_for
from wartable.env.grammar import PASS, Decision
from wartable.games.oil.actions import Attack, Divide, Force, Launch, Offer, Surrender, Term
from wartable.territory import actions as kit


def decided(encoded, game, seat, indices):
    """The decision after these steps, each of which must be on offer."""
    draft = Draft(play_of(game), seat)
    decision = Decision(encoded.grammar, draft, encoded.actions(draft), optional=False)
    for index in indices:
        assert index in decision.options
        finished = decision.take(index)
    return decision, bool(indices) and finished


def chosen(encoded, episode, action):
    decision, finished = decided(encoded, episode.game, episode.seat, episode.indices(action))
    assert finished
    return decision.action


def reachable(encoded, game, seat, steps=()):
    """Every action at the end of any path through the masks."""
    decision, finished = decided(encoded, game, seat, steps)
    if finished:
        return {decision.action}
    assert decision.options
    return set().union(*(reachable(encoded, game, seat, (*steps, index)) for index in decision.options))


def is_legal(game, seat, action):
    return Draft(play_of(game), seat).accepts(action)


@every_case
def test_listed_actions_of_every_kind_can_be_chosen_with_any_amount(case):
    random = Random(1)
    for game in positions(case)[:-1]:
        episode = episode_at(encoding(case), game)
        listed = list(game.legal_actions(episode.seat))
        random.shuffle(listed)
        for action in {type(action): action for action in listed}.values():
            if amounts := game.amounts(episode.seat, action):
                action = action.replace(
                    amount=random.choice([amounts[0], amounts[-1], random.choice(amounts)])
                )
            assert chosen(encoding(case), episode, action) == action


@every_case
def test_any_steps_through_the_mask_end_in_an_action_that_is_what_the_steps_said(case):
    random, encoded = Random(2), encoding(case)
    for game in positions(case)[:-1]:
        episode, said = episode_at(encoded, game), []
        seat = episode.seat
        while True:
            index = random.choice(np.flatnonzero(episode.mask(seat)).tolist())
            said.append(encoded.grammar.meanings[index])
            if episode.decision.take(index):
                break
        action = episode.decision.action
        assert is_legal(game, seat, action)
        form, inner = action.to_json(), innermost(play_of(game), seat)[0]
        for kind, field, value in said:
            assert kind.removeprefix("hex-") == form["type"]
            if type(form.get(field)) is str:
                assert form[field] == value or (form[field], value) == ("", "none")
            elif type(form.get(field)) is int and not re.fullmatch(
                r"\d+|add \d+|none|the most allowed", value
            ):
                name = inner.rules.type.place_name(inner.content, form[field])
                assert value.partition(" (")[0].rstrip("+") == name.partition("/")[0]


def crowded(stage, armies, **options):
    position = {"territories": {"Peru": [0, armies], "Brazil": [0, 1]}, "rest": [1, 2], "stage": stage}
    game = wartable.new_game("classic", 2, 1, options, position=position)
    return encoding_for(play_of(game)), game


def test_the_masks_lead_to_exactly_the_attacks_that_the_engine_accepts():
    encoded, game = crowded("attack", 26)
    peru = play_of(game).content.find("Peru")
    tried = product([peru], range(42), range(5), [None, *range(28)])
    legal = {kit.Attack(*values) for values in tried if is_legal(game, 0, kit.Attack(*values))}
    assert len(legal) == 2 * (26 + 25 + 24)
    assert {action for action in reachable(encoded, game, 0) if isinstance(action, kit.Attack)} == legal


def test_every_amount_is_reached_by_adding_and_none_beyond():
    encoded, game = crowded("fortify", 46)
    moves = [action for action in reachable(encoded, game, 0) if isinstance(action, kit.Fortify)]
    assert sorted(move.amount for move in moves) == list(range(1, 46))


def test_a_large_amount_takes_few_steps():
    encoded, game = crowded("fortify", 2000)
    steps = episode_at(encoded, game).indices(game.legal_actions(0)[0].replace(amount=1247))
    values = [encoded.grammar.meanings[index].value for index in steps]
    assert values == ["Peru", "add 1000", "add 100", "add 100", "add 20", "add 20", "7"]


def test_offers_that_no_list_holds_can_be_made():
    episode = episode_at(encoding("oil"), at_stage("oil", "food-trades"))
    seat, other = episode.seat, (episode.seat + 1) % 3
    terms = (Term(other, seat, "armies", 4321, "promised"), Term(seat, other, "oil", 1))
    trade = Offer("trade", (other,), terms, concealed=True)
    assert chosen(encoding("oil"), episode, trade) == trade

    episode = episode_at(encoding("oil"), at_stage("oil", "attack"))
    seat, other, view = episode.seat, (episode.seat + 1) % 3, episode.game.view(0)
    lands = [land for land, owner in enumerate(view["owners"]) if owner == other]
    strongest = max(lands, key=view["armies"].__getitem__)
    cede, tribute = ((lands[1], seat), (lands[0], seat)), (Term(other, seat, "food", 2, "each-turn", 7),)
    surrender = Offer("surrender", (other,), tribute, 5, cede=cede, disband=((strongest, 1),), heir=seat)
    assert chosen(encoding("oil"), episode, surrender) == surrender


def test_the_observation_shows_an_offer_as_it_grows():
    encoded = encoding("oil")
    episode = episode_at(encoded, at_stage("oil", "food-trades"))
    seat, other = episode.seat, (episode.seat + 1) % 3
    steps = episode.indices(
        Offer("trade", (other,), (Term(other, seat, "oil", 7), Term(other, seat, "food", 9)))
    )
    for index in steps[
        : [str(encoded.grammar.meanings[index]) for index in steps].index("offer: amount = 9")
    ]:
        episode.step(index)

    def shown(name, to=seat):
        return encoded.layout.parts[name].of(episode.observe(to)["observation"])

    taken = {str(encoded.grammar.meanings[index]) for index in np.flatnonzero(shown("choice.taken"))}
    assert {"offer: kind = trade", f"offer: to = {other}", "offer: good = food"} <= taken
    assert "offer: good = oil" not in taken
    assert shown("choice.items.terms.gives")[other].tolist() == [[0] * 4, [7, 0, 0, 0], [0] * 4]
    assert list(encoded.grammar.slices)[shown("choice.field").argmax()] == "offer.amount"
    assert not shown("choice.taken", to=other).any()


def war(**position):
    game = wartable.new_game("oil", 3, 1, position=position)
    return encoding_for(play_of(game)), game


def test_a_joint_attack_with_an_allys_armies_and_oil_can_be_chosen():
    held = {"Peru": [0, 5], "Venezuela": [0, 4], "Argentina": [1, 30]}
    alliance = [{"kind": "alliance", "parties": [0, 1], "until": 5}]
    encoded, game = war(territories=held, rest=[2, 2], treaties=alliance, stage="attack")
    find = play_of(game).content.find
    support = (Force(1, find("Argentina"), 23), Force(0, find("Venezuela"), 2))
    attack = Attack(find("Peru"), find("Brazil"), 2, 3, 1, support, throws=140)
    assert chosen(encoded, episode_at(encoded, game), attack) == attack

    game.apply(2, {"type": "surrender", "to": 0})
    assert chosen(encoded, episode_at(encoded, game), Divide((0, 77), heir=1)) == Divide((0, 77), heir=1)


def test_every_launch_can_be_chosen_though_those_at_ones_own_land_are_not_listed():
    held, silos = {"South America": [0, 1], "Egypt": [1, 3]}, [["Peru", 0, 1]]
    encoded, game = war(territories=held, rest=[2, 2], icbms=silos, round=11, stage="attack")
    peru = play_of(game).content.find("Peru")
    legal = {Launch(peru, target) for target in range(42) if is_legal(game, 0, Launch(peru, target))}
    assert legal - set(game.legal_actions(0))
    assert reachable(encoded, game, 0, [encoded.grammar.slices["launch.source"].start + peru]) == legal


def test_any_survivors_of_a_battle_at_a_real_table_can_be_reported():
    game = at_stage("riskape", "way").copy()
    for seat in game.to_act():
        game.apply(seat, {"type": "fight", "way": "table"})
    while game.view(0)["stage"] != "report":
        game.apply(game.to_act()[0], game.legal_actions(game.to_act()[0])[0])
    episode = episode_at(encoding("riskape"), game)
    sides = game.view(0)["engagement"]
    rows = sides["attacker" if sides["attacker"]["seat"] == episode.seat else "defender"]["rows"]
    captured = [number for number, row in enumerate(rows) if row["capturable"]][:1]
    report = game.legal_actions(episode.seat)[0].replace(left=[1] * len(rows), captured=captured)
    assert captured
    assert chosen(encoding("riskape"), episode, report) == report


def test_a_seat_that_is_not_waited_for_may_act_or_pass_before_each_action():
    encoded, game = war(territories={"Peru": [0, 9], "Egypt": [1, 3]}, rest=[2, 2], stage="attack")
    episode, asked = episode_at(encoded, game, interrupts=True), []
    while episode.mask(episode.seat)[PASS]:
        asked.append(episode.seat)
        assert encoded.layout.parts["choice.optional"].of(episode.observe(episode.seat)["observation"]) == 1
        episode.step(PASS)
    assert (asked, episode.seat) == ([1, 2], 0)

    assert episode_at(encoded, game, interrupts=False).seat == 0
    episode = episode_at(encoded, game, interrupts=True)
    for index in episode.indices(Surrender(to=2)):
        episode.step(index)
    game.apply(1, Surrender(to=2))
    assert episode.game.events(None) == game.events(None)


def test_seats_that_are_waited_for_together_take_turns():
    episode, movers = episode_at(encoding("heroscape"), at_stage("heroscape", "hex-markers")), []
    assert episode.game.to_act() == (0, 1)
    while episode.game.view(0)["stage"] == "hex-markers":
        movers.append(episode.seat)
        episode.step(episode.mask(episode.seat).argmax())
    assert movers == [0, 1] * 4


@every_case
def test_every_kind_of_action_has_indices_but_talk_and_stances(case):
    kinds = play_of(positions(case)[0]).rules.type.actions
    missing = {kind.__name__ for kind in kinds if kind not in encoding(case).grammar.forms}
    assert missing == ({"Say", "TakeStance"} if CASES[case][0] == "oil" else set())


@every_case
def test_no_two_indices_have_the_same_words(case):
    words = [str(meaning) for meaning in encoding(case).grammar.meanings]
    assert len(set(words)) == len(words)


@every_case
def test_the_manual_lists_every_kind_of_action_with_its_fields_in_order(case):
    manual = (Path(__file__).parents[2] / "docs" / "learning" / "spaces.md").read_text("utf-8")
    for form in encoding(case).grammar.forms.values():
        fields = ", ".join(field.name for field in form.fields if field.name)
        kind = form.name.removeprefix("hex-")
        assert (f"`{kind}` ({fields})" if fields else f"`{kind}`") in " ".join(manual.split())


def test_an_index_that_is_masked_out_or_unknown_is_refused_and_changes_nothing():
    table = env("classic", 2, {"setup": "random"})
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmax())
    before, save = table.last()[0], table.game.dumps()
    with pytest.raises(
        wartable.IllegalAction, match=r"action 1 \(done\) is masked out .* \(reinforce: amount"
    ):
        table.step(1)
    for wrong in (-1, 10**6, None, 2.0, "3", True, np.array([2, 3])):
        with pytest.raises(ValueError, match="an action is a whole number from 0 to"):
            table.step(wrong)
    assert table.game.dumps() == save
    assert all(np.array_equal(table.last()[0][key], before[key]) for key in before)
