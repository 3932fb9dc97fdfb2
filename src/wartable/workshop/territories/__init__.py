"""Maps of territories, and Quadrants."""

from wartable.workshop.kind import Kind
from wartable.workshop.territories.maps import TerritoryMap
from wartable.workshop.territories.quadrants import Quadrants

KINDS: tuple[Kind, ...] = (TerritoryMap(), Quadrants())
