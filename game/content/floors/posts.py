"""Whether a guard's post is fair: out of sight of the start, and leaving a quiet way to all that the floor holds."""

import numpy as np

from game.ai.space import BLOCKS_WALK, Grid, distance, line_clear, lines_clear, regions, sound_distances
from game.content.floors.draft import DOORWAY_CLEARANCE, Draft
from game.content.floors.plan import Site
from game.records.autotile import Cells, neighbour_masks
from game.records.level import FLOOR, Thing
from game.records.terrain import LOUD, TERRAIN_FLAGS, level_grid
from game.records.units import Point, cell_of

START_CLEARANCE = 9.0  # Tiles.
# Where a guard would soon notice even a sneaking player: this far within a 120° cone, and at arm's length all round.
WATCH_RANGE = 7.0  # Tiles.
WATCH_COSINE = 0.5
ARMS_LENGTH = 1.5  # Tiles.
EARSHOT = 7.0  # Tiles at which it hears a step on loud floor, even a sneaking one.
WARD_CLEARANCE = 3.5  # Tiles. Guards stroll about their posts.
FOE_CLEARANCE = 8.0  # Tiles.


class PostJudge:
    """Remembers what the guards accepted so far can see and hear."""

    def __init__(self, draft: Draft) -> None:
        level = draft.level()
        self.grid = level_grid(level)
        self._draft = draft
        self._start = level.all("player")[0].at
        self._wards = [ward.at for ward in level.all("ward")]
        self._wanted = [*self._wards, level.all("exit")[0].at]
        # Doors open and crates break, so neither counts as hiding the start.
        self._exposed = _seen_from(Grid.from_text(level.rows, TERRAIN_FLAGS), self._start, draft.marks == FLOOR)
        self._barred: Cells = self.grid.flags & BLOCKS_WALK != 0
        self._accepted: list[Thing] = []

    def hides_patrols(self, site: Site) -> bool:
        """Whether all of a room is out of the start's sight, so that any way round it is too."""
        return not self._exposed[site.area].any()

    def accept(self, guard: Thing) -> bool:
        if not self._may_stand(guard):
            return False
        if not guard.route:  # A patrol leaves gaps in time.
            barred = self._barred | self._watched_by(guard) | self._heard_by(guard)
            unwatched = Grid(barred * np.uint8(BLOCKS_WALK))
            labels = regions(unwatched)
            if not all(
                0 != labels[unwatched.index(*self._start)] == labels[unwatched.index(*at)] for at in self._wanted
            ):
                return False
            self._barred = barred
        self._accepted.append(guard)
        return True

    def _may_stand(self, guard: Thing) -> bool:
        x, y = cell = cell_of(guard.at)
        foes = (other for other in self._accepted if (other.post == "rival") != (guard.post == "rival"))
        return not (
            self._exposed[y, x]
            or cell in self._draft.taken
            or distance(guard.at, self._start) < START_CLEARANCE
            or (not guard.route and self._draft.from_doorways(cell) < DOORWAY_CLEARANCE)
            or any(distance(guard.at, ward) < WARD_CLEARANCE for ward in self._wards)
            # Factions wait for the player to bring them together.
            or any(
                distance(guard.at, foe.at) < FOE_CLEARANCE or line_clear(self.grid, guard.at, foe.at) for foe in foes
            )
        )

    def _watched_by(self, guard: Thing) -> Cells:
        rows, columns = np.nonzero(~self._barred)
        x, y = columns + 0.5 - guard.at[0], rows + 0.5 - guard.at[1]
        gap = np.sqrt(x * x + y * y)
        in_cone = (gap <= WATCH_RANGE) & (x * guard.facing[0] + y * guard.facing[1] >= gap * WATCH_COSINE)
        near = in_cone | (gap <= ARMS_LENGTH)
        rows, columns = rows[near], columns[near]
        watched = np.zeros(self._barred.shape, np.bool_)
        watched[rows, columns] = lines_clear(self.grid, *guard.at, columns + 0.5, rows + 0.5)
        return watched

    def _heard_by(self, guard: Thing) -> Cells:
        heard: Cells = self.grid.flags & LOUD != 0
        rows, columns = np.nonzero(heard)
        x, y = np.array([columns, rows], np.float64) + 0.5
        heard[rows, columns] = np.isfinite(sound_distances(self.grid, guard.at, x, y, EARSHOT))
        return heard


def _seen_from(grid: Grid, at: Point, floor: Cells) -> Cells:
    """The floor with a line of sight to a point, and the cells beside it."""
    ys, xs = np.nonzero(floor)
    seen = np.zeros(floor.shape, np.bool_)
    seen[ys, xs] = lines_clear(grid, at[0], at[1], xs + 0.5, ys + 0.5)
    widened: Cells = seen | (neighbour_masks(seen, False) != 0)
    return widened
