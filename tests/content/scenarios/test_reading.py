import pytest

from game.ai.problems import BadInput
from game.content.launch import ARENA, WorldOptions, prepare
from tests.content.tiled.maps import ROOM_ROWS, room, save


def level_of(folder, written):
    (folder / "scene.toml").write_text(f"level = '{written}'")
    return prepare(WorldOptions(folder / "scene.toml")).setup.level


@pytest.mark.parametrize("written", ["levels/arena.tmx", "./levels/arena.tmx", r"Levels\Arena.tmx"])
def test_a_scenario_may_name_a_built_in_map(tmp_path, written):
    assert level_of(tmp_path, written).rows == prepare(WorldOptions(built_in=ARENA)).setup.level.rows


def test_a_map_beside_the_scenario_comes_first_and_a_missing_one_is_refused(tmp_path):
    save(tmp_path / "levels", room(), name="arena.tmx")
    assert level_of(tmp_path, "levels/arena.tmx").rows == ROOM_ROWS
    with pytest.raises(BadInput, match=r"scene\.toml:1: level: .*does not exist"):
        level_of(tmp_path, "levels/nowhere.tmx")


def test_names_match_in_any_letter_case(tmp_path):
    (tmp_path / "scene.toml").write_text("""
        level = "levels/arena.tmx"
        players = [{name = "Zoe"}]
        events = [{time = 1, damage = "BOB", by = "zoe"}]
        expect = [{who = "Stalker", target = "ZOE", near = "bob"}]
        [[enemies]]
        kind = "Stalker"
        name = "Bob"
        hunts = "zoe"
        holds = {query = "SURROUND", at = [5, 5], chosen_from = [6, 6]}
    """)
    launch = prepare(WorldOptions(tmp_path / "scene.toml"))
    (enemy,), (event,), (expected,) = (
        launch.setup.enemies,
        launch.scenario.entries.events,
        launch.scenario.entries.expect,
    )
    assert (enemy.hunts, enemy.holds.query, event.damage, event.by) == ("Zoe", "surround", "Bob", "Zoe")
    assert (expected.who, expected.target, expected.near) == ("stalker", "Zoe", "Bob")
