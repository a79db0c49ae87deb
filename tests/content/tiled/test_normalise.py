"""Ways of saving the same room."""

import gzip
import json
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.tiled import gather_level, load_level, map_properties
from game.content.tiled.layer_data import zstd
from game.records.bundle import Bundle
from tests.content.tiled import maps
from tests.content.tiled.maps import ROOM, ROOM_ROWS, layer, load, objects, properties, thing, tileset, tmx

COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def cells_xml(cells, form):
    """The attributes of <data>, and the content of it or of a chunk."""
    if form == "csv":
        return 'encoding="csv"', maps.csv(cells)
    if form in ("xml", "loose xml"):
        pattern = '<tile gid="{}"/>\n' if form == "xml" else "<tile  gid='{}'></tile>"
        return "", "".join(pattern.format(cell) if cell else "<tile/>" for row in cells for cell in row)
    return f'encoding="base64" compression="{form}"', maps.packed(cells, COMPRESSORS[form])


@given(
    form=st.sampled_from(["csv", "xml", "loose xml", *COMPRESSORS]),
    flips=st.integers(0, 15),
    corner=st.none() | st.tuples(st.integers(-999, 999), st.integers(-999, 999)),
    external=st.booleans(),
    shift=st.sampled_from([0, 2.5, -30]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_combination_reads_the_same(form, flips, corner, external, shift, encoding):
    cells = np.array(ROOM, np.uint32) | np.uint32(flips << 28)
    how, content = cells_xml(cells, form)
    if corner:
        halves = ((corner[0] - 1, np.pad(cells[:, :2], ((0, 0), (1, 0)))), (corner[0] + 2, cells[:, 2:]))
        content = "".join(
            f'<chunk x="{x}" y="{corner[1]}" width="{half.shape[1]}" height="5">{cells_xml(half, form)[1]}</chunk>'
            for x, half in halves
        )
    left, top = corner or (0, 0)
    start = thing(name="héros", x=left * 10 + 15 - 2 * shift, y=top * 10 + 25, **{"class": " Player"})
    text = tmx(
        r'<tileset firstgid="1" source="..\sets\set.tsx"/>' if external else tileset(source="../sheet.png"),
        layer(data=f"<data {how}>{content}</data>"),
        f'<group offsetx="{shift}">{objects(start, offsetx=shift)}</group>',
        infinite=int(bool(corner)),
    )
    files = {
        "rooms/a.tmx": text.replace("\n", "\r\n").encode(encoding),
        "sets/set.tsx": tileset(source="../sheet.png").encode(encoding),
        "sheet.png": maps.sheet(),
    }
    level, warnings = load_level(Bundle(files), "rooms/a.tmx", ())
    assert (level.rows, warnings) == (ROOM_ROWS, [])
    assert [(start.name, start.at) for start in level.things] == [("héros", (1.5, 2.5))]


@pytest.mark.parametrize("old", [False, True])
def test_json_with_its_lines(tmp_path, old):
    tiles = {"tileproperties": {"1": {"collides": True}}}
    if not old:
        tiles = {"tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}]}
    foe = {"gid": 0, "type": "enemy", "x": 20, "y": 10, "width": 10, "height": 20, "ellipse": True}
    foe["properties"] = {"kind": "spitter"} if old else [{"name": "Kind", "value": "spitter"}, {"value": [{}]}]
    chunk = {"x": -6, "y": 0, "width": 6, "height": 5, "data": maps.packed(ROOM)}
    ground = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": [chunk]}
    group = {"type": "group", "offsetx": -60, "layers": [{"type": "objectgroup", "objects": [foe]}]}
    size = {"tilewidth": 10, "tileheight": 10}
    text = json.dumps(
        {**size, "infinite": True, "tilesets": [{"firstgid": 1, "source": "set.tsj"}], "layers": [ground, group]},
        indent=1,
    )
    level, _ = load(tmp_path, text, {"set.tsj": json.dumps({**size, "image": "sheet.png", **tiles})}, "level.json")
    assert level.rows == ROOM_ROWS
    (enemy,) = level.things
    assert (enemy.kind, enemy.at) == ("spitter", (2.5, 2.0))
    assert '"gid"' in text.splitlines()[enemy.line]


@pytest.mark.parametrize("map_has_tileset", [False, True])
def test_an_object_inherits_from_its_template_then_its_tile(tmp_path, map_has_tileset):
    tile = f'<tile id="2" class="enemy">{properties(kind="spitter", facing="west")}</tile>'
    files = {
        "art/actors.tsx": tileset(tile, "../sheet.png", objectalignment="center"),
        "stamps/foe.tx": '<template><tileset firstgid="1" source="../art/actors.tsx"/>'
        f'<object name="foe" gid="3" width="10" height="10">{properties(facing="south")}</object></template>',
    }
    placed = thing(template="stamps/foe.tx"), thing(properties(kind="brute"), template="stamps/foe.tx", name="boss")
    link = '<tileset firstgid="6" source="art/actors.tsx"/>' * map_has_tileset
    level, _ = load(tmp_path, tmx(tileset(), link, layer(), objects(*placed)), files)
    assert [(enemy.name, enemy.kind, enemy.at, enemy.facing) for enemy in level.all("enemy")] == [
        ("foe", "spitter", (2.5, 2.5), (0, 1)),
        ("boss", "Brute", (2.5, 2.5), (0, 1)),
    ]


@pytest.mark.parametrize(
    ("alignment", "entry", "centre"),
    [
        ("unspecified", thing(type="hive", gid=1, width=20, height=10), (3.5, 2.0)),
        ("unspecified", thing(type="hive", gid=1), (3.0, 2.0)),
        ("unspecified", thing(type="hive", gid=1 | 1 << 31, width=20, height=10, rotation=90), (3.0, 3.5)),
        ("topright", thing(type="hive", gid=1, width=20, height=10, rotation=-180), (3.5, 2.0)),
        ("topright", thing(type="hive", width=20, height=10, rotation=90), (2.0, 3.5)),
        ("center", thing('<polygon points="2,2 12,2 2,8"/>', type="hive"), (3.2, 3.0)),
    ],
)
def test_position_is_the_centre(tmp_path, alignment, entry, centre):
    level, _ = load(tmp_path, tmx(tileset(objectalignment=alignment), layer(), objects(entry)))
    assert level.things[0].at == pytest.approx(centre)


def test_properties_may_have_any_name_or_type(tmp_path):
    odd = properties(width="wide", source="x", frames="", type="t", gid="g", line="l", shape="s", id="i").replace(
        "</properties>", '<property name="loot" type="class" propertytype="Loot"/><property name="n">a\nb</property>'
    )
    odd += "</properties>"
    text = tmx(odd, tileset(f'{maps.SOLID}<tile id="0">{odd}</tile>'), layer(), objects(thing(odd, type="exit", gid=1)))
    bundle, key = gather_level(maps.save(tmp_path, text))
    level, _ = load_level(bundle, key, ())
    assert (level.rows, len(level.all("exit"))) == (ROOM_ROWS, 1)
    assert map_properties(bundle, key).items() >= {"width": "wide", "n": "a\nb"}.items()


def test_tileds_own_tileset_and_empty_image_layers_are_passed_over(tmp_path):
    own = '<tileset firstgid="9" source=":/automap-tiles.tsx"/>'
    level, _ = load(
        tmp_path, tmx(tileset(), own, "<imagelayer/>", '<imagelayer><image source=""/></imagelayer>', layer())
    )
    assert (level.rows, len(level.scenery.layers)) == (ROOM_ROWS, 1)


def test_a_map_that_shows_nothing_has_no_scenery(tmp_path):
    level, _ = load(tmp_path, tmx(objects(thing(type="wall", x=0, y=0, width=60, height=10))))
    assert (level.rows[:2], level.scenery) == (("######", "......"), None)
