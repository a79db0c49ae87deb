"""Where a moving target will be: dead reckoning, with a rate of turn so that it also fits one who runs in circles."""

from collections.abc import Iterator
from typing import NamedTuple

from ..space import BLOCKS_WALK, Grid, Point, direction, distance, line_clear
from ..space.geometry import along, dot

_SAMPLE = 0.3  # Seconds between two sightings that are compared, and between two steps of a forecast.
_STALE = 1.5  # Seconds after which two sightings say nothing of the way between them.
_FASTEST = 12.0  # Tiles a second. Anything quicker was a jump of belief.
_STEPS = 10
_STRAIGHT = (1.0, 0.0)


class Track(NamedTuple):
    """A target's movement, as it has been sensed."""

    at: Point
    time: float  # Seconds.
    speed: float = 0.0  # Tiles a second.
    heading: Point = (0.0, 0.0)
    turn: Point = _STRAIGHT  # The cosine and sine of its turn in one step.


def tracked(old: Track | None, at: Point, time: float) -> Track:
    """The track after a sighting."""
    if old is None or time - old.time > _STALE:
        return Track(at, time)
    if time - old.time < _SAMPLE:
        return old
    speed = distance(old.at, at) / (time - old.time)
    if speed > _FASTEST:
        return Track(at, time)
    heading = direction(old.at, at)
    cos = dot(old.heading, heading)
    sin = old.heading[0] * heading[1] - old.heading[1] * heading[0]
    # A sharp change of course is a dodge, not a curve.
    if cos < 0.5:
        return Track(at, time, speed, heading)
    smoothed = direction((0.0, 0.0), (old.turn[0] + cos, old.turn[1] + sin))
    return Track(at, time, speed, heading, smoothed)


def forecast(grid: Grid, track: Track) -> Iterator[tuple[float, Point]]:
    """Times, with where the target will be by then. It slides along a wall, and stops in a corner."""
    at, heading = track.at, track.heading
    cos, sin = track.turn
    for step in range(1, _STEPS + 1):
        heading = heading[0] * cos - heading[1] * sin, heading[0] * sin + heading[1] * cos
        x, y = along(at, heading, track.speed * _SAMPLE)
        at = next((end for end in ((x, y), (x, at[1]), (at[0], y)) if line_clear(grid, at, end, BLOCKS_WALK)), at)
        yield track.time + step * _SAMPLE, at


def intercept(grid: Grid, track: Track, start: Point, speed: float, now: float) -> Point:
    """The first point of the forecast that a runner can reach before the target does, or else the last."""
    point = track.at
    for time, point in forecast(grid, track):
        if now + distance(start, point) / max(speed, 0.1) <= time:
            break
    return point
