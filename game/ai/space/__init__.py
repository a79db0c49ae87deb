"""The grid, and what moves over it: sight, feet, sound and light.

Positions are in cells, y down. Many positions travel as two arrays, `x` and `y`. Every result is a pure function of
the grid and the arguments: caches change only how soon it comes.
"""

from .geometry import Flags, Floats, Ints, Point, direction, distance, length, unit_vector
from .grid import DOOR, LOW, MUFFLES, STOPS_FEET, STOPS_SIGHT, WALL, Grid
from .light import Lamp, light_map
from .lines import can_walk, can_walk_many, line_clear, lines_clear, ray_lengths, visible_outline
from .paths import next_waypoint, path_cells, walk_distances
from .regions import nearest_floor, reachable, regions
from .sound import sound_distances
from .steering import keep_many_off_walls, keep_off_walls, neighbour_pairs, separation, step_toward

__all__ = [
    "DOOR",
    "LOW",
    "MUFFLES",
    "STOPS_FEET",
    "STOPS_SIGHT",
    "WALL",
    "Flags",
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
