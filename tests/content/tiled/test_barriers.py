import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.check.levels import reachable
from tests.content.tiled.maps import START, layer, load, objects, thing, tileset, tmx

FIELD = [[1] * 10] * 8


def field(folder, *walls, cells=FIELD):
    parts = tileset(), layer(cells), objects(START), objects(*walls, name="collisions")
    return load(folder, tmx(*parts, width=10, height=8))


def line(points, form="polyline"):
    return thing(f'<{form} points="{points}"/>', x=0, y=0)


def is_divided(level):
    return level.rows[1][1] == level.rows[-1][-1] == "." and not reachable(level, (1.5, 1.5))[-1]


@pytest.mark.parametrize(
    "walls",
    [
        [thing(x=48, y=0, width=4, height=80)],
        [thing(x=0, y=41, width=100, height=1, name="fence")],
        [thing(x=80, y=-5, width=1, height=130, rotation=45)],
        [thing("<ellipse/>", x=48, y=-20, width=4, height=120)],
        [line("50,0 50,40 0,40")],
        [line("50,0 52,0 52,46 0,46 0,44 50,44", "polygon")],
        [thing(x=50, y=y, width=3, height=4) for y in range(0, 80, 4)],
        [thing(x=30, y=0, width=30, height=30), line("50,30 50,80")],
    ],
)
def test_a_barrier_that_divides_the_map_in_tiled_divides_it_here(tmp_path, walls):
    assert is_divided(field(tmp_path, *walls)[0])


@given(st.lists(st.floats(31, 79), min_size=2, max_size=6))
def test_so_does_any_line_from_top_to_bottom(tmp_path, xs):
    points = " ".join(f"{x},{80 * index / (len(xs) - 1)}" for index, x in enumerate(xs))
    level, warnings = field(tmp_path, line(points))
    assert is_divided(level) and not warnings
    assert "".join(level.rows).count("#") <= 8 + math.fsum(abs(a - b) / 10 + 1 for a, b in pairwise(xs))


def test_a_fence_keeps_its_gate_and_spares_the_start(tmp_path):
    level, _ = field(tmp_path, thing(x=17, y=0, width=2, height=30), thing(x=17, y=40, width=2, height=40))
    assert [row[1:3] for row in level.rows] == ["#.", ".#", "#.", "..", "#.", "#.", "#.", "#."]


def test_a_row_of_small_pieces_is_one_fence(tmp_path):
    level, warnings = field(tmp_path, *(thing(x=x, y=41, width=4, height=2) for x in range(20, 60, 4)))
    assert (level.rows[4], "".join(level.rows).count("#"), warnings) == ("..####....", 4, [])


def test_a_pebble_and_a_shelf_along_a_wall_take_no_cell(tmp_path):
    shelf = thing(x=81, y=0, width=2, height=80)
    level, _ = field(tmp_path, thing(x=48, y=43, width=4, height=4), shelf, cells=[[1] * 9 + [2]] * 8)
    assert set(level.rows) == {".........#"}


def test_a_passage_behind_a_fence_stays_open(tmp_path):
    cells = [[1] * 6 + [2, 1, 1, 1]] * 7 + [[1] * 10]
    level, _ = field(tmp_path, thing(x=50, y=0, width=2, height=80), cells=cells)
    assert is_divided(level) and {row[5] for row in level.rows} == {"."}


@pytest.mark.parametrize("at", [(100, 20), (-10, 20), (20, 80), (20, -10), (97, 20)])
def test_a_blocker_at_the_maps_edge_gets_no_warning(tmp_path, at):
    inside = thing(x=40, y=40, width=10, height=10)
    assert field(tmp_path, inside, thing(x=at[0], y=at[1], width=10, height=10))[1] == []
