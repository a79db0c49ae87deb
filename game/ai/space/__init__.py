"""The grid, and what moves over it: sight, feet, sound and light.

Positions are in cells, y down. Many positions travel as two arrays, `x` and `y`. Every result is a pure function of
the grid and the arguments: caches change only how soon it comes.
"""

from .geometry import Bools, Floats, Ints, Point, direction, distance, length, unit_vector
from .grid import BLOCKS_SIGHT, BLOCKS_WALK, DOOR, LOW, MUFFLES, WALL, Grid
from .light import Lamp, light_map
from .paths import next_waypoint, path_cells, walk_distances
from .raycast import can_walk, can_walk_many, line_clear, lines_clear, ray_lengths, visible_outline
from .regions import nearest_floor, reachable, regions
from .sound import sound_distances
from .steering import keep_many_off_walls, keep_off_walls, neighbour_pairs, separation, step_toward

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
    "Point",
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
    "path_cells",
    "ray_lengths",
    "reachable",
    "regions",
    "separation",
    "sound_distances",
    "step_toward",
    "unit_vector",
    "visible_outline",
    "walk_distances",
]

from . import _released  # noqa: F401
