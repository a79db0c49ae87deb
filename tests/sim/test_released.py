"""A plugin written against the first release, with that release's names."""

from game.content.plugins import load_plugins
from game.content.scenarios.textmap import text_level
from game.records.bundle import Bundle
from game.records.setup import PlayerStart, Setup
from game.runner.game import Game
from tests.staging import assets, events, hunter, play, room, tree

PLUGIN = """
from game.ai.behavior import RUNNING, Action, Brain, Memory, ports
from game.ai.space import STOPS_FEET
from game.ai.space.geometry import agreement
from game.sim.agent import Agent
from game.sim.enemies import NEAR, Entity
from game.sim.harm import hit_player
from game.sim.sensing import make_noise

class Creep(Action[Agent]):
    "Walks east by writing the columns."
    at = ports.place(Entity, "What to face.")
    token = Memory(0)

    def start(self, brain: Brain[Agent]):
        agent = brain.agent
        bodies, row = agent.bodies, agent.row
        assert isinstance(agent, Agent) and Agent(agent.world, agent.rules, row).name == agent.floor.names[row] == "a"
        assert bodies.detail[row] == NEAR and not bodies.holding[row] and agent.floor.desk.held(row) is None
        assert not agent.floor.grid.have(bodies.x, bodies.y, STOPS_FEET)[row] and brain.board["alert"] == "combat"
        assert agreement(bodies.facing(row), (1, 0)) == 1 and brain.dice.below(1) == agent.world.dice.below(1)
        self.token.set(brain, agent.world.new_id())
        agent.look_at(agent.where(self.at.get(brain)))
        agent.hold_pose("call", self.token.get(brain))
        agent.note("action", self.index, self.row.type)
        agent.world.tell("sound", agent.name, name=agent.kind.name, at=agent.at)
        assert hit_player(agent.world, agent.rules, 0, 25, agent.name, "glare")
        make_noise(agent.world, agent.rules, "creak", agent.at, 3, -1)
        bodies.move_token[row], bodies.stride[row], bodies.within[row] = self.token.get(brain), 0.1, 0.1
        bodies.goal_x[row], bodies.goal_y[row] = 18.5, 7.5
        bodies.news[row] = agent.carry_on = True
        return RUNNING
"""


def test_it_still_senses_moves_and_speaks(tmp_path):
    (tmp_path / "creep.py").write_text(PLUGIN)
    files = {path: text.encode() for path, text in tree('<Creep at="{target}"/>').items()}
    setup = Setup(1, text_level(room(), "test"), 1, (PlayerStart("p", (10.5, 7.5)),), (hunter(),), True)
    game = Game(assets() | Bundle(files), setup, load_plugins([tmp_path / "creep.py"]))
    frames = play(game, 30)
    assert events(frames, "fault") == []
    assert "stalker" in [event.name for event in events(frames, "sound")]
    assert game.world.players[0].health == 0.75 and events(frames, "noise")[0].name == "creak"
    assert 18.3 < game.world.agents.bodies.x[0] < 18.6
