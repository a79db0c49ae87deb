import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.agents.bodies import Bodies
from game.ai.state import BadState, UnknownValue
from game.cli import main
from game.records.input import SHOOT, make_input
from game.records.setup import EnemyStart
from game.records.trace import trace_line
from game.sim.state import world_from_state, world_state
from tests.staging import hunter, play, staged, tree

FIRING = make_input((0.3, 0.2), (3, 1), buttons=SHOOT)


def restored(game):
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(world_state(game.world)))
    twin = game.copy()
    twin.world = world_from_state(state, game.rules, game.world.floor.level)
    return twin


def everything(frames):
    return [(trace_line(frame), frame.thoughts.changes) for frame in frames]


@settings(max_examples=4)
@given(st.integers(0, 150))
def test_a_world_restored_from_plain_data_plays_on_exactly_as_the_original(ticks):
    game = staged(*[EnemyStart(hunts="p")] * 10, *[EnemyStart()] * 4)
    play(game, ticks, FIRING)
    twin = restored(game)
    assert twin.hash() == game.hash()
    assert everything(play(twin, 90, FIRING)) == everything(play(game, 90, FIRING))
    assert twin.hash() == game.hash()


def test_the_hash_covers_blackboards_and_the_states_of_nodes():
    game = staged(hunter(), files=tree('<Sleep msec="9000"/>'))
    play(game, 3)
    hashes = {game.hash()}
    brain = game.world.agents.minds[0].brain
    for value in ({1, 2}, {3}, [3], (3,), "3"):
        brain.put("key", value)
        hashes.add(game.hash())
    brain.memory[0] += 1
    assert len(hashes | {game.hash()}) == 7


def test_an_unknown_value_in_the_world_raises():
    game = staged(hunter())
    game.world.players[0].pose = object()
    for attempt in (game.hash, game.copy, lambda: world_state(game.world)):
        with pytest.raises(UnknownValue, match="type object"):
            attempt()


def test_a_state_of_other_trees_is_refused():
    state = world_state(staged(hunter()).world)
    other = staged(hunter(), files=tree("<AlwaysSuccess/>"))
    with pytest.raises(BadState, match="needs a Tree"):
        world_from_state(state, other.rules, other.world.floor.level)


def test_a_replay_verifies_after_an_unused_column_is_added(tmp_path, monkeypatch):
    replay = str(tmp_path / "game.replay")
    assert main(["sim", "--level", "levels/arena.tmx", "--seconds", "1", "--record", replay]) == 0
    declare = Bodies.__init__

    def with_another(self):
        declare(self)
        self.unused = self.column(7)

    monkeypatch.setattr(Bodies, "__init__", with_another)
    assert main(["replay", replay, "--verify"]) == 0


ODD_PLUGIN = """
import numpy as np
from game.ai.behavior import SUCCESS, Action

class Hoard(Action):
    "Keeps what no state knows."
    def start(self, brain):
        brain.put("odd", (object(), np.zeros(2), 1 << 90, {"f": print}))
        return SUCCESS
"""


def test_a_plugin_that_keeps_odd_values_on_a_blackboard_plays_and_verifies(tmp_path):
    (tmp_path / "odd.py").write_text(ODD_PLUGIN)
    (tmp_path / "assets/trees").mkdir(parents=True)
    (tmp_path / "assets/trees/stalker.xml").write_text(tree("<Hoard/>")["trees/stalker.xml"])
    replay, plugin = str(tmp_path / "game.replay"), ["--plugin", str(tmp_path / "odd.py")]
    world = ["--level", "levels/arena.tmx", "--assets", str(tmp_path / "assets"), "--seconds", "1"]
    assert main(["sim", *world, *plugin, "--record", replay]) == 0
    assert main(["replay", replay, "--verify", *plugin]) == 0
