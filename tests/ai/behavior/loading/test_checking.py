import pytest

from game.ai.behavior import TreeFile
from tests.ai.behavior.helpers import document
from tests.ai.behavior.test_brain import GAME

KEYS = {"health": "number", "alert": "text", "target": "entity", "noise": "point"}


def problems(xml, **options):
    return [(p.line, p.message) for p in TreeFile.from_text(xml).check(GAME, KEYS, {"sound": ["hiss"]}, **options)]


def in_sequence(body, **subtrees):
    return document(f"<Sequence><AlwaysSuccess/>\n{body}</Sequence>", **subtrees)


MISTAKES = [
    ("<Sequnce/>", "unknown node 'Sequnce'; did you mean 'Sequence'?"),
    ("<alwayssuccess/>", "did you mean 'AlwaysSuccess'?"),
    ("<Action/>", "needs an ID"),
    ('<Sleep msecs="5"/>', "unknown port 'msecs'; did you mean 'msec'?"),
    ('<AlwaysSuccess _skipif="true"/>', "did you mean '_skipIf'?"),
    ('<AlwaysSuccess skipIf="true"/>', "did you mean '_skipIf'?"),
    ("<Sleep/>", "the port 'msec' is missing"),
    ('<Sleep msec="soon"/>', "expected a number, not 'soon'"),
    ('<Sleep msec="nan"/>', "expected a number"),
    ('<Sleep msec="-1"/>', "out of range"),
    ('<Sleep msec="{wait"/>', "only one of its braces"),
    ('<Repeat num_cycles="1.5"><AlwaysSuccess/></Repeat>', "whole number"),
    ("<Inverter/>", "exactly 1 child, not 0"),
    ("<IfThenElse><AlwaysSuccess/></IfThenElse>", "2 or 3 children, not 1"),
    ("<AlwaysSuccess><AlwaysSuccess/></AlwaysSuccess>", "cannot have children"),
    ('<Parallel success_count="3"><AlwaysSuccess/></Parallel>', "number of children is 1"),
    ('<RandomChoice weights="1;2"><AlwaysSuccess/></RandomChoice>', "a number for each"),
    ('<Stub results="RX"/>', "letters R, S, F"),
    ('<Script code="a := 1 +"/><Sleep msec="{a}"/>', "bad script"),
    ('<ScriptCondition code="helth &lt; 1"/>', "'helth' is read but never written; did you mean 'health'?"),
    ('<Script code="b = 1"/>', "create it first with :="),
    ('<Script code="c := c + 1"/>', "'c' is read but never written"),
    ('<IsSet key="targte"/>', "did you mean 'target'?"),
    ('<Go to="1;1" set="a={spread}"/>', "'spread' is read but never written"),
    ('<Go to="1;1" set="a"/>', "expected name=value"),
    ('<Go to="1;1" sound="his"/>', "unknown sound 'his'; did you mean 'hiss'?"),
    ('<Go to="{health}"/>', "read as a point or an entity, but written as a number by the game"),
    ('<Sleep msec="{e}"/><Script code="e := d"/><Script code="d := noise"/>', "written as a point on line"),
    ('<SetBlackboard output_key="f" value="soon"/><Sleep msec="{f}"/>', "read as a number, but written as text"),
    ('<SetBlackboard output_key="g" value="1"/><Script code="g += 1"/>', "read as a number, but written as text"),
    ('<ScriptCondition code="alert == 2"/>', "'alert' is read as a number"),
    ('<ScriptCondition code="target"/>', "read as true or false, but written as an entity"),
    ('<Script code="health := noise"/>', "must hold a number"),
    ('<SubTree ID="Nowhere" out="{h}"/><Sleep msec="{h}"/>', "unknown tree 'Nowhere'"),
    ('<SubTree ID="Main"/>', "contains itself: Main > Main"),
]


@pytest.mark.parametrize(("body", "cause"), MISTAKES)
def test_one_mistake_gets_one_message_with_its_line(body, cause):
    ((line, message),) = problems(in_sequence(body))
    assert line == 2 and cause in message


def test_all_are_reported_at_once():
    found = problems(in_sequence("\n".join(body for body, _ in MISTAKES)))
    assert [line for line, _ in found] == list(range(2, len(MISTAKES) + 2))


@pytest.mark.parametrize(
    "body",
    [
        '<SetBlackboard output_key="n" value="5"/><Sleep msec="{n}"/>',
        '<SetBlackboard output_key="p" value="1;2"/><Go to="{p}"/>',
        '<Script code="old := target"/><Go to="{old}" _skipIf="old != target || alert == \'combat\'"/>',
        '<Go to="{noise}" reached="{spot}"/><Go to="{spot}"/>',
        "<Script code=\"s := alert + '!'; s += alert; n := 1; n = '2'; n += health\"/>",
        '<Action ID="Sleep" msec="1" _description="a nap" _uid="4" _skipIf="" _someEditor="x"/>',
    ],
)
def test_sound_trees_pass(body):
    assert problems(in_sequence(body)) == []


def test_a_subtree_reaches_the_games_keys_in_three_ways_only():
    reads = '<Sleep msec="{health}"/>'
    uses = '<SubTree ID="A" health="{=}"/><SubTree ID="A" _autoremap="true"/><SubTree ID="B"/>'
    assert problems(in_sequence(uses, A=reads, B='<Sleep msec="{@health}"/>')) == []
    ((line, message),) = problems(in_sequence('<SubTree ID="A"/><SubTree ID="A"/>', A=reads))
    assert line == 3 and "use @health" in message
    ((_, message),) = problems(in_sequence('<SubTree ID="A" health="full"/>', A=reads))
    assert "written as text on line 2" in message


def test_a_file_of_subtrees_may_read_what_its_callers_pass():
    one = '<BehaviorTree ID="A"><Sleep msec="{wait}"/></BehaviorTree>'
    assert len(problems(f"<root>{one}</root>")) == 1
    assert problems(f"<root>{one}</root>", as_subtrees=True) == []
    model = '<TreeNodesModel><SubTree ID="A"><input_port name="wait"/></SubTree></TreeNodesModel>'
    assert problems(f"<root>{one}{model}</root>") == []
    ((_, message),) = problems(f'<root>{one}<BehaviorTree ID="B"><Slep/></BehaviorTree></root>')
    assert "'Slep'" in message


def test_an_unused_tree_is_checked_too():
    assert problems(document("<AlwaysSuccess/>", Spare="<Sleep/>")) == [(2, "Sleep: the port 'msec' is missing")]


def test_a_huge_bad_value_gets_a_short_message():
    ((_, message),) = problems(document(f'<Sleep msec="{"1" * 400_000}x"/>'))
    assert len(message) < 100
