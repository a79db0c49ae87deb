"""What a change of rules does to enemies in the middle of a fight."""

import pytest

from game.ai.behavior import NewNode
from game.content.editing import Editor, TreeEditor, copy_kind
from game.content.launch import WorldOptions, prepare
from game.records.commands import Reload, SetValue
from game.records.minds import Minds
from game.runner.game import Game
from game.runner.replaying.divergence import Side, first_change

SCENARIO = """
assets = "mod"
map = '''
############
#..........#
#..........#
#..........#
############
'''
players = [{ at = [2.5, 2.5], invulnerable = true }]
enemies = [{ kind = "guard", at = [7.5, 2.5], facing = [-1, 0] }]
"""
TREE = """<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Sleep name="faint" msec="900" _while="health &lt; 0.25"/>
      <Parallel>
        <RunQuery query="surround" into="{spot}" repeat="true"/>
        <Repeat num_cycles="-1">
          <Sequence>
            <RandomNumber low="100" high="300" result="{wait}"/>
            <Sleep msec="{wait}"/>
            <ForceSuccess><MoveTo name="go" goal="{spot}"/></ForceSuccess>
          </Sequence>
        </Repeat>
      </Parallel>
    </ReactiveFallback>
  </BehaviorTree>
</root>
"""


@pytest.fixture
def side(tmp_path):
    """A game, stopped while its guard is on its way to a point."""
    for name, text in {"s.toml": SCENARIO, "mod/trees/guard.xml": TREE, "mod/enemies/guard.toml": "[sight]"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    launch = prepare(WorldOptions(tmp_path / "s.toml"))
    game, minds = Game(launch.bundle, launch.setup), Minds()
    for _ in range(600):
        minds.take(game.step())
        if "go" in running(game) and "spot" in brain_of(game).blackboard:
            return game, minds
    pytest.fail("the guard never set off")


def brain_of(game):
    return game.world.agents.minds[0].brain


def running(game):
    return [brain_of(game).tree.outline[index].label for index in brain_of(game).running()]


def editor_of(game):
    return Editor(game.bundle, game.overrides, game.extensions)


def add_idle_branch(game):
    tree = TreeEditor(editor_of(game), "guard")
    return tree.add(tree.outline[0], 0, NewNode("AlwaysFailure"))


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: SetValue("trees.guard.faint._while#1", 0.2),
        lambda game: Reload({"trees/guard.xml": f"<!-- Every line moves. -->\n{TREE}".encode()}),
        add_idle_branch,
        lambda game: copy_kind(editor_of(game), "guard", "aide"),
    ],
)
def test_an_edit_that_nobody_reaches_changes_nothing(side, edit):
    game, minds = side
    fork, fork_minds = game.copy(), minds.copy()
    fork.apply(edit(game))
    for _ in range(150):
        minds.take(game.step())
        fork_minds.take(fork.step())
        assert first_change(Side(game.frame, minds), Side(fork.frame, fork_minds)) is None
    assert (fork.frame.snapshot.enemies.columns == game.frame.snapshot.enemies.columns).all()


def test_a_changed_leaf_starts_again_at_once_and_its_neighbour_goes_on(side):
    game, _ = side
    game.apply(SetValue("trees.guard.go.gait", "run"))
    assert running(game) == ["RunQuery"]
    game.step()
    assert running(game) == ["RunQuery", "go"]


def test_a_running_query_is_asked_again_when_its_name_means_another(side):
    game, _ = side
    game.apply(SetValue("enemies.guard.queries.surround", "flank"))
    thoughts = [thought for _ in range(20) for thought in game.step().thoughts.changes]
    assert {thought.name for thought in thoughts if thought.what == "query"} == {"flank"}
