"""Runs the agents' fixed steps for one frame, and turns where their bodies went into velocities."""

from ..agents import move
from ..agents.bodies import WALL_RADIUS
from ..agents.thinking import journal_halts
from ..clock import TICKS_PER_SECOND
from ..space import Point, direction, distance, keep_off_walls
from ..space.geometry import along
from ..squad import sense_and_think
from ..why import History
from .host import SpriteHost

_LUNGE_STOPS_AT = 0.6  # Of its reach.
_LOOK_AHEAD = 0.5  # Tiles.
_WIDEST_RADIUS = 0.49  # Tiles. Paths cannot allow for a body that is wider than a cell.


def run_steps(host: SpriteHost, history: History, steps: int) -> dict[int, Point]:
    """By row: the velocity that each enemy wants, in tiles a second."""
    bodies = host.agents.bodies
    starts = {row: bodies.at(row) for row in host.true_places}
    for _ in range(steps):
        host.tick += 1
        sense_and_think(host)
        move(host)
        journal_halts(host)
        history.add(host.tick, host.agents.journal.take())
    return {row: _velocity(host, row, start, steps / TICKS_PER_SECOND) for row, start in starts.items()}


def _velocity(host: SpriteHost, row: int, start: Point, seconds: float) -> Point:
    bodies = host.agents.bodies
    true, end, top_speed = host.true_places[row], bodies.at(row), bodies.run_speed.item(row)
    if row in host.lunging and (target := host.agents.beliefs.last_known(row)):
        # It goes straight, as the target may stand in a partly blocked cell, where no path leads.
        heading = direction(true, target)
        bodies.turn_toward(row, direction(true, target, bodies.facing(row)))
        is_there = distance(true, target) * host.tile <= host.type_of(row).reach * _LUNGE_STOPS_AT
        return along((0.0, 0.0), heading, 0.0 if is_there else top_speed)
    if end == start:
        return 0.0, 0.0

    heading = direction(true, end)
    if (radius := bodies.radius.item(row)) > WALL_RADIUS:
        # A wide body would catch on corners that the path only just clears.
        ahead = keep_off_walls(host.agents.grid, along(true, heading, _LOOK_AHEAD), min(radius, _WIDEST_RADIUS))
        heading = direction(true, ahead, heading)
    return along((0.0, 0.0), heading, min(distance(true, end) / seconds, top_speed))
