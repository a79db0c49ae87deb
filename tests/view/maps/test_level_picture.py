from typing import get_args

import pygame
import pytest

from game.ai.query import BAKED_TAGS
from game.records.level import Level, Thing, ThingType
from game.view.maps.level_picture import level_picture
from game.view.maps.level_symbols import BAKED, THINGS

ROWS = ("###########", "#....#..~.#", "#.........#", "#....#..=.#", "#....#....#", "###########")
MARGIN = CELL = 40


def colour_at(picture, x, y):
    return tuple(picture.get_at((round(MARGIN + x * CELL), round(MARGIN + y * CELL))))[:3]


def test_everything_has_a_symbol():
    assert set(THINGS) == set(get_args(ThingType))
    assert set(BAKED) == set(BAKED_TAGS)


def test_terrain_light_and_baked_points_show():
    picture = level_picture(Level("test", ROWS, (Thing("light", (1.5, 1.5), radius=3),), light=0.0))
    wall, pit, cover, lit, dark = (
        colour_at(picture, x + 0.1, y + 0.1) for x, y in ((0, 0), (8, 1), (8, 3), (2, 1), (9, 4))
    )
    assert len({wall, pit, cover, lit, dark}) == 5
    assert sum(lit) > sum(dark) > sum(wall) > sum(pit)
    assert colour_at(picture, 5.35, 2.35) == pytest.approx(BAKED["doorway"].colour, abs=3)
    assert colour_at(picture, 8.5, 4.5) == pytest.approx(BAKED["cover"].colour, abs=3)


@pytest.mark.parametrize("name", THINGS)
def test_a_thing_is_drawn_where_it_is(name):
    picture = level_picture(Level("test", ROWS, (Thing(name, (2.5, 2.5), kind="label", route=((1.5, 4.5),)),)))
    assert colour_at(picture, 2.5, 2.5) == pytest.approx(THINGS[name].colour, abs=3)


@pytest.mark.parametrize("rows", [(".",), ("." * 512,), ("#",) * 512])
def test_any_shape_of_map_leaves_room_for_the_legend(rows):
    picture = level_picture(Level("a very long name " * 9, rows))
    assert pygame.Rect(0, 0, 3500, 3500).contains(picture.get_rect())
    assert min(picture.size) > 300
