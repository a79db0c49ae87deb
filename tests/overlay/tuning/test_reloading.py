import shutil

import pytest

from game.content.disk import DATA_ROOT
from game.content.values.watching import LOOK_EVERY, Watch
from tests.overlay.conftest import SURROUND
from tests.overlay.sandbox_driver import INVERT, PREFERRED

IDLE = '<root BTCPP_format="4"><BehaviorTree ID="Idle"><Sleep msec="60000"/></BehaviorTree></root>'


def test_a_saved_query_applies_within_a_second_and_wins_over_a_slider(box, assets):
    box.pause().type_into(PREFERRED, "0.5").click(INVERT)
    (assets / "queries/surround.toml").write_text(SURROUND.replace("0.25", "1.0"))
    assert dict(box.let_files_load().seen.query.tests)["distance"].preferred == 1.0
    assert box.game.overrides == {INVERT: True} and "Reloaded surround.toml" in box.toasts


def test_a_slider_on_a_test_that_is_deleted_goes_with_it(box, assets):
    box.pause().click(INVERT)
    (assets / "queries/surround.toml").write_text(SURROUND.partition('[[tests]]\ntest = "angle"')[0])
    assert list(box.let_files_load().seen.points[0].scores) == ["distance"] and box.game.overrides == {}
    assert box.click("overlay.undo").game.overrides == {}


def test_a_saved_tree_halts_what_was_running(box, assets):
    assert all(enemy["goal"] for enemy in box.wait(2).click("overlay.tab.Tree").enemies("stalker"))
    (assets / "trees/stalker.xml").write_text(IDLE)
    before = box.let_files_load().enemies("stalker")
    assert [enemy["goal"] for enemy in before] == [None] * 3
    assert [id for id in box.ids if id.startswith("graph.node.")] == ["graph.node.0"]


@pytest.mark.parametrize(
    ("file", "broken", "cause"),
    [
        ("trees/stalker.xml", IDLE[:50], "stalker.xml:1"),
        ("queries/surround.toml", SURROUND.replace("rings = 5", "rings = -5"), "surround.toml:7"),
        ("enemies/stalker.toml", "", "the file is empty"),
    ],
    ids=["half a tree", "bad value", "empty"],
)
def test_a_broken_file_shows_its_error_until_it_is_mended(box, assets, file, broken, cause):
    good, rules = (assets / file).read_text(), box.pause().game.rules
    (assets / file).write_text(broken)
    assert "overlay.error" in box.let_files_load().ids and box.game.rules is rules
    assert cause in str(box.play.inspector.reloader.errors["rules"])
    (assets / file).write_text(good)
    assert "overlay.error" not in box.let_files_load().ids


def test_a_new_kind_can_be_spawned_and_is_saved_where_it_lies(box, assets):
    shutil.copy(assets / "enemies/stalker.toml", assets / "enemies/Hound.toml")
    box.pause().let_files_load().click("sandbox.Spawn").click_world((10.5, 6.5))
    box.overlay.tuner.set(box.game, "enemies.hound.body.run", 9.0)
    assert box.overlay.selected == "hound1"
    assert box.overlay.tuner.save(box.game) == [str(assets / "enemies/Hound.toml")]


def test_a_map_that_is_saved_reloads_and_a_broken_one_does_not(opened, tmp_path):
    shutil.copytree(DATA_ROOT / "levels/tiles", tmp_path / "tiles")
    path, text = tmp_path / "mine.tmx", (DATA_ROOT / "levels/arena.tmx").read_text()
    path.write_text(text)
    box = opened(level=path, enemies=1).pause()
    path.write_text(text[:400])
    assert "overlay.error" in box.let_files_load().ids and not box.game.frame.commands
    path.write_text(text.replace('value="spitter"', 'value="queen"'))
    assert "overlay.error" not in box.let_files_load().ids
    assert (len(box.enemies("queen")), len(box.enemies())) == (1, 5)
    box.play.restart()
    assert (len(box.send().enemies("queen")), len(box.enemies())) == (1, 5)


def test_a_file_that_is_still_being_written_is_left_alone(tmp_path):
    path = tmp_path / "growing.toml"
    watch, told = Watch(lambda: [str(path)]), []
    for size in (1, 2, 3, 3, 3):
        if not path.exists() or path.stat().st_size != size:
            path.write_text("#" * size)
        told.append(watch.changed(LOOK_EVERY))
    assert told == [False, False, False, True, False]
