import heapq
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import Grid, Lamp

seeds = st.integers(0, 10_000)


def rubble(seed, width=21, height=14, share=0.25):
    rng = np.random.default_rng(seed)
    return Grid(np.where(rng.random((height, width)) < share, space.WALL, 0)), rng


def one(*values):
    return [np.array([float(value)]) for value in values]


def plain_dijkstra(grid, column, row):
    costs, queue = {}, [(0, column, row)]
    while queue:
        cost, x, y = heapq.heappop(queue)
        if (x, y) not in costs:
            costs[x, y] = cost
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)):
                if not any(grid.has(*cell, space.BLOCKS_WALK) for cell in ((x + dx, y + dy), (x + dx, y), (x, y + dy))):
                    heapq.heappush(queue, (cost + (7 if dx and dy else 5), x + dx, y + dy))
    return costs


@given(seeds, st.sampled_from([3.0, 9.0, math.inf]))
def test_walking_distances_match_plain_dijkstra_whatever_is_cached(seed, limit):
    grid, _ = rubble(seed)
    start = space.nearest_floor(grid, (10.5, 7.5))
    costs = plain_dijkstra(grid, int(start[0]), int(start[1]))
    y, x = np.indices((grid.height, grid.width)).reshape(2, -1) + 0.5
    expected = np.array([costs.get((int(a), int(b)), math.inf) / 5 for a, b in zip(x, y, strict=True)])
    for bound in (limit, math.inf, limit):
        assert (
            space.walk_distances(grid, start, x, y, bound).tolist()
            == np.where(expected <= bound, expected, np.inf).tolist()
        )
    assert space.reachable(grid, start, x, y).tolist() == np.isfinite(expected).tolist()


@given(seeds)
def test_lines_are_symmetric_and_arrays_agree_with_scalars(seed):
    grid, rng = rubble(seed, share=0.08)
    # Quarter tiles put many lines exactly through corners and along edges.
    x0, y0, x1, y1 = rng.integers(-2, 60, (4, 200)) / 4
    forward = space.lines_clear(grid, x0, y0, x1, y1)
    assert forward.tolist() == space.lines_clear(grid, x1, y1, x0, y0).tolist()
    assert forward.tolist() == [
        space.line_clear(grid, (a, b), (c, d)) for a, b, c, d in zip(x0, y0, x1, y1, strict=True)
    ]


@given(seeds)
def test_lines_match_dense_sampling(seed):
    grid, rng = rubble(seed, share=0.08)
    x0, y0, x1, y1 = rng.random((4, 60, 1)) * 14
    share = np.linspace(0, 1, 3000)
    sampled = ~grid.has_many(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, space.BLOCKS_SIGHT).any(axis=1)
    clear = space.lines_clear(grid, x0, y0, x1, y1).ravel()
    assert not (clear & ~sampled).any()
    assert (sampled & ~clear).sum() <= 1  # Sampling can step over the tip of a corner.


@pytest.mark.parametrize(
    ("rows", "a", "b"), [([".#", "#."], (0.5, 0.5), (1.5, 1.5)), (["#.", ".#"], (0.5, 1.5), (1.5, 0.5))]
)
def test_a_diagonal_gap_is_closed(rows, a, b):
    grid = Grid.from_text(rows)
    assert not space.line_clear(grid, a, b)
    assert space.path_cells(grid, a, b) is None
    assert space.sound_distances(grid, a, *one(*b), 8)[0] == math.inf


def test_a_changed_cell_changes_paths_and_leaves_a_copy_alone():
    grid = Grid.from_text(["...", "...", "..."])
    twin = grid.copy()
    assert space.path_cells(grid, (0.5, 0.5), (2.5, 0.5)) == [(1.5, 0.5), (2.5, 0.5)]
    grid.set(1, 0, space.WALL)
    assert len(space.path_cells(grid, (0.5, 0.5), (2.5, 0.5))) == 4
    assert (grid.version, twin.version) == (1, 0)
    assert len(space.path_cells(twin, (0.5, 0.5), (2.5, 0.5))) == 2


@given(seeds)
def test_a_body_walks_to_any_reachable_goal_without_entering_a_wall(seed):
    grid, rng = rubble(seed)
    at = space.nearest_floor(grid, (10.5, 7.5))
    goal = space.nearest_floor(grid, tuple(rng.random(2) * 14), joined_to=at)
    for _ in range(400):
        at = space.step_toward(grid, at, goal, 0.2, 0.3)
        assert not grid.has(*at, space.BLOCKS_WALK)
    assert space.distance(at, goal) < 0.43


@given(seeds)
def test_keeping_off_walls_is_the_same_for_arrays_and_scalars(seed):
    grid, rng = rubble(seed)
    x, y = rng.random((2, 100)) * 14
    many = np.transpose(space.keep_many_off_walls(grid, x, y, 0.3)).tolist()
    assert many == [list(space.keep_off_walls(grid, at, 0.3)) for at in zip(x, y, strict=True)]


@given(seeds)
def test_neighbour_pairs_miss_nobody_and_repeat_nobody(seed):
    x, y = np.random.default_rng(seed).random((2, 150)) * 9
    pairs = [tuple(sorted(pair)) for pair in zip(*space.neighbour_pairs(x, y, 0.8), strict=True)]
    near = {(a, b) for a, b in np.argwhere(np.hypot(x - x[:, None], y - y[:, None]) <= 0.8) if a < b}
    assert near <= set(pairs)
    assert len(pairs) == len(set(pairs))


def test_bodies_on_one_spot_part():
    x, y, still = np.full(6, 3.0), np.full(6, 3.0), np.zeros(6)
    for _ in range(60):
        dx, dy = space.separation(x, y, np.full(6, 0.35), np.ones(6), still, still)
        x, y = x + dx, y + dy
    assert np.hypot(x - x[:, None], y - y[:, None])[np.triu_indices(6, 1)].min() > 0.65


def test_sound_goes_round_a_corner_but_not_through_a_long_wall():
    grid = Grid.from_text(["............", "##########..", "............"])
    behind, around = space.sound_distances(grid, (3.5, 0.5), np.array([3.5, 9.5]), np.array([2.5, 2.5]), 12)
    assert (behind, around) == (math.inf, 10)


def test_a_closed_door_muffles():
    grid = Grid.from_text(["....."])
    assert space.sound_distances(grid, (0.5, 0.5), *one(4.5, 0.5), 20)[0] == 4
    grid.set(2, 0, space.DOOR | space.MUFFLES)
    assert space.sound_distances(grid, (0.5, 0.5), *one(4.5, 0.5), 20)[0] == 12


def test_light_fades_and_stops_at_walls():
    grid = Grid.from_text(["...#."])
    lamps = [Lamp((0.5, 0.5), 8, 0.8)]
    cells = [grid.index(x, 0) for x in (0, 2, 4)]
    assert space.light_map(grid, lamps, 0.1)[cells] == pytest.approx([0.9, 0.7, 0.1])
    grid.set(3, 0, 0)
    assert space.light_map(grid, lamps, 0.1)[cells] == pytest.approx([0.9, 0.7, 0.5])


def test_an_outline_stops_at_walls():
    outline = space.visible_outline(Grid.from_text(["...#", "....", "....", "...."]), (0.5, 0.5), (1, 1), 3, 90, 2)
    assert outline == pytest.approx(np.array([[3, 0.5], [0.5, 3.5]]))
