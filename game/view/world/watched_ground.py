"""The ground that an enemy watches: its view cones, cut short by walls and by the dark.

It sees further where there is more light, so beyond the end of a cone there may be a lit patch that it sees again.
Only the nearest such patch along each ray is found.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.space import Bools, Floats, Grid, Ints, ray_lengths
from game.records.snapshot import Look

_STEP = 0.5  # Tiles between two samples of the light along a ray.
_LONGEST = 20.0  # Tiles.


class Eye(NamedTuple):
    x: float
    y: float
    heading: float  # Radians clockwise from east.
    look: Look


class Patch(NamedTuple):
    eye: int
    corners: Floats  # Shape (corners, 2), in tiles.


def watched_ground(grid: Grid, light: Floats, eyes: Sequence[Eye], rays: int) -> list[Patch]:
    """`light` is by `grid.index`. The patches are in the order of the eyes."""
    cones = [(number, eye, *cone) for number, eye in enumerate(eyes) for cone in eye.look.cones]
    if not cones:
        return []
    table = [(*eye[:3], reach, fov, max(eye.look.cones)[0], eye.look.dark_share) for _, eye, reach, fov in cones]
    x, y, heading, reach, fov, full, dark_share = np.array(table).T[..., None]
    angles = heading + np.radians(fov) * np.linspace(-0.5, 0.5, rays)
    cos, sin = np.cos(angles), np.sin(angles)
    lengths = np.minimum(ray_lengths(grid, x, y, cos, sin, min(_LONGEST, reach.max())), reach)

    # Up to its range in the darkest cell it sees everything, so only the rays that go further need a look at the light.
    in_dark = full * dark_share
    gain = full - in_dark
    near = np.minimum(lengths, in_dark + gain * min(light.min(), 1.0))
    cone, ray = np.nonzero(lengths > near)
    starts = near[cone, ray, None] + np.arange(0, (lengths - near).max() + _STEP, _STEP)
    limits = lengths[cone, ray, None]
    middles = np.minimum(starts + _STEP / 2, limits - 0.01)
    cells = grid.indices(x[cone] + cos[cone, ray, None] * middles, y[cone] + sin[cone, ray, None] * middles)
    ranges = np.minimum(in_dark[cone] + gain[cone] * np.minimum(light[cells], 1.0), limits)
    found, stretches = _seen_stretches(starts, ranges)
    near[cone, ray] = stretches[0, 1]

    def points(cone: int, rays: Ints, tiles: Floats) -> Floats:
        return np.column_stack([x[cone] + cos[cone, rays] * tiles, y[cone] + sin[cone, rays] * tiles])

    edges = np.stack([x + cos * near, y + sin * near], axis=-1)
    patches = [
        Patch(number, np.vstack([eye[:2], edge]) if angle < 360 else edge)
        for (number, eye, _, angle), edge in zip(cones, edges, strict=True)
    ]
    for own in _side_by_side(np.flatnonzero(found), cone * (rays + 1) + ray):
        which = cone.item(own[0])
        inner, outer = (points(which, ray[own], tiles[own]) for tiles in stretches[1])
        patches.append(Patch(cones[which][0], np.vstack([inner[::-1], outer])))
    return sorted(patches, key=lambda patch: patch.eye)


def _seen_stretches(starts: Floats, ranges: Floats) -> tuple[Bools, Floats]:
    """Along each ray, the stretch that it sees from the start, and the lit one beyond, if there is one.

    Both arguments are [ray, step]: where a step starts, and how far it sees in that step's light.
    Returns which rays have the second, and tiles as [stretch, from or to, ray].
    """
    rays, steps = np.arange(len(starts)), np.arange(starts.shape[1])
    cut_short = ranges < starts + _STEP
    end = cut_short.argmax(axis=1)
    beyond = ~cut_short & (steps > end[:, None])
    resumed = beyond.argmax(axis=1)
    last = (cut_short & (steps > resumed[:, None])).argmax(axis=1)
    reached = np.maximum(ranges, starts)
    tiles = [[starts[:, 0], reached[rays, end]], [starts[rays, resumed], reached[rays, last]]]
    return beyond.any(axis=1), np.array(tiles)


def _side_by_side(chosen: Ints, numbers: Ints) -> list[Ints]:
    """`chosen` in groups whose numbers follow one another. One ray alone has no width."""
    groups = np.split(chosen, np.flatnonzero(np.diff(numbers[chosen]) != 1) + 1)
    return [group for group in groups if len(group) > 1]
