import os
import shutil
import subprocess

import numpy as np
import pygame
import pytest

from game.ai.problems import BadInput
from game.content.tiled import gather_level, load_level
from game.records.bundle import Bundle
from game.records.scenery import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from game.view.maps import scenery as scenery_module
from game.view.maps.scenery import SceneryPainter
from tests.content.tiled.maps import BLUE, GREEN, RED, YELLOW, layer, objects, save, thing, tileset, tmx

VOID = (0, 0, 0)
LETTERS = {RED: "r", GREEN: "g", BLUE: "b", YELLOW: "y", VOID: "."}


def painter(folder, text, tile_px=10):
    bundle, key = gather_level(save(folder, text))
    return SceneryPainter(load_level(bundle, key, ())[0].scenery, bundle, tile_px)


def pixels(drawer, size, origin=(0, 0), seconds=0.0):
    surface = pygame.Surface(size, 0, 32)
    drawer.draw(surface, origin, seconds)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def quarters(drawer, cells=(1, 1), seconds=0.0):
    """A letter for the colour of each quarter of each cell."""
    samples = pixels(drawer, (cells[0] * 10, cells[1] * 10), seconds=seconds)[2::5, 2::5]
    return " ".join("".join(LETTERS[tuple(colour)] for colour in row) for row in samples.tolist())


@pytest.mark.parametrize(
    ("parts", "seen"),
    [
        ((tileset(), layer([[3]])), "rg by"),
        ((tileset(), layer([[3 | FLIP_X]])), "gr yb"),
        ((tileset(), layer([[3 | FLIP_Y]])), "by rg"),
        ((tileset(), layer([[3 | FLIP_DIAGONAL | FLIP_X]])), "br yg"),
        ((tileset(), layer([[3]], offsetx=5)), ".r .b"),
        ((tileset('<tileoffset x="0" y="-5"/>'), layer([[3]])), "by .."),
        ((tileset(image='trans="c80000"'), layer([[5]]), layer([[3]])), "gg by"),
        ((tileset(), layer([[3]]), f'<group visible="0">{layer([[4]])}</group>'), "rg by"),
        ((tileset(), layer([[3]], tintcolor="#00ffff")), ".g bg"),
        ((tileset(tilewidth=30), layer([[1]], offsetx=-20)), "rg by"),
        ((tileset(), objects(thing(gid=3, x=0, y=0, rotation=90))), "br yg"),
        ((tileset(), objects(thing(gid=3, x=0, y=20, width=20, height=20))), "rr rr"),
        ((tileset(), objects(thing(gid=4, x=0, y=15), thing(gid=5, x=0, y=10))), "gg rr"),
        ((tileset(), objects(thing(gid=4, x=0, y=15), thing(gid=5, x=0, y=10), draworder="index")), "gg gg"),
        ((tileset(), layer([[3]]), objects(thing(gid=4, x=0, y=10, visible=0))), "rg by"),
        (('<imagelayer offsetx="-20" offsety="5"><image source="sheet.png"/></imagelayer>',), ".. rg"),
        (
            ('<imagelayer offsetx="80" offsety="5" repeatx="1" repeaty="1"><image source="sheet.png"/></imagelayer>',),
            "by rg",
        ),
    ],
)
def test_drawn_as_in_tiled(tmp_path, parts, seen):
    assert quarters(painter(tmp_path, tmx(*parts, width=1, height=1))) == seen


def test_opacity_multiplies_through_groups_over_the_background(tmp_path):
    text = tmx(tileset(), f'<group opacity="0.5">{layer([[4]], opacity=0.5)}</group>', backgroundcolor="#0000c8")
    assert pixels(painter(tmp_path, text), (1, 1))[0, 0] == pytest.approx((50, 0, 150), abs=1)


def test_animation_loops(tmp_path):
    frames = '<frame tileid="2" duration="100"/><frame tileid="4" duration="300"/>'
    frames = f'<tile id="0"><animation>{frames}</animation></tile>'
    drawer = painter(tmp_path, tmx(tileset(frames), layer([[1 | FLIP_X]]), objects(thing(gid=1, x=10, y=10))))
    seen = [quarters(drawer, (2, 1), seconds) for seconds in (0.0, 0.1, 0.39, 0.4)]
    assert seen == ["grrg ybby", "gggg gggg", "gggg gggg", "grrg ybby"]


def test_crisp_when_enlarged_and_smooth_when_shrunk(tmp_path):
    text = tmx(tileset(), layer([[3]]))
    assert len(np.unique(pixels(painter(tmp_path, text, 37), (37, 37)).reshape(-1, 3), axis=0)) == 4
    assert pixels(painter(tmp_path, text, 1), (1, 1))[0, 0] == pytest.approx((100, 100, 50), abs=1)


def busy_map(order="right-down", tile_height=10):
    random = np.random.default_rng(1)

    def scatter(choices):
        return (random.choice(choices, (30, 30)) | random.integers(0, 8, (30, 30)) << 29).tolist()

    sprites = [thing(gid=3 | FLIP_X, x=40 * i, y=200, width=20, height=30, rotation=90 * i) for i in range(1, 6)]
    return tmx(
        tileset(""),
        tileset('<tileoffset x="-3" y="4"/>', tilewidth=25, firstgid=6, image='trans="787878"'),
        layer(scatter([1, 2, 3])),
        f'<group opacity="0.8" tintcolor="#ffc080">{layer(scatter([0, 0, 6, 7]))}</group>',
        objects(*sprites, thing(gid=7, x=100, y=100, width=50, height=20), opacity=0.6),
        '<imagelayer repeatx="1"><image source="sheet.png" trans="282828"/></imagelayer>',
        width=30,
        height=30,
        tileheight=tile_height,
        renderorder=order,
    )


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
@pytest.mark.parametrize(("order", "tile_height"), [("right-down", 10), ("left-up", 10), ("right-up", 5)])
def test_matches_tileds_own_picture(tmp_path, order, tile_height):
    drawer = painter(tmp_path, busy_map(order, tile_height))
    command = ["tmxrasterizer", "--no-smoothing", tmp_path / "level.tmx", tmp_path / "tiled.png"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    picture = pygame.transform.scale(pygame.image.load(tmp_path / "tiled.png"), (300, 300))
    assert np.abs(pixels(drawer, (300, 300)) - pygame.surfarray.array3d(picture).swapaxes(0, 1)).max() <= 4


def test_chunks_leave_no_seams(tmp_path, monkeypatch):
    huge = objects(thing(gid=3, x=20, y=200, width=400, height=300, rotation=33), opacity=0.5)
    text = busy_map().replace("</map>", huge + "</map>")
    chunked = pixels(painter(tmp_path, text, 20), (620, 620), (-10, -10))
    monkeypatch.setattr(scenery_module, "CHUNK_PX", 1024)
    whole = pixels(painter(tmp_path, text, 20), (620, 620), (-10, -10))
    assert (chunked != whole).any(axis=2).sum() < 150  # Rounding moves a few pixels; one seam would be 600.
    assert not chunked[:10].any()


def test_the_cache_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(scenery_module, "CACHE_PIXELS", 1 << 20)
    drawer = painter(tmp_path, tmx(tileset(), layer([[3] * 100]), width=100), 120)
    for x in range(0, 12_000, 240):
        assert tuple(pixels(drawer, (1, 1), (x, 0))[0, 0]) == RED
    assert 0 < drawer.cached_pixels <= 1 << 20


def test_a_damaged_image_is_refused_before_drawing(tmp_path):
    bundle, key = gather_level(save(tmp_path, tmx(tileset(), layer())))
    with pytest.raises(BadInput, match="damaged"):
        SceneryPainter(load_level(bundle, key, ())[0].scenery, bundle | Bundle({"maps/sheet.png": b"?"}), 10)
