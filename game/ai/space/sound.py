"""How far a sound has to travel: through openings, and much further in effect through doors and walls.

A raycast settles it for those in the open. For the rest, sound goes round corners by a Dijkstra map.
"""

import numpy as np

from .dijkstra import dijkstra_map
from .geometry import Floats, Point, length
from .grid import DOOR, MUFFLES, Grid
from .raycast import lines_clear
from .standing import open_point

THROUGH_DOOR = 3.0  # What each tile counts as, on a way that passes a closed door.
THROUGH_WALL = 10.0  # And on the straight way through walls.


def sound_distances(grid: Grid, source: Point, x: Floats, y: Floats, limit: float) -> Floats:
    """Tiles of open floor over which the sound would get as faint as it is at each point; infinite past `limit`.

    `x`, `y` and the result have shape (points,).
    """
    if grid.solids:  # Without rectangles to say otherwise, a sound in a wall's cell is heard on both sides.
        source = open_point(grid, source, MUFFLES)
    straight = length(x - source[0], y - source[1])
    found = straight * THROUGH_WALL
    near = (straight <= limit).nonzero()[0]
    if len(near) and grid.index(*source):
        in_the_open = lines_clear(grid, source[0], source[1], x[near], y[near], MUFFLES)
        found[near[in_the_open]] = straight[near[in_the_open]]
        hidden = near[~in_the_open]
        for stretch in (1.0, THROUGH_DOOR):
            hidden = hidden[straight[hidden] * stretch <= limit]
            if len(hidden):
                over = grid if stretch == 1 else _without_doors(grid)
                around = dijkstra_map(over, source, limit / stretch + 1, MUFFLES).distances(x[hidden], y[hidden])
                found[hidden] = np.minimum(found[hidden], np.maximum(around, straight[hidden]) * stretch)
    return np.where(found <= limit, found, np.inf)


def _without_doors(grid: Grid) -> Grid:
    return grid.cached(MUFFLES | DOOR, "without doors", lambda: Grid(np.where(grid.flags & DOOR, 0, grid.flags)))
