"""Units and cards. A parcel's data is a pack of its game. See docs/workshop/units.md."""

from wartable.workshop.kind import Kind
from wartable.workshop.rosters.banners import BannersUnits
from wartable.workshop.rosters.heroscape import HeroscapeCards

KINDS: tuple[Kind, ...] = (BannersUnits(), HeroscapeCards())
