"""Maps of hexes."""

from wartable.workshop.kind import Kind

KINDS: tuple[Kind, ...] = ()
