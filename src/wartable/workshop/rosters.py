"""Units and cards."""

from wartable.workshop.kind import Kind

KINDS: tuple[Kind, ...] = ()
