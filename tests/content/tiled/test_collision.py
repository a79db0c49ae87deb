import json

import pytest

from game.records.scenery import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from tests.content.tiled.maps import ROOM_ROWS, START, layer, load, objects, properties, thing, tileset, tmx

WHOLE = thing(x=0, y=0, width=10, height=10)


def shaped(*shapes, more="", number=1):
    return f'<tile id="{number}">{more}<objectgroup>{"".join(shapes)}</objectgroup></tile>'


def rows(folder, tile, files=None):
    return load(folder, tmx(tileset(tile), layer(), objects(START)), files)[0].rows


def walls(level):
    return {(x, y) for y, row in enumerate(level.rows) for x, mark in enumerate(row) if mark == "#"}


@pytest.mark.parametrize(
    "shape",
    [
        WHOLE,
        thing(x=0, y=0, width=10, height=5),
        thing(x=8, y=0, width=2, height=10),
        thing(x=0, y=0, width=5, height=5),
        thing("<ellipse/>", x=1, y=1, width=8, height=8),
        thing('<polygon points="0,0 10,0 0,10"/>', x=0, y=0),
        thing('<polyline points="0,0 10,0"/>', x=0, y=1),
        thing(x=0, y=0, template="shape.tx"),
    ],
)
def test_a_tile_with_a_shape_is_a_wall(tmp_path, shape):
    assert rows(tmp_path, shaped(shape), {"shape.tx": f"<template>{WHOLE}</template>"}) == ROOM_ROWS


@pytest.mark.parametrize(
    ("tile", "mark"),
    [
        (shaped(thing(x=0, y=0, width=2, height=2)), "."),
        (shaped(thing("<point/>", x=5, y=5)), "."),
        (shaped(thing(x=0, y=0, template="lost.tx")), "."),
        (shaped(WHOLE, more=properties(solid="false")), "."),
        (shaped(WHOLE, more=properties(pit="true")), "~"),
        (shaped(thing(x=0, y=0, width=10, height=10, type="pit")), "~"),
    ],
)
def test_shapes_that_make_no_wall(tmp_path, tile, mark):
    assert rows(tmp_path, tile)[0] == mark * 6


def test_shapes_in_a_json_tileset(tmp_path):
    tile = {"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 10, "height": 10}]}}
    text = json.dumps({"tilewidth": 10, "tileheight": 10, "image": "sheet.png", "tiles": [tile]})
    level, _ = load(tmp_path, tmx('<tileset firstgid="1" source="set.tsj"/>', layer()), {"set.tsj": text})
    assert level.rows == ROOM_ROWS


WIDE = tileset(shaped(WHOLE, number=0), tilewidth=30)  # Three cells wide, and solid in the first.


@pytest.mark.parametrize(
    ("flips", "cell"), [(0, (1, 3)), (FLIP_X, (3, 3)), (FLIP_DIAGONAL, (1, 1)), (FLIP_DIAGONAL | FLIP_Y, (1, 3))]
)
def test_a_large_tiles_shape_goes_where_it_is_drawn(tmp_path, flips, cell):
    cells = [[0] * 6] * 3 + [[0, 1 | flips, 0, 0, 0, 0], [0] * 6]
    assert walls(load(tmp_path, tmx(WIDE, layer(cells)))[0]) == {cell}


def test_a_tile_objects_shape_is_stretched_and_turned_with_it_unless_it_is_a_thing(tmp_path):
    tree = thing(gid=1, x=10, y=0, width=60, height=10, rotation=90)
    crate = thing(gid=1, x=30, y=40, width=30, height=10, type="crate")
    level, _ = load(tmp_path, tmx(WIDE, objects(tree, crate)))
    assert walls(level) == {(1, 0), (1, 1)} and len(level.all("crate")) == 1
