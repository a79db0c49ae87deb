import json

import numpy as np
import pytest
from PIL import Image

from assets.source import tileset
from assets.source.palette import INK, RAMPS
from game.ai.space import Grid, direction, distance, line_clear, reachable
from game.ai.space.geometry import dot
from game.content.disk import DATA_ROOT, builtin_bundle
from game.content.tiled import load_level
from game.content.tiled.convention import thing_named
from game.records.level import PICKUPS
from game.records.regions import BUILT_IN_IMAGES
from game.records.terrain import level_grid
from tests.content.floors.floor_rules import has_loop, places_passed

KINDS = ["stalker", "spitter"]


@pytest.fixture(scope="module")
def bundle():
    return builtin_bundle()


@pytest.fixture(scope="module")
def redrawn(tmp_path_factory):
    tileset.build(root := tmp_path_factory.mktemp("tiles"))
    return root


@pytest.mark.parametrize("name", BUILT_IN_IMAGES)
def test_each_tileset_is_what_its_source_draws_in_the_palette(redrawn, name):
    built, shipped = redrawn / name, DATA_ROOT / name
    assert built.with_suffix(".tsx").read_text() == shipped.with_suffix(".tsx").read_text()
    with Image.open(built) as fresh, Image.open(shipped) as image:
        assert fresh.tobytes() == image.tobytes()
        colours = {f"#{r:02x}{g:02x}{b:02x}" for _, (r, g, b, alpha) in image.getcolors() if alpha}
    assert colours <= {INK, *(colour for ramp in RAMPS.values() for colour in ramp)}


def test_the_outpost_has_a_safe_start_and_nothing_out_of_reach(bundle):
    level, warnings = load_level(bundle, "levels/outpost.tmx", KINDS)
    assert warnings == [] and has_loop(level)
    start, grid, doorless = level.all("player")[0].at, level_grid(level), Grid.from_text(level.rows)
    assert reachable(grid, start, *np.array([thing.at for thing in level.things if thing.type != "crate"]).T).all()
    for enemy in level.all("enemy"):
        assert not any(line_clear(doorless, at, start) for at in places_passed(grid, enemy))


def test_the_arena_starts_in_the_open_with_every_enemy_watching(bundle):
    level, warnings = load_level(bundle, "levels/arena.tmx", KINDS)
    assert warnings == [] and level.light == 1
    start = level.all("player")[0].at
    x, y = map(int, start)
    assert {mark for row in level.rows[y - 6 : y + 7] for mark in row[x - 6 : x + 7]} == {"."}
    assert sorted(enemy.kind for enemy in level.all("enemy")) == ["spitter"] + ["stalker"] * 3
    for enemy in level.all("enemy"):
        assert 7 <= distance(enemy.at, start) <= 8 and dot(enemy.facing, direction(enemy.at, start)) > 0.99


def test_no_room_has_an_object_in_a_wall(bundle):
    for name in bundle.stems("levels/rooms", ".tmx"):
        _, warnings = load_level(bundle, f"levels/rooms/{name}.tmx", KINDS)
        assert [str(warning) for warning in warnings if "no player start" not in warning.message] == []


def test_the_tiled_project_offers_the_classes_and_items_that_the_game_reads():
    types = json.loads((DATA_ROOT / "levels/outflank.tiled-project").read_text())["propertyTypes"]
    things = {thing_named(entry["name"]) for entry in types if entry["type"] == "class"}
    assert things == {"player", "enemy", "hive", "light", "door", "crate", "pickup", "exit", "point", "ward", "gate"}
    assert [tuple(entry["values"]) for entry in types if entry["type"] == "enum"] == [PICKUPS]
