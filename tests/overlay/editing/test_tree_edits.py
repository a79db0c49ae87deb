import difflib

import pygame
import pytest

from game.app.viewer.scene import ViewerScene
from game.content.plugins import BUILT_IN
from game.records.commands import Reload
from game.replay import Replay
from game.runner.replaying.frame_source import Recorded
from tests.view import driving

TREE = """\
<root BTCPP_format="4">
  <BehaviorTree ID="Stalker">
    <Sequence>
      <!-- Kept. -->
      <Sleep name="first" msec="5000"/>
      <Inverter>
        <Exists name="second" tag="hive"/>
      </Inverter>
      <Sleep name="third" msec="100"/>
    </Sequence>
  </BehaviorTree>
</root>
"""
NAP = "trees.stalker.first.msec"


@pytest.fixture
def file(assets):
    (assets / "trees/stalker.xml").write_text(TREE, encoding="utf-8")
    return assets / "trees/stalker.xml"


@pytest.fixture
def box(file, opened):
    return opened().pause().click("overlay.tab.Tree")


def labels(box):
    return [node.label for node in box.tree.view.nodes[1:]]


def place(box, name):
    return box.app.ui.rect_of(f"graph.node.{box.node(name=name)}")


def select(box, name):
    return box.click(f"graph.node.{box.node(name=name)}")


def test_values_and_edits_are_undone_in_the_order_they_were_made(box):
    select(box, "first").type_into(NAP, "90000").click("node.Down").send()
    assert labels(box) == ["Inverter", "second", "first", "third"] and box.overlay.choices.node == 3
    box.tap(pygame.K_DELETE).send()
    assert labels(box) == ["Inverter", "second", "third"] and box.game.overrides == {}
    box.command(pygame.K_z).command(pygame.K_z)
    assert box.game.rules.kinds["stalker"].tree.outline[1].attributes["msec"] == "90000"
    assert box.command(pygame.K_z).overlay.tuner.unsaved(box.game) == [] and labels(box)[0] == "first"
    for _ in range(3):
        box.command(pygame.K_y)
    assert labels(box) == ["Inverter", "second", "third"]
    assert box.click("overlay.reset").overlay.tuner.unsaved(box.game) == [] and len(labels(box)) == 4


def test_a_dragged_node_takes_its_decorator_along_and_a_save_changes_only_those_lines(box, file):
    start, end = place(box, "second").center, place(box, "third").move(0, -2).midbottom
    box.drag(start, (start[0], start[1] + 9), end).send()
    assert labels(box) == ["first", "third", "Inverter", "second"]
    box.click("overlay.save")
    changed = [line for line in difflib.ndiff(TREE.split("\n"), file.read_text().split("\n")) if line[0] in "+-"]
    assert sorted(line[0] + line[1:].strip() for line in changed) == [
        s + '<Sleep name="third" msec="100"/>' for s in "+-"
    ]


def test_a_script_that_does_not_load_stays_in_its_field_and_a_name_that_matches_nothing_is_warned_of(box):
    select(box, "second").click("node.add_script").click("node.add_script._while").fill("node.port._while", "health <")
    assert box.overlay.choices.refused.text == "health <" and box.overlay.tuner.unsaved(box.game) == []
    box.fill("node.port._while", "health < 1").fill("node.port.tag", "hve")
    assert box.overlay.choices.refused is None and "did you mean 'hive'" in box.toasts
    assert box.tree.view.nodes[3].attributes == {"tag": "hve", "_while": "health < 1"}


def test_an_unsaved_edit_outlasts_another_files_reload_and_a_restart_but_not_its_own_files(box, assets, file):
    select(box, "third").click("node.Remove")
    (assets / "queries/wait.toml").write_text((assets / "queries/wait.toml").read_text() + "# Saved.\n")
    assert "Reloaded wait.toml" in box.let_files_load().toasts and "third" not in labels(box)
    box.play.restart()
    box.send().pause().click("overlay.tab.Tree")
    assert box.overlay.tuner.unsaved(box.game) == ["trees/stalker.xml (edited)"]
    file.write_text("<root")
    assert "changed outside the game" in box.click("overlay.save").toasts and file.read_text() == "<root"
    file.write_text(TREE.replace("third", "last"))
    assert "Undo brings it back" in box.let_files_load().toasts and labels(box)[-1] == "last"
    assert labels(box.command(pygame.K_z))[-1] == "second"


def test_a_squads_tree_is_tuned_and_edited_like_a_kinds(opened):
    box = opened().wait(1.5).pause().click("overlay.tab.Tree").click("graph.squad")
    assert box.tree.squad and "R" in box.tree.statuses
    box.pick(box.node(name="pause")).type_into("trees.squad.pause.msec", "900").click("node.Add after")
    assert "palette.Action.Regroup" in box.ids and "palette.Action.MoveTo" not in box.ids
    box.click("palette.Action.Regroup").send()
    assert box.tree.view.nodes[box.overlay.choices.node].type == "Regroup"
    assert box.overlay.tuner.unsaved(box.game) == ["trees/squad.xml (edited)"]
    assert b'name="pause" msec="900"' in box.game.bundle.files["trees/squad.xml"]


def test_an_edit_in_a_replay_forks_it_and_is_saved_to_the_same_file_of_the_users(box, file, assets):
    recording = next(addon for addon in box.play.addons if hasattr(addon, "recording")).recording
    select(box, "third").click("node.Remove").click("overlay.save").pause().wait(0.3).close()
    box.app.push(ViewerScene(box.app, Recorded(Replay(recording.path), BUILT_IN), assets=[assets]))
    viewing = box.top.viewing
    viewing.go_to(viewing.reel.last_tick, "stalker1")
    viewing.need_game()
    box.send().click("overlay.tab.Tree")
    assert [node.name for node in viewing.show.frame.legend.kinds["stalker"].outline] == ["", "first", "", "second"]
    box.click("graph.node.1").click("node.Wrap").send(driving.typing("forcef"), driving.tap(pygame.K_RETURN)).send()
    assert [type(edit) for edit in viewing.branch.all_edits()] == [Reload]
    box.click("overlay.save")
    assert "<ForceFailure>" in file.read_text() and viewing.overlay.tuner.unsaved(viewing.game) == []

    file.write_text(TREE)
    box.click("node.Unwrap").send().click("overlay.save")
    assert "another version" in box.toasts and file.read_text() == TREE
