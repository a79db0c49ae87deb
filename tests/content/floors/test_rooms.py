"""Rooms as a newcomer would drop them into the folder: any shape, any tileset, no objects."""

import io

import numpy as np
import pytest
from PIL import Image

from game.ai.problems import BadInput
from game.content.floors import generate_floor, load_rooms
from game.content.floors.rooms import EAST, NORTH, room_from
from game.content.tiled import gather_level, load_level
from game.records.bundle import Bundle
from game.records.level import Level, Thing
from game.records.scenery import FLIP_X, TILE_BITS, SpriteLayer, TileLayer
from tests.content.floors.floor_rules import check_floor

SHAPES = {
    "box": "########## #........# #........# #........# #........# #........# ##########",
    "no walls": "........ ........ ...#.... ........ ........ ........",
    "thick walls": "########### ########### ##.......## ##.......## ##.......## ##.......## ########### ###########",
    "own gaps": "####.#### #.......# ........# #........ #.......# ##.######",
    "diamond": "####.#### ###...### ##.....## #.......# ......... #.......# ##.....## ###...### ####.####",
    "L with floor outside": "######..... #....#..... #....#..... #....###### #.........# #.........# ###########",
    "gallery": "#################### #..................# #..................# ####################",
    "open at two ends": "~~~~~~~~~~ .......... .......... .......... ~~~~~~~~~~",
    "smallest": ".... .... .... ....",
}


def room(picture, *things):
    return room_from(Level("room", tuple(picture.split()), things), "room.tmx")


def tiled_room(picture, extra=""):
    """A map with its own tileset of 32-pixel tiles: a floor that shimmers, and a wall."""
    rows = picture.split()
    gids = ",".join({".": "1", "f": str(1 | FLIP_X), "#": "2"}[mark] for row in rows for mark in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    text = f"""<map orientation="orthogonal" {size} tilewidth="32" tileheight="32">
      <tileset firstgid="1" name="mine" tilewidth="32" tileheight="32" tilecount="3" columns="3">
        <image source="mine.png" width="96" height="32"/>
        <tile id="0"><animation><frame tileid="0" duration="90"/><frame tileid="2" duration="90"/></animation></tile>
        <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
      </tileset>
      <layer name="all" {size}><data encoding="csv">{gids}</data></layer>{extra}
    </map>"""
    image = io.BytesIO()
    Image.new("RGB", (96, 32), "tan").save(image, "PNG")
    return Bundle({"levels/rooms/Mine.TMX": text.encode(), "levels/rooms/mine.png": image.getvalue()})


@pytest.mark.parametrize("shape", SHAPES)
def test_one_unmarked_room_of_any_shape_is_enough_for_a_run(shape):
    rooms = [room(SHAPES[shape])]
    for number in (1, 5):
        check_floor(generate_floor(rooms, number, number, number == 5), number == 5)


def test_a_room_drawn_in_the_middle_of_an_empty_map_is_what_lies_inside_its_walls():
    rows = ["." * 20] * 4 + ["....." + row + "....." for row in SHAPES["box"].split()] + ["." * 20] * 4
    found = room(" ".join(rows), Thing("hive", (7.5, 6.5)), Thing("hive", (1.5, 1.5)))
    assert ["".join(row) for row in found.marks] == SHAPES["box"].split()
    assert [thing.at for thing in found.things] == [(2.5, 2.5)]


def test_doorways_avoid_pits_cover_crates_and_lamps():
    found = room(
        "######## #.~=...# #......# #......# #......# ########", Thing("crate", (4.5, 1.5)), Thing("light", (6.5, 3.5))
    )
    assert found.doorways[NORTH] == (((1, 0),), ((5, 0),), ((6, 0),))
    assert found.doorways[EAST] == (((7, 1),), ((7, 2),), ((7, 4),))


def test_nothing_is_put_where_it_cannot_be_reached():
    picture = "........... ........... ....~~~.... ....~.~.... ....~~~.... ........... ..........."
    island = room(picture, *(Thing(wanted, (5.5, 3.5)) for wanted in ("pickup", "exit", "player", "enemy", "hive")))
    check_floor(generate_floor([island], 1, 1, False), False)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("### ###", "has no floor"),
        ("##### #...# #...# #####", "has 6 joined floor cells, and needs at least 16"),
        ("~~~~~~~ ~.....~ ~.....~ ~.....~ ~.....~ ~~~~~~~", "doorways cannot be cut"),
        (" ".join(["." * 65] * 3), "65×3 cells inside, and the limit is 64×64"),
    ],
)
def test_a_room_that_is_no_use_is_refused_with_its_cause(picture, cause):
    with pytest.raises(BadInput, match=f"room.tmx: .*{cause}"):
        room(picture)


def test_rooms_that_can_never_face_each_other_are_refused():
    corner = room("......~ ......~ ......~ ......~ ~~~~~~~")
    with pytest.raises(BadInput, match="cannot be joined"):
        generate_floor([corner], 1, 1, False)


def test_every_bad_room_is_named_at_once():
    bundle = tiled_room("### #.# ###") | Bundle({"levels/rooms/torn.tmx": b"<map"})
    with pytest.raises(BadInput) as caught:
        load_rooms(bundle, [])
    assert [problem.file for problem in caught.value.problems] == ["levels/rooms/Mine.TMX", "levels/rooms/torn.tmx"]
    with pytest.raises(BadInput, match="no rooms"):
        load_rooms(Bundle(), [])


def test_a_room_keeps_its_own_tiles_flips_animations_and_pictures():
    statue = '<objectgroup><object id="1" gid="3" x="64" y="96" width="32" height="32"/></objectgroup>'
    bundle = tiled_room("######## #f.....# #......# #...#..# #......# ########", statue)
    level = generate_floor(load_rooms(bundle, []), 1, 1, False)
    check_floor(level, False)
    scenery = level.scenery
    stack = np.array([scenery.cells(layer) for layer in scenery.layers if isinstance(layer, TileLayer)])

    def top_tile(x, y):
        return scenery.tiles[(next(filter(None, stack[::-1, y, x])) & TILE_BITS) - 1]

    corners = [(x, y) for _, y, x in np.argwhere(stack & FLIP_X)]
    statues = [s.centre for layer in scenery.layers if isinstance(layer, SpriteLayer) for s in layer.sprites]
    assert len(corners) == 7
    assert sorted(statues) == sorted((x + 1.5, y + 1.5) for x, y in corners)
    for x, y in corners:
        assert [scenery.tiles[frame.tile - 1].rect[0] for frame in top_tile(x, y).frames] == [0, 64]
        assert (level.rows[y + 2][x + 3], top_tile(x + 3, y + 2).rect) == ("#", (32, 0, 32, 32))
        assert top_tile(x - 1, y - 1).image == "levels/tiles/outflank.png"


def test_maps_made_for_other_games_work_as_rooms_or_say_why_not(shared):
    used = 0
    for path in sorted((shared / "levels" / "real").rglob("*.tmx"))[:4]:
        level, _ = load_level(*gather_level(path), ["stalker"])
        try:
            found = room_from(level, path.name)
        except BadInput as error:
            assert "the limit is" in str(error)
        else:
            check_floor(generate_floor([found], 1, 1, False), False)
            used += 1
    assert used


def test_query_points_take_up_no_floor():
    points = (Thing("point", (x + 0.5, y + 0.5)) for x in range(4) for y in range(4))
    level = generate_floor([room(SHAPES["smallest"], *points)], 1, 1, False)
    check_floor(level, False)
    assert len(level.all("point")) == 7 * 16
