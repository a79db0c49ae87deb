"""Stepping out of the marks where lobbed shots will land."""

from game.ai.space import Grid, can_walk, direction, distance
from game.ai.space.geometry import along, turned
from game.records.snapshot import Snapshot
from game.records.units import Point

_NOTICED_AT = 0.25  # The share of a flight that passes before it reacts.
_SPARE = 0.4  # Tiles that it keeps from a mark's edge.
_CLEARANCE = 0.25  # Tiles.
_TURNS = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)  # Degrees.


def out_of_marks(grid: Grid, snapshot: Snapshot, at: Point, move: Point) -> Point:
    """`move`, unless it is in a mark or about to enter one."""
    for shot in snapshot.shots:
        if shot.lands_at is None or shot.progress < _NOTICED_AT:
            continue
        safe = shot.radius + _SPARE
        if distance(at, shot.lands_at) < safe:
            # From dead centre, it backs away from the thrower.
            away = direction(shot.lands_at, along(at, shot.heading, 0.1), shot.heading)
            ways = (turned(away, turn) for turn in _TURNS)
            exits = (way for way in ways if can_walk(grid, at, along(shot.lands_at, way, safe), _CLEARANCE))
            way = next(exits, away)
            return direction(at, along(shot.lands_at, way, safe + _SPARE), way)
        if distance(along(at, move, _SPARE), shot.lands_at) < safe:
            return 0.0, 0.0
    return move
