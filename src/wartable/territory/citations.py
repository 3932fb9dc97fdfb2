"""Ties the kit's prompts and refusals to a game's own rule ids."""

from collections.abc import Iterable, Mapping


def citations(keys: Iterable[str], rules: Mapping[str, str]) -> dict[str, str]:
    """Each rule names its topics: `attack` stands for `prompt.attack`, `refusal.attack-far` and the like.

    Where two rules name a key, the later one counts.
    """
    return {
        key: rule
        for key in keys
        if key.startswith(("prompt.", "refusal."))
        for rule, topics in rules.items()
        for topic in topics.split()
        if f"{key.rpartition('.')[2]}-".startswith(f"{topic}-")
    }
