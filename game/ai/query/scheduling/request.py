"""What an asker remembers from one run of a query to the next."""

from collections.abc import Hashable

from msgspec import Struct

from ...space import Point

BAN_RADIUS = 1.0


class Bearing(Struct, frozen=True, gc=False):
    """Where an asker stood when it chose: in the world, and from its target."""

    x: float
    y: float
    from_target_x: float
    from_target_y: float


class Reservation(Struct, frozen=True, gc=False):
    """A held point. It lies at `offset` from its anchor: the context "target", or "" for the map's origin."""

    query: str  # The one that answered, after fallbacks.
    anchor: str
    offset: Point
    entity: Hashable
    bearing: Bearing
    room: float | None  # From the nearest ally's goal when it was chosen, if a test asked.


class Ban(Struct, frozen=True, gc=False):
    at: Point
    until: int


class QueryRequest(Struct, frozen=True, gc=False):
    """An asker's latest request, and what it holds."""

    asker: int
    query: str
    token: int = 0
    claim: bool = True
    repeat: bool = False
    values: tuple[tuple[str, Hashable], ...] = ()
    fresh: bool = False
    low_priority: bool = False
    salt: int = 0  # Stirs the randomness. It lasts as long as the hold, so that a re-run rolls the same.
    hold: Reservation | None = None
    resumes: bool = False  # Whether the hold came from asking this same query.
    depth: int = 0  # How many fallbacks the last run went through.

    @property
    def kept(self) -> Reservation | None:
        """The hold whose bearing still counts."""
        return self.hold if self.resumes and not self.fresh else None
