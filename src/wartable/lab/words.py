"""The lab's words and numbers, in the language of the request."""

from wartable.core.messages import catalogue, speaker

PACKAGE = "wartable.lab"
_say = speaker(PACKAGE)


def digits(value: float, form: str = ",") -> str:
    """As `format` gives it, with the language's own marks for thousands and decimals."""
    return format(value, form).translate(str.maketrans(",.", _say("number.marks")))


def say(key: str, /, **values: object) -> str:
    """Thousands are set off in whole numbers, so give a seed or a game's number as text."""
    large = {name: digits(value) for name, value in values.items() if isinstance(value, int) and value > 999}
    return _say(key, **values | large)


def named(kind: str, name: str) -> str:
    """The message `KIND.NAME`. What a user has named has none, and stays as it is."""
    return catalogue((PACKAGE,)).get(f"{kind}.{name}", name)
