"""The workshop's words, and other modules' refusals as a designer should read them."""

import re
from functools import cache

from wartable.core.language import ENGLISH, speaking
from wartable.core.messages import catalogue, speaker

PACKAGE = "wartable.workshop"
LONGEST_FAULT = 2000
BOUNDS = {
    r"Expected `str` of length >= (1)\b": "bound.empty",
    r"Expected `int` >= (-?\d+)": "bound.least",
    r"Expected `int` <= (-?\d+)": "bound.most",
    r"Expected `int[ |nul]*`, got `(float)`": "bound.whole",
    r"Expected `(?:array|object)` of length <= (\d+)": "bound.many",
}
"""Those of msgspec's refusals that an editor's form can bring about."""
PATH = r"(?<!\S)[a-z_]+(?:\[\d{1,9}\]|\.[\w-]+)*(?=: )"

say = speaker(PACKAGE)


def plainly(error: Exception) -> str:
    """In the reader's language, and with `territory 4, name: it must not be empty` for a path and a type."""
    text = str(error)[:LONGEST_FAULT]
    if found := re.fullmatch(r"(.*: )?(.*) - at `\$\.?(.*)`", text):
        text = f"{found[1] or ''}{found[3]}: {found[2]}"
    text = re.sub(PATH, lambda path: _place(path[0]), text)
    for pattern, key in BOUNDS.items():
        if found := re.search(pattern, text):
            text = text.replace(found[0], say(key, n=found[1]))
    for pattern, key in causes().items():
        if found := re.search(pattern, text):
            text = text.replace(found[0], say(key, **found.groupdict()))
    return text


def _place(path: str) -> str:
    words = catalogue((PACKAGE,))
    steps = re.findall(r"([\w-]+)(?:\[(\d+)\])?", path)
    if f"field.{steps[0][0]}" not in words:
        return path
    named = ((words.get(f"field.{field}", field), index) for field, index in steps)
    return ", ".join(f"{field} {int(index) + 1}" if index else field for field, index in named)


@cache
def causes() -> dict[str, str]:
    """The games check their packs in English. The catalogue's `cause.*` are those words, as patterns."""
    with speaking(ENGLISH):
        quoted = {key: text for key, text in catalogue((PACKAGE,)).items() if key.startswith("cause.")}
    return {re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\S+)", re.escape(text)): key for key, text in quoted.items()}
