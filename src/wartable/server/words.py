"""The server's own words: refusals that are no game's, the table's notes, and notices."""

from wartable.core.messages import speaker

say = speaker("wartable.server")
