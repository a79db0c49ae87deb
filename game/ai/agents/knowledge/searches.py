"""The state of the searches under way. `searching.py` keeps it up to date."""

from dataclasses import dataclass

from ...space import Point
from ...space.occupancy import OccupancyMap


@dataclass(slots=True)
class Search:
    """Allies who lost one target at about one place, and the map that they share."""

    slot: int
    faction: int
    start: Point  # Where it was last sensed,
    sensed_at: float  # and when, in seconds.
    pace: float  # Tiles a second at which the map spreads.
    map: OccupancyMap
    members: tuple[int, ...] = ()
