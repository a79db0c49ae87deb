"""Broken maps and maps past the limits."""

import contextlib
import io
import json
import re
import tracemalloc

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from game.ai.problems import BadInput
from game.content.tiled import load_level
from game.content.tiled.layer_data import zstd
from game.records.bundle import Bundle
from game.records.level import Level
from tests.content.tiled import maps
from tests.content.tiled.maps import layer, load, objects, properties, room, thing, tileset, tmx

JSON_MAP = '{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,\n"layers": %s}'


def encoded(text, compression="zlib", **values):
    return layer(data=f'<data encoding="base64" compression="{compression}">{text}</data>', **values)


def chunks(*xs):
    inner = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in xs)
    return tmx(tileset(), layer(data=f'<data encoding="csv">{inner}</data>'), infinite=1)


REFUSED = {
    "empty": "",
    "not valid XML": room()[:-9],
    "holds a 'tileset'": tileset(),
    "hexagonal": tmx(orientation="hexagonal"),
    "'tilewidth' must be a number from 1": tmx(tilewidth=0),
    "'x' must be a number": room(thing(x="inf")),
    "pairs of numbers": room(thing('<polygon points="1,2 3"/>')),
    "must be a colour": tmx(layer(tintcolor="red")),
    "layer 'ground' .6x5. holds 2 cells": tmx(layer(data='<data encoding="csv">1,2</data>')),
    "not a tile number": tmx(layer([["x"]])),
    "out of range": tmx(layer([[1 << 32]])),
    "damaged zlib": tmx(encoded("AAAA")),
    "unknown compression 'lzma'": tmx(encoded("AAAA", "lzma")),
    "has no size": chunks(),
    "level.tmx:2: not valid JSON": JSON_MAP % "[,",
    "not a Tiled map": '{"name": "package"}',
    "'layers' must be a list of objects": JSON_MAP % "[1]",
    "513x5 cells, larger than the limit of 512x512": tmx(width=513),
    "99999x5 cells, larger": tmx(layer(width=99999)),
    "1000001x1 cells, larger": chunks(0, 1_000_000),
    "groups are nested deeper": tmx("<group>" * 41, "</group>" * 41),
    "XML is nested deeper": tmx("<group>" * 100_000),
    "JSON is nested deeper": JSON_MAP % ('[{"type": "group", "layers": ' * 100_000),
    "too many and too large": tmx(objects(thing(type="wall", width=5000, height=5000) * 300), width=512, height=512),
    "1,000 layers": tmx("<objectgroup/>" * 1001),
    "tile layers hold more than": tmx(encoded(maps.packed(np.zeros((512, 512))), width=512, height=512) * 33),
    "65,536 different tiles": tmx(layer(np.arange(512 * 129).reshape(-1, 512).tolist()), width=512, height=129),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refused_with_its_cause(tmp_path, words):
    with pytest.raises(BadInput, match=words) as refusal:
        load(tmp_path, REFUSED[words])
    assert refusal.value.problems[0].file == str(tmp_path / "level.tmx")


@pytest.mark.parametrize("compression", ["zlib", "zstd"])
def test_a_layer_is_never_unpacked_past_its_size(compression):
    options = {"compress": zstd.compress} if compression == "zstd" else {}
    text = tmx(encoded(maps.packed(np.zeros(4_000_000, "<u4"), **options), compression))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="unpacks to more than its size"):
            load_level(Bundle({"a.tmx": text.encode()}), "a.tmx", ())
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


def test_templates_without_end(tmp_path):
    files = {f"{a}.tx": f'<template><object template="{b}.tx"/></template>'.encode() for a, b in ("ab", "ba")}
    text = tmx(objects(thing(template="a.tx")))
    with pytest.raises(BadInput, match="nested without end"):
        load(tmp_path, text, files)
    with pytest.raises(BadInput, match="nested without end"):
        load_level(Bundle({**files, "level.tmx": text.encode()}), "level.tmx", ())


@pytest.mark.parametrize("data", [b"", b"<svg/>", maps.sheet()[:60]])
def test_a_damaged_image(tmp_path, data):
    with pytest.raises(BadInput, match=r"sheet\.png: the image is damaged"):
        load(tmp_path, room(), {"sheet.png": data})


@pytest.mark.parametrize(("size", "words"), [((20_000, 1), "16,384 pixels a side"), ((600, 600), "262,144 tiles")])
def test_an_outsize_tileset(tmp_path, size, words):
    saved = io.BytesIO()
    Image.new("1", size).save(saved, "PNG")
    with pytest.raises(BadInput, match=words):
        load(tmp_path, tmx(tileset(tilewidth=1, tileheight=1)), {"sheet.png": saved.getvalue()})


def test_the_largest_map_loads_and_packs_small(tmp_path):
    cells = np.pad(np.ones((510, 510)), 1, constant_values=2)
    text = tmx(tileset(), encoded(maps.packed(cells), width=512, height=512), width=512, height=512)
    level, _ = load(tmp_path, text)
    assert (level.height, level.rows[300]) == (512, "#" + "." * 510 + "#")
    assert len(msgspec.msgpack.encode(level.scenery)) < 10_000


BUSY_XML = tmx(
    properties(light=0.5),
    tileset(
        '<tileoffset x="1" y="2"/><tile id="0"><animation><frame tileid="3" duration="9"/></animation></tile>',
        margin=0,
        spacing=0,
        tilerendersize="grid",
    ),
    '<tileset firstgid="9"><tile id="0" x="1" y="1" width="4" height="4"><image source="sheet.png"/></tile></tileset>',
    f'<group offsetx="1" opacity="0.5" tintcolor="#ff0000">{layer(x=0)}</group>',
    '<imagelayer offsety="1" repeatx="1"><image source="sheet.png" trans="ff00ff"/></imagelayer>',
    objects(
        thing(gid=9, width=5, height=5, rotation=30, opacity=1, visible=1),
        thing('<polygon points="0,0 9,0 9,9"/>', id=4, type="wall", rotation=3),
        thing(properties(route=4, facing=10), type="enemy", width=1),
    ),
    infinite=0,
)
BUSY_JSON = json.dumps(
    {
        **{"width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "properties": [{"name": "light", "value": 1}]},
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 1}]}],
        "layers": [
            {"type": "tilelayer", "name": "walls", "data": [1, 0]},
            {"type": "objectgroup", "objects": [{"gid": 1, "x": 1}, {"polygon": [{"x": 1, "y": 2}], "type": "pit"}]},
        ],
    }
)
ODD_VALUES = ["", "0", "-1", "-0.00001", "0.5", "1e-320", "nan", "1e999", "999999999", "4294967295", "268435456", "x"]


@settings(max_examples=300)
@given(st.data())
def test_no_odd_value_gets_past_a_message(data):
    text = data.draw(st.sampled_from([BUSY_XML, BUSY_JSON]))
    pattern = r'(?<==")[^"]*' if text is BUSY_XML else r'(?<=: )(?:"[^"]*"|\d+|\[[^][]*\])'
    odd = ODD_VALUES if text is BUSY_XML else [*ODD_VALUES, "null", "[]", "{}", "[[1]]", "true", '"\\ud800"', "[{}]"]
    start, end = data.draw(st.sampled_from([found.span() for found in re.finditer(pattern, text)]))
    changed = text[:start] + data.draw(st.sampled_from(odd)) + text[end:]
    with contextlib.suppress(BadInput):
        level, _ = load_level(Bundle({"a": changed.encode(), "sheet.png": maps.sheet()}), "a", maps.KINDS)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(level), type=Level) == level
