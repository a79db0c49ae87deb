"""Trees of a few nodes, run with no game."""

import pytest

from game.ai.agents.asking import outline_of, said_to
from game.ai.agents.journal import Journal
from game.ai.behavior import BUILT_IN, Brain, TreeFile
from game.ai.behavior.watching import Watcher
from game.ai.problems import BadInput
from game.ai.why import History, Tally
from game.ai.why.outline import nodes_called

GO = '<Sleep name="go" msec="100"/>'
WAIT = '<Sleep name="wait" msec="9000"/>'
NO = '<ScriptCondition code="hp &gt; 100"/>'
YES = '<ScriptCondition code="hp &lt; 100"/>'


def run(body, ticks=60):
    """The key `hp` counts the ticks."""
    text = f'<root><BehaviorTree ID="T">{body}</BehaviorTree></root>'
    brain, journal, history = Brain(TreeFile.from_text(text).build(BUILT_IN)), Journal(), History()
    brain.watcher = Watcher()
    for tick in range(1, ticks + 1):
        brain.put("hp", float(tick))
        brain.tick(None, tick / 60)
        journal.write_tick(0, brain)
        history.add(tick, journal.take())
    return brain, history


def ask(body, name="go", ticks=range(1, 61)):
    brain, history = run(body)
    outline, tally = outline_of(brain.tree), Tally()
    tally.add(outline, nodes_called(outline, name), history.results_log(0), ticks, said_to(brain.watcher))
    return tally.answer()


@pytest.mark.parametrize(
    ("body", "node", "cause", "values"),
    [
        (f"<Sequence>{YES}{NO}{GO}</Sequence>", "ScriptCondition", "hp > 100 was false", "hp is 1 to 60"),
        (f"<Sequence><Inverter>{YES}</Inverter>{GO}</Sequence>", "ScriptCondition", "hp < 100", "hp is 1 to 60"),
        (f'<Precondition if="hp == 0">{GO}</Precondition>', "Precondition", "hp == 0 was false", "hp is 1 to 60"),
        ('<Sleep name="go" msec="1" _skipIf="hp"/>', "Sleep", "_skipIf (hp) was true", "hp is 1 to 60"),
        (f'<Sequence _while="!hp">{GO}</Sequence>', "Sequence", "_while (!hp) was false", "hp is 1 to 60"),
        (f'<Sequence _failureIf="hp">{GO}</Sequence>', "Sequence", "_failureIf (hp) was true", "hp is 1 to 60"),
        (f"<Sequence>{WAIT}{GO}</Sequence>", "Sleep", "it was sleeping", ""),
        (f"<Fallback>{WAIT}{GO}</Fallback>", "Sleep", "'wait' came first", ""),
        (f"<Fallback>{YES}{GO}</Fallback>", "ScriptCondition", "there was no need, as hp < 100", "hp is 1 to 60"),
        (f'<Delay delay_msec="5000">{GO}</Delay>', "Delay", "it was waiting out a delay of 5000 ms", ""),
        (f"<WhileDoElse>{YES}{WAIT}{GO}</WhileDoElse>", "ScriptCondition", "hp < 100", "hp is 1 to 60"),
        (f'<RandomChoice weights="0;1">{GO}{WAIT}</RandomChoice>', "RandomChoice", "chance picked another branch", ""),
        # These are ticked once, and decide for as long as the other branch runs.
        (f"<IfThenElse>{NO}{GO}{WAIT}</IfThenElse>", "ScriptCondition", "hp > 100 was false", "hp is 1"),
        (
            f"<Fallback><Sequence>{NO}{GO}</Sequence>{WAIT}</Fallback>",
            "ScriptCondition",
            "hp > 100 was false",
            "hp is 1",
        ),
        (
            f'<Fallback><Sequence name="rest">{YES}{WAIT}</Sequence>{GO}</Fallback>',
            "ScriptCondition",
            "'rest' came first, as hp < 100",
            "hp is 1",
        ),
    ],
)
def test_each_way_of_being_kept_back(body, node, cause, values):
    answer = ask(body)
    assert [(b.node.type, b.times, b.cause, b.values) for b in answer.blockers] == [(node, 60, cause, values)]
    assert (answer.ticks, answer.runs, answer.blocked) == (60, 0, 60)


def test_a_cooldown_says_how_long_is_left():
    answer = ask(f'<Cooldown msec="2000">{GO}</Cooldown>')
    assert [(b.node.type, b.times, b.values) for b in answer.blockers] == [("Cooldown", 53, "1.1 to 2.0 s to go")]
    assert answer.runs == 1


def test_an_action_that_is_done_waits_for_the_rest_of_its_sequence():
    answer = ask(f"<Sequence>{GO}{WAIT}</Sequence>")
    assert (answer.runs, [(b.node.name, b.times) for b in answer.blockers]) == (1, [("wait", 54)])


def test_the_most_frequent_comes_first_and_only_the_ticks_asked_about_count():
    body = f'<Sequence><ScriptCondition code="hp &gt; 10"/>\n{NO}{GO}</Sequence>'
    assert [(b.node.line, b.times) for b in ask(body).blockers] == [(2, 50), (1, 10)]
    assert [(b.node.line, b.times, b.values) for b in ask(body, ticks=range(5, 13)).blockers] == [
        (1, 6, "hp is 5 to 10"),
        (2, 2, "hp is 11 to 12"),
    ]


def test_values_are_those_that_the_node_read_and_not_what_a_script_left():
    body = f'<Sequence><Script code="n := 1"/><ScriptCondition code="n == 2" _onFailure="n := 2"/>{GO}</Sequence>'
    assert ask(body).blockers[0].values == "n is 1"


def test_of_two_nodes_with_one_name_the_one_that_came_nearer_explains():
    answer = ask(f"<WhileDoElse>{NO}{GO}<Sequence><AlwaysFailure/>{GO}</Sequence></WhileDoElse>")
    assert [blocker.node.type for blocker in answer.blockers] == ["AlwaysFailure"]


def test_of_two_that_are_as_far_off_the_last_explains():
    answer = ask(f"<Fallback><Sequence>{NO}{GO}</Sequence><Sequence><AlwaysFailure/>{GO}</Sequence>{WAIT}</Fallback>")
    assert [blocker.node.type for blocker in answer.blockers] == ["AlwaysFailure"]


def test_a_node_goes_by_name_type_or_line_in_any_case():
    outline = outline_of(run(f'<Sequence>\n{NO}\n<Sleep name="Lie low" msec="1"/></Sequence>')[0].tree)
    for name in (" lie_LOW ", "node:lie low", "sleep", "tree.xml:3"):
        assert nodes_called(outline, name) == [2]
    with pytest.raises(BadInput, match="did you mean 'Lie low'"):
        nodes_called(outline, "lie lo")


def test_a_keyframe_keeps_the_results_that_still_bear():
    _, history = run(f"<Fallback>{NO}{WAIT}</Fallback>")
    again = History(history.keyframe())
    assert again.results(0) == history.results(0) == "RFR"
    assert again.latest(0, "statuses") == history.latest(0, "statuses")
