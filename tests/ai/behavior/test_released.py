from game.ai import params
from game.ai.behavior import BUILT_IN, SUCCESS, Action, Memory, ports
from tests.ai.behavior.helpers import brain_for


class Old(Action):
    info = ports.text("A port with the name of a newer member.")
    count = Memory(0)

    def start(self, brain):
        brain.board["seen"] = (self.info.get(brain), self.row.name, brain.dice.below(1), params.tidy("A b"))
        return SUCCESS


def test_a_node_written_for_the_first_release_runs():
    brain = brain_for('<Old name="n" info="hello"/>', BUILT_IN.plus(Old))
    assert brain.tick(None, 0.0) is SUCCESS
    assert brain.blackboard["seen"] == ("hello", "n", 0, "a_b")


def test_a_users_node_or_tree_keeps_a_name_that_a_newer_stock_node_has():
    own = type("TryCatch", (Action,), {"start": lambda self, brain: SUCCESS})
    assert brain_for("<TryCatch/>", BUILT_IN.plus(own)).tick(None, 0.0) is SUCCESS
    assert brain_for("<TryCatch/>", TryCatch="<AlwaysSuccess/>").tick(None, 0.0) is SUCCESS
