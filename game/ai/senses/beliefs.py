"""What each observer believes. Plain arrays: the latest result is always there to read."""

from typing import Literal, NamedTuple

import numpy as np

from ..alerts import ALERTS as ALERTS
from ..alerts import COMBAT as COMBAT
from ..alerts import SEARCHING as SEARCHING
from ..alerts import SUSPICIOUS as SUSPICIOUS
from ..alerts import UNAWARE as UNAWARE
from ..columns import Columns
from ..space import Floats, Ints, Point

NOBODY = -1
NEVER = -1e9  # A time so long ago that everything since has worn off.


class PerceptionEvent(NamedTuple):
    """Something that an observer's tree should know of now.

    sensed  `detector` picked up `target`, or a noise of NOBODY's, at `at`
    lost    it no longer senses `target`, last at `at`
    lead    it means to look into `at`
    alert   its alert changed
    target  it chose `target`, which may be NOBODY
    """

    row: int
    what: Literal["sensed", "lost", "lead", "alert", "target"]
    detector: str = ""
    target: int = NOBODY
    at: Point | None = None

    @property
    def urgent(self) -> bool:
        """Whether it should interrupt even an observer that is already fighting."""
        return False


class UrgentEvent(PerceptionEvent):
    """From an `urgent` detector. It is no sixth field, because hosts unpack events into five names."""

    __slots__ = ()

    @property
    def urgent(self) -> bool:
        return True


class Beliefs(Columns):
    """Arrays are indexed [row], [target, row] or [target, detector, row]. Times are in seconds, places in tiles."""

    def __init__(self, targets: int, detectors: int) -> None:
        super().__init__()
        self.profile = self.column(0)
        self.active = self.column(True)
        self.interval = self.column(1 / 15)  # Between checks. The host raises it for observers that matter less.
        self.checked_at = self.column(NEVER)
        self.next_check = self.column(0.0)
        self.near_rival = self.column(False)  # The host sets it for those who might sense one. Others skip the rivals.

        self.alert = self.column(UNAWARE)
        self.target = self.column(NOBODY)
        self.chosen_at = self.column(NEVER)
        # The noise that has its attention, and the place (of a noise or a glimpse) that it means to look into.
        self.noise_x, self.noise_y = self.column(0.0), self.column(0.0)
        self.noise_at = self.column(NEVER)
        self.noise_margin = self.column(0.0)  # How many tiles further it would have carried.
        self.lead_x, self.lead_y = self.column(0.0), self.column(0.0)
        self.lead_at = self.column(NEVER)
        self.lead_walk = self.column(0.0)  # Extra time to get to a distant noise.
        self.wary = self.column(False)  # It has seen an ally dead, and does not forget.

        self.awareness = self.column(0.0, targets)  # From 0 to 1.
        self.known = self.column(False, targets)  # Made out, and not yet forgotten.
        self.sensing = self.column(False, targets)  # Located at the latest check.
        self.sensed_at = self.column(NEVER, targets)
        # Its last known position, and the way that it was going and looking then.
        self.x, self.y = self.column(0.0, targets), self.column(0.0, targets)
        self.heading_x, self.heading_y = self.column(0.0, targets), self.column(0.0, targets)
        self.facing_x, self.facing_y = self.column(0.0, targets), self.column(0.0, targets)
        self.values = self.column(0.0, targets, detectors)  # From 0 to 1, before weights.

    def sizes(self) -> dict[str, int]:
        return {"targets": self.values.shape[0], "detectors": self.values.shape[1]}

    def add_target(self) -> None:
        self.resize(len(self.known) + 1)

    def resize(self, targets: int) -> None:
        """Have room for so many targets. Nobody may still have one of those that are dropped."""
        for name, old in self.arrays().items():
            if old.ndim > 1:
                blank = np.full((max(targets - len(old), 0), *old.shape[1:]), self.fills()[name], old.dtype)
                setattr(self, name, np.concatenate([old[:targets], blank]))

    def forget(self, target: Ints | int, rows: Ints | slice | int) -> None:
        """Where it was last seen is kept, for orders that have yet to be cancelled."""
        self.known[target, rows] = self.sensing[target, rows] = False
        self.awareness[target, rows] = self.values[target, :, rows] = 0.0

    def believed(self, row: int, target: int) -> Point:
        """Where the observer last placed any one target."""
        return self.scalars.x[target, row], self.scalars.y[target, row]

    def places(self, slots: Ints, rows: Ints) -> Ints:
        """`x.take(places(slots, rows))` is `x[slots, rows]`, in a third of the time."""
        return slots * self.count + rows

    def last_known(self, row: int) -> Point | None:
        """Where the observer believes its target to be."""
        own = self.scalars
        target = own.target[row]
        return None if target == NOBODY else (own.x[target, row], own.y[target, row])

    def glimpse(self, row: int) -> Point | None:
        """Where it last saw the stranger that it is most aware of."""
        place, most = None, 0.0
        for slot, awareness in enumerate(self.awareness[:, row].tolist()):
            if awareness > most and not self.scalars.known[slot, row]:
                place, most = self.believed(row, slot), awareness
        return place

    def set_lead(self, rows: Ints | int, at: Point, now: float, walk: Floats | float = 0.0) -> None:
        """These observers mean to look into `at`, and have `walk` extra seconds to get there."""
        self.lead_x[rows], self.lead_y[rows] = at
        self.lead_at[rows] = now
        self.lead_walk[rows] = walk

    def drop_lead(self, row: int) -> None:
        self.lead_at[row] = NEVER

    def noise(self, row: int) -> Point | None:
        """Where the noise that has its attention came from."""
        own = self.scalars
        return None if own.noise_at[row] == NEVER else (own.noise_x[row], own.noise_y[row])

    def lead(self, row: int) -> Point | None:
        """The place that it means to look into."""
        own = self.scalars
        return None if own.lead_at[row] == NEVER else (own.lead_x[row], own.lead_y[row])
