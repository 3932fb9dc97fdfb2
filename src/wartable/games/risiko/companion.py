"""The game at a real table."""

from wartable.territory.companion import TerritorySteward

STEWARD = TerritorySteward
