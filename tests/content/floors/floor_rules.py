"""What every generated floor must satisfy, worked out from the Level alone."""

from collections import Counter
from itertools import pairwise

import numpy as np

from game.ai.space import BLOCKS_WALK, Grid, line_clear, path_cells, reachable, regions
from game.content.check.levels import level_warnings
from game.content.floors import BOSS
from game.records.level import WALL
from game.records.terrain import level_grid
from game.records.units import cell_of


def places_passed(grid, enemy):
    stops = [enemy.at, *enemy.route, *enemy.route[:1]]
    return [enemy.at, *(at for start, end in pairwise(stops) for at in path_cells(grid, start, end))]


def places_of(things):
    return np.array([thing.at for thing in things]).T


def has_loop(level):
    """Whether the player can walk right round more wall than stands free inside any one room."""
    walkable = level_grid(level).flags & BLOCKS_WALK == 0
    # Shrinking the floor to cell centres leaves walls that touch only at a corner joined.
    fine = np.zeros((2 * level.height + 1, 2 * level.width + 1), bool)
    fine[1::2, 1::2] = walkable
    fine[2:-1:2, 1::2] = walkable[1:] & walkable[:-1]
    fine[1::2, 2:-1:2] = walkable[:, 1:] & walkable[:, :-1]
    grid = Grid(fine * BLOCKS_WALK)
    islands = regions(grid).reshape(-1, grid.stride)[2:-1:2, 2:-1:2]
    walls = np.array([list(row) for row in level.rows]) == WALL
    return any(size >= 20 for label, size in Counter(islands[walls].tolist()).items() if label != islands[0, 0])


def check_floor(level, last):
    assert level_warnings(level) == []
    assert set(level.rows[0] + level.rows[-1] + "".join(row[0] + row[-1] for row in level.rows)) == {WALL}
    (player,), (_,) = level.all("player"), level.all("exit")
    closed, doorless = level_grid(level), Grid.from_text(level.rows)

    wanted = [thing for thing in level.things if thing.type in ("exit", "pickup", "hive", "enemy", "ward")]
    assert reachable(closed, player.at, *places_of(wanted)).all()
    assert len({thing.at for thing in [*wanted, player]}) == len(wanted) + 1
    assert {"health", "ammo", "decoy"} <= {pickup.kind for pickup in level.all("pickup")}
    assert 1 <= len(level.all("hive")) <= 3
    assert level.all("ward") and len(level.all("gate")) == last and level.hazards_fit
    if last:
        locked = closed.copy()
        locked.set(*cell_of(level.all("gate")[0].at), BLOCKS_WALK)
        assert reachable(locked, player.at, *places_of(level.all("ward"))).all()
        assert not reachable(locked, player.at, *places_of(level.all("exit"))).any()

    enemies = level.all("enemy")
    assert {enemy.kind for enemy in enemies} == {""}
    assert [enemy.name for enemy in enemies if enemy.name] == [BOSS] * last
    for enemy in enemies:
        assert not any(line_clear(doorless, at, player.at) for at in places_passed(closed, enemy))
