"""Space: the grid, and what moves over it: sight, feet, sound and light.

The map is a grid of cells with a few flags each (`grid.py`). Nothing is baked, so a door or a broken crate only sets
a flag. Everything else here is a question about that grid, with the usual algorithm for its answer:

    Can it be seen, or walked to directly?  a raycast                            raycast.py
    Is there a way at all?                  connected components, by union-find  regions.py
    How far is the walk, and which way?     a Dijkstra map, as a flow field      dijkstra.py, paths.py
    The same, without a long frame?         time slicing                         search.py, long_paths.py
    How loud is it here?                    a raycast, then a Dijkstra map       sound.py
    How bright?                             a raycast from each lamp             light.py
    Where can this body step?               a circle against cells               steering.py
    And in a crowd?                         separation, after a broad phase      contacts.py, crowding.py
    Where could someone have got to?        an occupancy map                     occupancy.py
    What of a wall that is not on the grid? the nearest open place               standing.py

Positions are in tiles, one to a cell, with y down. One position is a Point. Many travel as two arrays, `x` and `y`,
so that a crowd costs one numpy call. Where a function has both forms, read the one for a Point first.

Every result is a pure function of the grid and the arguments: caches change only how soon it comes. Path costs are
whole numbers, and the rest uses only arithmetic that gives the same bits on every machine (`geometry.py`).
"""

from .crowding import neighbour_pairs, separation
from .geometry import Bools, Floats, Ints, Point, direction, distance, length, unit_vector
from .grid import BLOCKS_SIGHT, BLOCKS_WALK, DOOR, LOW, MUFFLES, WALL, Grid
from .light import Lamp, light_map
from .occupancy import OccupancyMap
from .paths import next_waypoint, path_cells, walk_distances
from .raycast import can_walk, can_walk_many, line_clear, lines_clear, ray_lengths, visible_outline
from .regions import nearest_floor, reachable, region_at, regions
from .search import PathSearch, SearchProgress
from .sound import sound_distances
from .standing import open_point, open_points
from .steering import keep_many_off_walls, keep_off_walls, step_toward

__all__ = [
    "BLOCKS_SIGHT",
    "BLOCKS_WALK",
    "DOOR",
    "LOW",
    "MUFFLES",
    "WALL",
    "Bools",
    "Floats",
    "Grid",
    "Ints",
    "Lamp",
    "OccupancyMap",
    "PathSearch",
    "Point",
    "SearchProgress",
    "can_walk",
    "can_walk_many",
    "direction",
    "distance",
    "keep_many_off_walls",
    "keep_off_walls",
    "length",
    "light_map",
    "line_clear",
    "lines_clear",
    "nearest_floor",
    "neighbour_pairs",
    "next_waypoint",
    "open_point",
    "open_points",
    "path_cells",
    "ray_lengths",
    "reachable",
    "region_at",
    "regions",
    "separation",
    "sound_distances",
    "step_toward",
    "unit_vector",
    "visible_outline",
    "walk_distances",
]

from . import _released  # noqa: F401
