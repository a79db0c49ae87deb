"""What a game sees: its own nodes, their ports, faults, and the debugger's views."""

from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from game.ai.behavior import (
    BUILT_IN,
    FAILURE,
    HALTED,
    IDLE,
    RUNNING,
    SUCCESS,
    Action,
    DryRun,
    NodeState,
    TreeFile,
    groot_project,
    node_reference,
    ports,
)
from game.ai.problems import BadInput
from tests.ai.behavior.helpers import NODES, brain_for, check, document, story, stub


class Target(NamedTuple):
    id: int
    side: int = 0


class Go(Action):
    """Goes <somewhere>."""

    to = ports.place(Target, "Where | whom.")
    speed = ports.number("How fast.", 2.0, low=0, high=9, unit="tiles/s")
    sound = ports.text("What to play.", catalogue="sound").optional()
    set = ports.bindings("Overrides.")
    reached = ports.point("Where it got to.").output().optional()

    def start(self, brain):
        brain.agent.append((self.to.get(brain), self.speed.get(brain), self.sound.get(brain), self.set.get(brain)))
        self.reached.set(brain, (4.0, 5.0))
        return SUCCESS


class Move(Action):
    token = NodeState(0)

    def start(self, brain):
        brain.agent["owner"] = brain.agent["issued"] = brain.agent["issued"] + 1
        self.token.set(brain, brain.agent["owner"])
        return RUNNING

    def end(self, brain, result):
        if brain.agent["owner"] == self.token.get(brain):
            brain.agent["owner"] = None


class Forgetful(Action):
    def start(self, brain):
        pass


GAME = NODES.plus(Go, Move, Forgetful)


def test_ports_read_literals_keys_defaults_and_bindings():
    first = '<Go to=" 1.5; -2" speed="" sound="" reached="{spot}"/>'
    second = '<Go to="{foe}" speed="{pace}" sound="hiss" set="a.b={pace}; c = 3; d=true; e=far;"/>'
    brain = brain_for(f'<Sequence>{first}{second}<Go to="{{spot}}" sound="{{none}}"/></Sequence>', GAME)
    brain.blackboard.update(foe=Target(7), pace=4)
    assert brain.tick(log := [], 0.0) is SUCCESS
    assert log == [
        ((1.5, -2.0), 2.0, None, {}),
        (Target(7), 4.0, "hiss", {"a.b": 4, "c": 3, "d": True, "e": "far"}),
        ((4.0, 5.0), 2.0, None, {}),
    ]
    assert brain.tree.names_from("sound") == ["hiss"]
    assert [(b.name, b.value, b.row.index) for b in brain.tree.bindings][:2] == [("a.b", None, 2), ("c", 3, 2)]


def test_a_token_keeps_a_late_halt_from_cancelling_its_successor():
    brain = brain_for('<ReactiveFallback><Move _skipIf="calm"/><Move/></ReactiveFallback>', GAME)
    legs = {"issued": 0}
    for calm in (True, False):
        brain.put("calm", calm)
        brain.tick(legs, 0.0)
    assert legs["owner"] == 2
    brain.halt(legs, 0.0)
    assert legs["owner"] is None


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ('<Go to="{foe}"/>', "Go: to: the key 'foe' is not set"),
        ('<Go to="1;1" speed="{big}"/>', "Go: speed: 50 is out of range: use 0 to 9 tiles/s"),
        ("<Forgetful/>", "Forgetful: returned None instead of RUNNING, SUCCESS or FAILURE"),
        ("<Move/>", "Move: TypeError: "),
        ('<AlwaysSuccess _post="1 / 0"/>', "AlwaysSuccess: _post: division by zero"),
    ],
)
def test_a_fault_fails_its_branch_and_is_reported_once_with_its_line(node, cause):
    brain = brain_for(f'<Fallback>\n{node}<Script code="went_on := 1"/></Fallback>', GAME)
    brain.put("big", 50)
    assert [brain.tick([], 0.0) for _ in range(3)] == [SUCCESS] * 3
    (fault,) = brain.take_faults()
    assert str(fault).startswith(f"tree.xml:2: {cause}") and brain.blackboard["went_on"] == 1
    brain.tick([], 0.0)
    assert brain.take_faults() == ()


def test_the_debuggers_views():
    brain = brain_for(f"<ReactiveFallback>{check('c', 'FFS')}\n<SubTree ID='A'/></ReactiveFallback>", A=stub("a", "R"))
    leaf = brain.tree.outline[3]
    assert (leaf.parent, leaf.depth, leaf.line, leaf.text) == (2, 2, 3, 'results="R"')
    assert [row.label for row in brain.tree.branch(3)] == ["ReactiveFallback", "A", "a"]
    seen = []
    for _ in range(3):
        brain.tick(DryRun(), 0.0)
        seen.append((brain.take_running(), list(brain.take_statuses())))
    busy = [RUNNING, FAILURE, RUNNING, RUNNING]
    assert seen == [((3,), busy), (None, busy), ((), [SUCCESS, SUCCESS, HALTED, HALTED])]
    assert list(brain.statuses()) == [IDLE] * 4


def test_state_tells_brains_apart():
    brain = brain_for(f"<Sequence>{stub('a', 'RS')}{stub('b', 'RRS')}</Sequence>")
    states = set()
    for _ in range(4):
        states.add(brain.state())
        story(brain, 1)
    assert len(states) == 4


@pytest.mark.parametrize(
    ("name", "members", "cause"),
    [
        ("Sleep", {}, "two nodes"),
        ("New", {"end": ports.number("")}, "'end_'"),
        ("New", {"name": ports.text("")}, "cannot be called 'name'"),
        ("New", {"halt": lambda self, brain: None}, "start, update and end"),
    ],
)
def test_a_badly_made_node_is_refused(name, members, cause):
    with pytest.raises(BadInput, match=cause):
        BUILT_IN.plus(type(name, (Action,), members))


def test_the_palette_holds_what_groot_lacks_and_loads_again():
    text = groot_project(BUILT_IN.plus(Go), "demo", ["a.xml"])
    models = {model.get("ID"): model for model in ElementTree.fromstring(text).find("TreeNodesModel")}
    assert "Sequence" not in models and (models["Cooldown"].tag, models["IsSet"].tag) == ("Decorator", "Condition")
    assert models["Go"][1].attrib == {"name": "speed", "type": "double", "default": "2"}
    assert models["Go"][4].tag == "output_port"
    files = {"demo.btproj": text.encode(), "a.xml": document('<Go to="1;1"/>').encode()}
    assert TreeFile("demo.btproj", files.__getitem__).check(GAME) == []


def test_the_reference_lists_every_node_and_port():
    text = node_reference(GAME)
    assert all(f"### {name}\n" in text for name in GAME)
    assert "| `speed` | number, 0 to 9 tiles/s | `2` | How fast. |" in text
    assert r"| `to` | point or entity | required | Where \| whom. |" in text
