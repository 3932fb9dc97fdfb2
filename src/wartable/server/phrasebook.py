"""A table's messages in words, as JSON. Each seat reads the same events, and labels recur move after move."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw, json

from wartable.core.messages import Wording

MOST_PHRASES = 400


class Phrasebook:
    def __init__(self, wording: Wording) -> None:
        self.wording = wording
        self._known: dict[bytes, Raw] = {}

    def parts(self, key: str, values: Mapping[str, Any]) -> Raw:
        message = json.encode((key, values))
        phrase = self._known.get(message)
        if phrase is None:
            if len(self._known) >= MOST_PHRASES:
                self._known.clear()
            phrase = self._known[message] = Raw(json.encode(self.wording.parts(key, values)))
        return phrase
