"""What a map's names mean, and what its designer is told."""

import pytest

from game.ai.problems import BadInput
from tests.content.tiled.maps import ROOM_ROWS, START, layer, load, objects, properties, room, thing, tileset, tmx


def cell_after(folder, *parts):
    return load(folder, tmx(*parts, width=1, height=1))[0].rows[0]


@pytest.mark.parametrize(
    ("name", "mark"),
    {
        **dict.fromkeys(["Walls", "props_blocking", "Map Collisions ", "a.obstacles"], "#"),
        **dict.fromkeys(["rugs_nonblocking", "walls2", "ground_cover", "armpits"], "."),
        **{"PITS": "~", "cover": "=", "Low Cover": "="},
    }.items(),
)
def test_layer_names(tmp_path, name, mark):
    assert cell_after(tmp_path, tileset(), layer([[1]], name=name, visible=0)) == mark
    assert cell_after(tmp_path, objects(thing(x=0, y=0, width=10, height=10), name=name)) == mark


@pytest.mark.parametrize(
    ("values", "mark"),
    [
        ({"Blocked": "True"}, "#"),
        ({"solid": "false"}, "."),
        ({"solid": "false", "collision": "true"}, "#"),
        ({"pit": "true"}, "~"),
        ({"low_cover": "true"}, "="),
        ({"pit": "true", "solid": "true"}, "#"),
    ],
)
def test_tile_properties(tmp_path, values, mark):
    assert cell_after(tmp_path, tileset(f'<tile id="0">{properties(**values)}</tile>'), layer([[1]])) == mark


@pytest.mark.parametrize(
    ("entry", "rows"),
    [
        (thing(name="Wall", x=5, y=5, width=20, height=10), "##.. .... .... ...."),
        (thing("<ellipse/>", type="pit", x=0, y=0, width=40, height=40), ".~~. ~~~~ ~~~~ .~~."),
        (thing("<capsule/>", type="cover", x=2, y=2, width=36, height=26), ".==. ==== .==. ...."),
        (thing('<polygon points="0,0 41,0 0,41"/>', type="blocker", x=0, y=0), "#### ###. ##.. #..."),
        (thing(type="wall", x=10, y=0, width=30, height=10, rotation=90), "#... #... #... ...."),
        (thing(type="wall", x=2, y=-2, width=99, height=6, rotation=45), "#... .#.. ..#. ...#"),
    ],
)
def test_the_true_shape_of_an_object_counts(tmp_path, entry, rows):
    level, _ = load(tmp_path, tmx(objects(entry), width=4, height=4))
    assert " ".join(level.rows) == rows


def test_starts_and_enemies_are_never_walls(tmp_path):
    box = {"x": 20, "y": 20, "width": 10, "height": 10}
    level, _ = load(tmp_path, room(thing(name="Spawn Point", **box), thing(type="enemy", **box), name="obstacles"))
    assert level.rows == ROOM_ROWS
    assert [start.at for start in level.all("player")] == [(1.5, 1.5), (2.5, 2.5)]


def test_every_class_with_its_defaults(tmp_path):
    classes = ["enemy", "hive", "light", "door", "crate", "pickup", "exit", "Query Point"]
    level, warnings = load(tmp_path, room(*(thing(type=name, gid=3, x=20, y=30) for name in classes)))
    assert [(found.type, found.kind) for found in level.things] == [
        ("enemy", "stalker"),
        *[(name, "") for name in ("hive", "light", "door", "crate")],
        ("pickup", "health"),
        *[(name, "") for name in ("exit", "point", "player")],
    ]
    assert (warnings, level.light, len(level.scenery.layers)) == ([], 1, 1)


def test_properties_of_things(tmp_path):
    entries = (
        thing(properties(kind="ANY", facing="North-East", route=7), type="enemy"),
        thing(properties(facing="-90", route="Beat"), type="enemy"),
        thing(properties(radius=" 3.5", strength=0.25), type="light"),
        thing(properties(item="Ammo"), type="pickup"),
        thing(properties(tag="perch"), type="query_point"),
        thing('<polyline points="0,0 10,0"/>', id=7, name="beat", rotation=90),
    )
    level, _ = load(tmp_path, tmx(properties(Light=0.5), tileset(), layer(), objects(*entries)))
    first, second, light, pickup, point = level.things
    assert (first.kind, first.facing, second.facing) == ("", (0.707106781, -0.707106781), (0, -1))
    assert first.route == second.route == ((2.5, 2.5), (2.5, 3.5))
    assert (light.radius, light.strength, pickup.kind, point.kind, level.light) == (3.5, 0.25, "ammo", "perch", 0.5)


@pytest.mark.parametrize(("shape", "way_back"), [("polygon", ()), ("polyline", ((3.5, 2.5),))])
def test_a_route_is_a_loop(tmp_path, shape, way_back):
    route = thing(f'<{shape} points="0,0 10,0 10,10"/>', id=7)
    level, _ = load(tmp_path, room(thing(properties(route=7), type="enemy"), route))
    assert level.things[0].route == ((2.5, 2.5), (3.5, 2.5), (3.5, 3.5), *way_back)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (thing(type="enemy", name="bob", x=5), "the enemy 'bob' at (0.5, 2.5) is inside a wall"),
        (thing(type="enemy", x=-5), "outside the map"),
        (thing(type="enemey"), "unknown class 'enemey'; did you mean 'enemy'?"),
        (thing(type="exti"), "did you mean 'exit'?"),
        (thing(type="dor"), "did you mean 'door'?"),
        (thing(type="Spitter"), "give it the class 'enemy'"),
        (thing(name="Exit"), "set its class to 'exit'"),
        (thing(properties(kind="spitter")), "set its class to 'enemy'"),
        (thing(properties(knid="spitter"), type="enemy"), "did you mean 'kind'?"),
        (thing(properties(route=12), type="enemy"), "will not patrol"),
        (thing(properties(strength=3), type="light"), "the most is 1"),
        (thing(type="wall", x=20, y=10, width=2, height=3), "too small"),
        (thing(type="wall", x=200, width=20, height=30), "outside the map"),
    ],
)
def test_an_objects_warning_has_its_file_and_line(tmp_path, entry, words):
    _, (warning,) = load(tmp_path, room(entry))
    assert words in warning.message
    assert (warning.file, warning.line) == (str(tmp_path / "level.tmx"), 5)


def test_classes_meant_for_other_programs_pass_in_silence(tmp_path):
    assert load(tmp_path, room(*(thing(type=name) for name in ("tree", "text", "trigger", "route", "npc"))))[1] == []


def test_named_objects_on_a_wall_layer(tmp_path):
    box = {"x": 20, "y": 20, "width": 10, "height": 10}
    entries = [thing(name=name, **box) for name in ("zombie", "zombie", "wall", "")] + [thing(type="crate", **box)]
    level, (warning,) = load(tmp_path, room(*entries, name="Obstacles"))
    assert "including 'zombie' (2), 'crate';" in warning.message
    assert (level.rows[2], level.all("crate")) == ("#.#..#", [])


@pytest.mark.parametrize(
    ("parts", "words", "line"),
    [
        ((layer(offsetx=8),), "moves its picture but not its walls", 3),
        ((layer(), layer([[77]], name="lost")), "layer 'lost' uses tile 77", 4),
        ((layer(), properties(light="dusk")), "from 0 to 1, not 'dusk'", 4),
    ],
)
def test_warnings_about_the_map(tmp_path, parts, words, line):
    _, (warning,) = load(tmp_path, tmx(tileset(), *parts, objects(START)))
    assert (words in warning.message, warning.line) == (True, line)


def test_all_bad_values_are_refused_at_once(tmp_path):
    entries = {
        thing(properties(kind="spiter"), type="enemy"): "kind 'spiter'; did you mean 'spitter'?",
        thing(properties(facing="nrth"), type="enemy"): "did you mean 'north'?",
        thing(properties(item="amo"), type="pickup"): "did you mean 'ammo'?",
        thing(properties(radius="nan"), type="light"): "must be a number",
    }
    with pytest.raises(BadInput) as refusal:
        load(tmp_path, room(*entries))
    for line, (problem, words) in enumerate(zip(refusal.value.problems, entries.values(), strict=True), 5):
        assert (words in problem.message, problem.line) == (True, line)


def with_tile_properties(folder, **values):
    return load(folder, tmx(tileset(f'<tile id="1">{properties(**values)}</tile>'), layer(), objects(START)))


@pytest.mark.parametrize(
    "values", [{"ge_collide": "true"}, {"is_collidable": 1}, {"hasCollision": "True"}, {"Walkable": "false"}]
)
def test_other_games_plain_words_for_a_wall(tmp_path, values):
    assert with_tile_properties(tmp_path, **values)[0].rows == ROOM_ROWS


def test_a_layers_property_marks_all_its_tiles(tmp_path):
    marked = layer([[2, 0]], name="trees").replace("<data", properties(collides="true") + "<data")
    assert load(tmp_path, tmx(tileset(""), marked, width=2, height=1))[0].rows == ("#.",)


def test_a_map_with_no_walls_is_told_which_properties_it_has(tmp_path):
    _, (warning,) = with_tile_properties(tmp_path, cost=3, ge_collide_up="true", walkable="true")
    assert warning.message.endswith("made none: 'ge_collide_up', 'walkable', 'cost'")


@pytest.mark.parametrize(("value", "marks"), [("Water ", "W"), ("loud", ":"), ("dark", "%"), ("lava", "")])
def test_a_tiles_hazard_lies_only_on_floor(tmp_path, value, marks):
    tiles = tileset(f'<tile id="0">{properties(Hazard=value)}</tile><tile id="1">{properties(solid="true")}</tile>')
    level, _ = load(tmp_path, tmx(tiles, layer([[1, 1]]), layer([[0, 2]]), width=2, height=1))
    assert level.hazards == ((marks + ".",) if marks else ())


@pytest.mark.parametrize(("value", "region", "warns"), [("Hive", "hive", 0), ("cistern", "", 1), ("north", "", 0)])
def test_a_maps_region(tmp_path, value, region, warns):
    level, warnings = load(tmp_path, tmx(properties(region=value), tileset(), layer(), objects(START)))
    assert (level.region, len(warnings)) == (region, warns)
