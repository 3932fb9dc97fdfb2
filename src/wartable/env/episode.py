"""One game as learners play it: who is asked, what each sees, and what each gets."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import wartable
from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction, require
from wartable.core.game import Game, play_of
from wartable.core.snapshot import snapshot
from wartable.env.draft import Draft
from wartable.env.encoding import Encoding
from wartable.env.grammar import Decision
from wartable.env.layout import Array

Observation: TypeAlias = dict[str, NDArray[Any]]
WIN, DRAW, LOSS = 1.0, 0.0, -1.0


class Ending(NamedTuple):
    reward: float
    truncated: bool
    reason: str


class Limits(NamedTuple):
    interrupts: bool
    max_steps: int | None


class Episode:
    """`bots` play their seats between the learners' steps. `seed` is for those that a learner calls in."""

    def __init__(
        self, encoding: Encoding, game: Game, limits: Limits, bots: Mapping[Seat, wartable.Bot], seed: int
    ) -> None:
        self.game, self.seat = game, game.players - 1
        """The seat that is asked, or was last."""
        self.endings: dict[Seat, Ending] = {}
        """For each seat whose episode is over."""
        self.steps = 0
        self._limits, self._bots, self._seed = limits, bots, seed
        self._learners = {seat for seat in range(game.players) if seat not in bots}
        self._stand_ins: dict[str, wartable.Bot] = {}
        self._mover = self.seat
        self._passed: set[Seat] = set()
        self._attach(encoding)
        self._advance()

    def _attach(self, encoding: Encoding) -> None:
        self._encoding, self._play = encoding, play_of(self.game)
        self._seen: dict[Seat, Array] = {}
        self.decision: Decision | None = None
        encoding.begin(self._play)

    # Steps

    def checked(self, index: Any) -> int:
        """The index as an `int`, or `IllegalAction` if the mask rules it out."""
        meanings, decision = self._encoding.grammar.meanings, self.decision
        assert decision
        if (number := self._encoding.grammar.checked(index)) in decision.options:
            return number
        allowed = [f"{option} ({meanings[option]})" for option in sorted(decision.options)]
        refusal = IllegalAction("refusal.not-a-choice")
        refusal.text = (
            f"action {number} ({meanings[number]}) is masked out for seat {self.seat}; "
            f"the mask allows {', '.join(allowed[:4])}{', …' * (len(allowed) > 4)}"
        )
        raise refusal

    def step(self, index: Any) -> None:
        number, decision = self.checked(index), self.decision
        assert decision
        if decision.take(number):
            if decision.action is None:
                self._passed.add(self.seat)
            else:
                self._apply(self.seat, decision.action)
            self._advance()
        self.count_step()

    def count_step(self) -> None:
        """Some actions can be repeated for ever within a round, so steps have a limit of their own."""
        self.steps += 1
        if self.steps == self._limits.max_steps:
            self.decision = None
            for seat in range(self.game.players):
                self.endings.setdefault(seat, Ending(DRAW, True, "step limit"))

    def _apply(self, seat: Seat, action: Action) -> None:
        if seat in self._play.waiting:
            self._mover = seat
            self._passed.clear()
        self.game.apply(seat, action)
        self._seen.clear()

    def _advance(self) -> None:
        """Let bots play, up to a learner's next decision or the end."""
        play, self.decision = self._play, None
        while True:
            self._encoding.follow(play)
            self._note_endings()
            if self._learners <= self.endings.keys():
                return
            if self._limits.interrupts and self._encoding.has_interrupts and self._offer_interrupt():
                return
            seat = next((seat for seat in play.waiting if seat > self._mover), play.waiting[0])
            if bot := self._bot(seat):
                self._apply(seat, bot.choose(self.game, seat))
            else:
                self.seat, self.decision = seat, self._decision(seat)
                return

    def _offer_interrupt(self) -> bool:
        for seat in sorted(self._learners.difference(self._play.waiting, self._passed, self.endings)):
            if decision := self._decision(seat):
                self.seat, self.decision = seat, decision
                return True
        return False

    def _decision(self, seat: Seat, goal: Action | None = None) -> Decision | None:
        draft = Draft(self._play, seat, goal)
        actions = self._encoding.actions(draft)
        optional = seat not in self._play.waiting
        return Decision(self._encoding.grammar, draft, actions, optional) if actions else None

    def _bot(self, seat: Seat) -> wartable.Bot | None:
        if seat in self._bots:
            return self._bots[seat]
        if name := self._play.rules.type.stand_in(self._play, seat):
            return self._stand_ins.setdefault(name, wartable.bot(name, self._seed))
        return None

    def _note_endings(self) -> None:
        play, result = self._play, self._play.result
        if result is None:
            for seat in self._encoding.beaten(play) if play.rules.players > 2 else ():
                if seat not in play.waiting:
                    self.endings.setdefault(seat, Ending(LOSS, False, "eliminated"))
            return
        # To reward a win that all share would teach agents to sit still for it.
        drawn = len(result.winners) in (0, play.rules.players)
        for seat in range(play.rules.players):
            reward = DRAW if drawn else WIN if seat in result.winners else LOSS
            truncated = result.reason == "round limit"
            self.endings.setdefault(seat, Ending(reward, truncated, result.reason))

    # What a seat sees

    def mask(self, seat: Seat) -> NDArray[np.int8]:
        mask = np.zeros(len(self._encoding.grammar.meanings), np.int8)
        if self.decision and seat == self.seat:
            memory = mask.data
            for index in self.decision.options:
                memory[index] = 1
        return mask

    def observe(self, seat: Seat) -> Observation:
        if seat not in self._seen:
            self._seen[seat] = self._encoding.encode(self.game.view(seat))
        observation = self._seen[seat].copy()
        if self.decision and seat == self.seat:
            self._encoding.add_choice(observation, self.decision, seat not in self._play.waiting)
        return {"observation": observation, "action_mask": self.mask(seat)}

    def indices(self, action: Action) -> list[int]:
        """The steps by which the seat that is asked chooses this action, or one with the same effect."""
        require(self.decision and not self.decision.answers, "indices are found at the start of a decision")
        wanted = self.game.copy()
        wanted.apply(self.seat, action)
        try:
            decision = self._decision(self.seat, action)
            assert decision
            decision.follow_goal()
        except LookupError:
            decision = None
        if decision and decision.action:
            found = self.game.copy()
            found.apply(self.seat, decision.action)
            if decision.action == action or snapshot(play_of(found)) == snapshot(play_of(wanted)):
                return decision.answers
        raise ValueError(f"no indices choose {action}: give it in the form that legal_actions lists")

    # Pickling

    def saved(self) -> dict[str, Any]:
        """All that `restored` needs. Closures and generators cannot be pickled, so they are made anew."""
        rebuilt = ("_encoding", "_play", "_seen", "decision")
        state = {name: value for name, value in vars(self).items() if name not in rebuilt}
        return state | {"game": self.game.dumps(), "answers": self.decision and self.decision.answers[:]}

    @classmethod
    def restored(cls, encoding: Encoding, state: Mapping[str, Any]) -> "Episode":
        episode, values = cls.__new__(cls), dict(state)
        answers = values.pop("answers")
        vars(episode).update(values, game=wartable.loads(state["game"]))
        episode._attach(encoding)
        if answers is not None:
            episode.decision = decision = episode._decision(episode.seat)
            assert decision
            for index in answers:
                decision.take(index)
        return episode
