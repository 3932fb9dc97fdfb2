"""A game's procedures with the variants of one set of options woven in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any

import msgspec

from wartable.core.actions import Action, Supply, malformed
from wartable.core.errors import quoted, require
from wartable.core.messages import say
from wartable.core.options import Options, Value, settled
from wartable.core.procedure import Ask, Do, Procedure, Stage
from wartable.core.variant import Cited, Query, Variant

if TYPE_CHECKING:
    from wartable.core.game_type import GameType

MAX_ACTION_BYTES = 65_536


class Step:
    """A stage in its place in a procedure.

    It also holds what every action needs of the stage, since Python finds the attributes of one class
    much faster than those of many. What the stage's kind lacks is `None` or empty.
    """

    __slots__ = (
        "allows", "apply", "choices", "entrances", "is_plain", "next", "order", "procedure", "resume", "run",
        "seats", "stage",
    )  # fmt: skip

    def __init__(
        self, procedure: Procedure, stage: Stage[Any], following: Step | None, entrances: dict[str, Step]
    ) -> None:
        self.procedure = procedure
        self.stage = stage
        self.next = following
        self.entrances = entrances
        """Where a jump to each stage of the procedure lands."""
        self.run = stage.run if isinstance(stage, Do) else None
        self.resume = stage.resume if isinstance(stage, Do) else None
        self.seats = stage.seats if isinstance(stage, Ask) else None
        self.order = stage.order if isinstance(stage, Ask) else None
        self.allows = stage.allows if isinstance(stage, Ask) else ()
        self.is_plain = isinstance(stage, Ask) and not stage.allows
        """Whether it asks, and its own choices are all that any seat can do."""
        self.choices: Any = stage.choices if isinstance(stage, Ask) else None
        self.apply: Any = stage.apply if isinstance(stage, Ask) else None


class Rules:
    """Never changes, so every game with these options shares it."""

    def __init__(self, game_type: GameType[Any, Any], players: int, options: Options) -> None:
        self.type = game_type
        self.players = players
        self.options = options
        variants = game_type.variants(options)
        self.modifiers: dict[Query[Any, Any, Any], list[Cited]] = {}
        self.guards: dict[type[Action], list[Cited]] = {}
        procedures = list(game_type.procedures)
        for variant in variants:
            procedures += variant.procedures
            for query, modifier in variant.modifiers:
                self.modifiers.setdefault(query, []).append(modifier)
            for kind, guard in variant.guards:
                self.guards.setdefault(kind, []).append(guard)

        self.first: dict[str, Step] = {}
        self.steps: dict[tuple[str, str], Step] = {}
        for procedure in procedures:
            step = None
            entrances: dict[str, Step] = {}
            for name, stage in reversed(_woven(procedure, variants)):
                step = Step(procedure, stage, step, entrances)
                self.steps[procedure.name, stage.name] = self.first[procedure.name] = step
                # A jump to a stage lands on whatever a variant has put before it.
                entrances[name] = step
        for variant in variants:
            for attachment in variant.attachments:
                known = (attachment.procedure, attachment.at) in self.steps
                require(known, f"variant {variant.name} attaches at the unknown stage {attachment.at}")
        self._action_type = reduce(or_, game_type.actions, Supply)

    def entrance(self, procedure: str, stage: str) -> Step:
        """Where a jump to the stage lands."""
        return self.first[procedure].entrances[stage]

    def action(self, form: object) -> Action:
        """The action that a JSON object, or its text, stands for."""
        try:
            if isinstance(form, str | bytes):
                require(len(form) <= MAX_ACTION_BYTES, f"it is longer than {MAX_ACTION_BYTES} bytes")
                form = msgspec.json.decode(form)
            action: Action = msgspec.convert(form, self._action_type)
        except (ValueError, RecursionError) as error:
            raise malformed(error) from None
        return action


def _woven(procedure: Procedure, variants: Sequence[Variant]) -> list[tuple[str, Stage[Any]]]:
    """The procedure's stages with the variants', each with the name under which a jump reaches it."""
    woven: list[tuple[str, Stage[Any]]] = []
    for stage in procedure.stages:
        here = [
            (variant.name, attachment)
            for variant in variants
            for attachment in variant.attachments
            if (attachment.procedure, attachment.at) == (procedure.name, stage.name)
        ]
        instead = [(name, attachment.stage) for name, attachment in here if attachment.how == "instead"]
        rivals = " and ".join(name for name, _ in instead)
        require(len(instead) < 2, f"variants {rivals} both replace the stage {stage.name}")
        woven += [(stage.name, a.stage) for _, a in here if a.how == "before"]
        woven.append((stage.name, instead[0][1] if instead else stage))
        woven += [(a.stage.name, a.stage) for _, a in here if a.how == "after"]
    names = [stage.name for _, stage in woven]
    require(len(set(names)) == len(names), f"two stages of {procedure.name} share a name")
    return woven


def rules_for(game_type: GameType[Any, Any], players: object, options: Options | None = None) -> Rules:
    """The rules for a player count and options as a caller gives them."""
    counts = game_type.players
    if type(players) is not int or players not in counts:
        key = "wanted.players" if len(counts) > 1 else "wanted.players.exactly"
        raise ValueError(say(key, game=game_type.id, least=counts[0], most=counts[-1], given=quoted(players)))
    return _shared(game_type, players, tuple(settled(game_type.all_options(), options).items()))


@lru_cache(maxsize=64)
def _shared(game_type: GameType[Any, Any], players: int, options: tuple[tuple[str, Value], ...]) -> Rules:
    return Rules(game_type, players, dict(options))
