import pytest

from game.ai.problems import BadInput
from game.content.values.saved import saved_values, tuning_folder, values_path
from game.content.values.watching import RuleFiles
from game.overlay.tuning.tuner import Tuner
from tests.overlay.conftest import SURROUND

RINGS, INVERT, RUN = "queries.surround.points.rings", "queries.surround.angle.invert", "enemies.stalker.body.run"


def save(game, **values):
    tuner = Tuner()
    tuner.set_all(game, values)
    return tuner.save(game)


def test_a_later_release_shows_through_all_but_the_saved_values(installed):
    installed.ship("queries/surround.toml", SURROUND)
    game = installed.start()
    assert save(game, **{RINGS: 3, RUN: 7.25}) == [str(values_path())]
    assert list(tuning_folder().iterdir()) == [values_path()] and saved_values() == {RINGS: 3, RUN: 7.25}
    assert not RuleFiles(installed.launch).newer_than(game.bundle).files
    installed.ship("queries/surround.toml", SURROUND.replace("rings = 5", "rings = 6").replace("gap = 1.0", "gap = 2"))
    again = installed.start()
    (rings,) = again.rules.queries["surround"].generators
    assert (rings.rings, rings.ring_gap, again.rules.kinds["stalker"].body.run) == (3, 2, 7.25)
    assert not again.overrides and "values.toml" not in again.bundle.files


def test_a_value_put_back_is_dropped_and_another_windows_is_kept(installed):
    installed.ship("queries/surround.toml", SURROUND)
    installed.keep("values.toml", "\ufeff# Mine\r\n[Queries.surround]\r\npoints.rings = 3\r\n")
    one, other = installed.start(), installed.start()
    save(other, **{INVERT: True})
    save(one, **{RINGS: 5})
    assert saved_values() == {INVERT: True} and "# Mine" in values_path().read_text("utf-8")


def test_what_no_longer_loads_is_left_out_alone_and_not_lost(installed):
    installed.keep("values.toml", f'"{RUN}" = 7.25\n"queries.surround.gone.weight" = 2\n"enemies.gone.body.run" = 1\n')
    installed.keep("queries/broken.toml", "points = 3")
    game = installed.start()
    assert game.rules.kinds["stalker"].body.run == 7.25
    broken, test, kind = installed.warnings
    assert "broken.toml:1" in broken and "values.toml:2" in test and "values.toml:3" in kind
    save(game, **{RINGS: 2})
    assert len(saved_values()) == 4


def test_a_damaged_file_blocks_no_start_and_is_not_saved_over(installed):
    path = installed.keep("values.toml", "oops")
    game = installed.start()
    assert "playing without your saved values" in installed.warnings[0]
    with pytest.raises(BadInput, match=r"values\.toml:1"):
        save(game, **{RINGS: 2})
    assert path.read_text() == "oops"


def test_a_named_nodes_value_is_saved_alone_and_an_unnamed_ones_as_a_copy(installed):
    body = '<Sequence><Sleep name="nap" msec="9"/><Sleep msec="8"/><Sleep msec="7"/></Sequence>'
    tree = f"<root><BehaviorTree>{body}</BehaviorTree></root>"
    installed.ship("trees/stalker.xml", tree)
    save(installed.start(), **{"trees.stalker.nap.msec": 5})
    assert saved_values() == {"trees.stalker.nap.msec": "5"}
    game = installed.start()
    assert game.bundle.read("trees/stalker.xml") == tree.replace("9", "5").encode()
    save(game, **{"trees.stalker.nap.msec": 9})
    assert saved_values() == {}
    save(game, **{"trees.stalker.sleep#2.msec": 1})
    save(game, **{"trees.stalker.nap.msec": 2})
    assert installed.start().bundle.read("trees/stalker.xml") == tree.replace("8", "1").replace("9", "2").encode()
