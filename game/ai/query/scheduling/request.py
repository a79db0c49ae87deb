"""What a querier remembers from one run of a query to the next."""

from collections.abc import Hashable

from msgspec import Struct

from ...space import Point

BAN_RADIUS = 1.0  # Tiles.
NOWHERE = -1e6  # A coordinate that is far from every point.


class Bearing(Struct, frozen=True, gc=False):
    """Where a querier stood when it chose, in tiles: on the map, and from its target."""

    x: float
    y: float
    from_target_x: float
    from_target_y: float
    from_others: tuple[tuple[str, Point], ...] = ()  # From any other context that the query's points follow.

    def seen_from(self, context: str, at: Point) -> Point:
        """From a context that is now at `at`. If it is followed, the bearing has moved along with it."""
        if context == "target":
            return self.from_target_x, self.from_target_y
        return dict(self.from_others).get(context, (self.x - at[0], self.y - at[1]))


class Reservation(Struct, frozen=True, gc=False):
    """A held point. It lies at `offset`, in tiles, from its anchor."""

    query: str  # The one that answered, after fallbacks.
    anchor: str  # The context that the point follows, such as "target", or "" for the map's origin.
    offset: Point
    entity: Hashable
    bearing: Bearing
    room: float | None  # Tiles from the nearest ally's goal when it was chosen, if a test asked.

    @property
    def follows_target(self) -> bool:
        return self.anchor == "target"


class Ban(Struct, frozen=True, gc=False):
    """A place that a querier failed to reach."""

    at: Point
    until: int  # A tick.


class QueryRequest(Struct, frozen=True, gc=False):
    """A querier's latest request, and the point that it holds."""

    querier: int
    query: str
    token: int = 0
    claim: bool = True
    repeat: bool = False
    values: tuple[tuple[str, Hashable], ...] = ()
    fresh: bool = False
    low_priority: bool = False
    salt: int = 0  # Stirs the randomness. It lasts as long as the reservation, so that a re-run rolls the same.
    reservation: Reservation | None = None
    resumes: bool = False  # Whether the reservation came from asking this same query.
    depth: int = 0  # How many fallbacks the last run went through.
    spacing: float = 0.0  # Tiles that a claim keeps clear around its point.

    @property
    def kept(self) -> Reservation | None:
        """The reservation whose bearing still counts."""
        return self.reservation if self.resumes and not self.fresh else None
