"""From the steps that a few agents want to where their bodies end up, in plain Python. Read this before collisions.py.

That does the same arithmetic on arrays, and a test holds the two equal to the last bit.
"""

from collections.abc import Container, Iterable, Sequence
from itertools import chain
from math import sqrt

import numpy as np

from ...columns import rows_where
from ...space import BLOCKS_WALK, Bools, Grid, Point, direction, distance, keep_off_walls
from ...space.contacts import Disc, separate, touching_pairs
from ..bodies import WALL_RADIUS, Bodies
from ..host import Host
from ..population import Agents

KNOCKBACK_KEPT = 0.8  # The share that is left after a tick.
LEAST_KNOCKBACK = 0.005  # Tiles a tick.
GIANT_RADIUS = 0.6  # Tiles. A giant would cork any passage, so its allies pass between its legs.
RIGHT_OF_WAY = 0.4  # How readily one who walks or acts is pushed, beside one who stands.
LONGEST_STEP = WALL_RADIUS * 0.95  # Tiles. A longer one could jump into a wall.

_SIDESTEP = 0.02  # Tiles a tick.
_THING_RADIUS = 0.3  # Tiles. Of a target that is one of the host's things.
_STILL = (0.0, 0.0)

Steps = dict[int, Point]  # By row, in tiles. One who is not in it stays where it is.


def take_knockback(bodies: Bodies) -> Steps:
    """This tick's share of each knock-back."""
    own, steps = bodies.scalars, {}
    for row in dict.fromkeys(rows_where(bodies.knockback_x) + rows_where(bodies.knockback_y)):
        steps[row] = x, y = own.knockback_x[row], own.knockback_y[row]
        kept = KNOCKBACK_KEPT if abs(x) + abs(y) > LEAST_KNOCKBACK else 0.0
        own.knockback_x[row], own.knockback_y[row] = x * kept, y * kept
    return steps


def keep_apart(host: Host, rows: list[int], steps: Steps, walking: Sequence[int], charging: Sequence[int]) -> None:
    """Separation: change the steps, in place, so that none of these bodies overlaps another or a target.

    `walking` says for each row whether it is.
    """
    agents, bodies = host.agents, host.agents.bodies
    x, y, radius = bodies.x.tolist(), bodies.y.tolist(), bodies.radius.tolist()
    wanted = steps.copy()
    solid = [row for row in rows if radius[row] <= GIANT_RADIUS]
    if pairs := touching_pairs(solid, x, y, radius, GIANT_RADIUS):
        discs = _discs(agents, solid, chain(*pairs), steps, walking, charging)
        steps.update(separate(discs, pairs))

    for (at_x, at_y), its_radius in obstacles(host):
        for row in rows:
            out_x = x[row] + steps[row][0] - at_x if row in steps else x[row] - at_x
            room = radius[row] + its_radius
            if -room < out_x < room:
                step_x, step_y = steps.get(row, _STILL)
                out_y = y[row] + step_y - at_y
                if out_x * out_x + out_y * out_y < room * room:
                    push = push_out((out_x, out_y), room, wanted[row] if walking[row] else None)
                    steps[row] = step_x + push[0], step_y + push[1]

    for row in [*charging, *rows_where(bodies.frozen)]:
        if row in steps and row in rows:
            del steps[row]


def _discs(
    agents: Agents,
    solid: list[int],
    rows: Iterable[int],
    steps: Steps,
    walking: Sequence[int],
    charging: Container[int],
) -> dict[int, Disc]:
    own, stalls, grid = agents.bodies.scalars, agents.orders.scalars.stalls, agents.grid
    is_narrow, discs = narrow_cells(grid).data, {}
    for row in dict.fromkeys(rows):
        x, y, walks = own.x[row], own.y[row], bool(walking[row])
        # Those who stand give way to those who walk, so nobody corks a doorway.
        give = own.inverse_mass[row] * (RIGHT_OF_WAY if walks or own.busy[row] else 1.0)
        if own.frozen[row] or row in charging:
            give = 0.0
        # Where there is no room to step aside, walkers squeeze past each other.
        squeezes = walks and bool(stalls[row] or is_narrow[grid.index(x, y)])
        discs[row] = Disc(solid.index(row), (x, y), own.radius[row], give, steps.get(row, _STILL), squeezes)
    return discs


def obstacles(host: Host) -> list[tuple[Point, float]]:
    """The place and the radius of each target. Nothing pushes those."""
    found = []
    for slot, target in enumerate(host.targets()):
        if target.present:
            found.append((target.at, host.target_radius(slot)))
    for thing in host.thing_targets().values():
        if thing.present:
            found.append((thing.at, _THING_RADIUS))
    return found


def push_out(offset: Point, room: float, step: Point | None) -> Point:
    """What takes a body out of a target that it overlaps. `step` is the one that it wanted, if it is walking."""
    offset = offset[0] + 1e-6, offset[1]
    out_x, out_y = direction((0.0, 0.0), offset)
    depth = room - distance((0.0, 0.0), offset)
    aside = 0.0
    # One who walks into a target dead centre would never slide off to either side.
    if step and abs(across := step[1] * out_x - step[0] * out_y) < _SIDESTEP:
        aside = -_SIDESTEP if across < 0 else _SIDESTEP
    return out_x * depth - out_y * aside, out_y * depth + out_x * aside


def narrow_cells(grid: Grid) -> Bools:
    """By `grid.index`: the cells with an obstacle on two opposite sides."""

    def work_out() -> Bools:
        blocked = (grid.flat & BLOCKS_WALK) != 0
        across, down = (np.roll(blocked, step) & np.roll(blocked, -step) for step in (1, grid.stride))
        narrow: Bools = across | down
        return narrow

    return grid.cached(BLOCKS_WALK, "narrow cells", work_out)


def take_steps(grid: Grid, bodies: Bodies, steps: Steps) -> None:
    """Move the bodies, sliding them along walls."""
    own = bodies.scalars
    for row, (x, y) in steps.items():
        if x or y:
            size = sqrt(x * x + y * y)
            scale = LONGEST_STEP / size if size > LONGEST_STEP else 1.0
            wanted = own.x[row] + x * scale, own.y[row] + y * scale
            own.x[row], own.y[row] = keep_off_walls(grid, wanted, WALL_RADIUS)
