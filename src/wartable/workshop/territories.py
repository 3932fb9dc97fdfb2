"""Maps of territories."""

from wartable.workshop.kind import Kind

KINDS: tuple[Kind, ...] = ()
