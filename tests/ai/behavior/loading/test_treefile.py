import pytest

from game.ai.behavior import Brain, TreeFile
from game.ai.problems import BadInput
from tests.ai.behavior.helpers import NODES, brain_for, document, story, stub


def opened(files, top="trees/a.xml"):
    return TreeFile(top, lambda path: files[path].encode(), lambda path: f"mod/{path}")


def tree(name, body="<AlwaysSuccess/>"):
    return f'<BehaviorTree ID="{name}">{body}</BehaviorTree>'


def ticked(xml, ticks=1):
    brain = Brain(TreeFile.from_text(xml).build(NODES))
    return story(brain, ticks), brain.blackboard


def test_includes_are_relative_and_read_once():
    files = {
        "trees/a.xml": f'<root><include path="parts\\b.xml"/><include path="./c.xml"/>{tree("A", "<B/>")}</root>',
        "trees/parts/b.xml": f'<root main_tree_to_execute="B"><include path="../c.xml"/>{tree("B", "<C/>")}</root>',
        "trees/c.xml": f"<root>\n{tree('C')}</root>",
    }
    built = opened(files).build()
    assert (built.name, built.outline[-1].file, built.outline[-1].line) == ("A", "mod/trees/c.xml", 2)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ('<root>\n<include path="a.xml"/></root>', "mod/trees/b.xml:2: 'a.xml' includes itself: a.xml > b.xml > a.xml"),
        ('<root><include path="z.xml"/></root>', "mod/trees/b.xml:1: cannot include 'z.xml': no such file"),
        ("<root>\n<oops></root>", "mod/trees/a.xml:1: cannot include 'b.xml': mod/trees/b.xml:2: not valid XML"),
        (f"<root>{tree('A')}</root>", "mod/trees/a.xml:1: the tree 'A' is already defined at mod/trees/b.xml:1"),
    ],
)
def test_bad_includes(other, message):
    file = opened({"trees/a.xml": f'<root><include path="b.xml"/>{tree("A")}</root>', "trees/b.xml": other})
    (problem,) = file.check()
    assert str(problem).startswith(message)
    with pytest.raises(BadInput):
        file.build()


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("", "not valid XML"),
        ("<map/>", "must be <root>"),
        ("<root/>", "no <BehaviorTree>"),
        (f'<root main_tree_to_execute="Mian">{tree("Main")}</root>', "did you mean 'Main'"),
        (f'<root BTCPP_format="5">{tree("A")}</root>', "only 3 and 4"),
        (f"<root>{tree('A', '')}</root>", "exactly 1 child, not 0"),
        (f"<root>{tree('A', '<B/>')}{tree('B', '<A/>')}</root>", "A > B > A"),
    ],
)
def test_unusable_files(xml, cause):
    with pytest.raises(BadInput, match=cause):
        TreeFile.from_text(xml).build()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(encoding):
    xml = '\r\n<?xml version="1.0"?>\r\n' + document('<Action ID=" Script " code="é := \'ü\'"/>')
    brain = Brain(TreeFile("a.xml", lambda path: xml.encode(encoding)).build())
    brain.tick(None, 0.0)
    assert brain.blackboard == {"é": "ü"}


@pytest.mark.parametrize(
    ("number", "use", "expected"),
    [
        ("", '<SubTree ID="B" k="spot"/>', "there"),
        ("", '<SubTree ID="B" k="other"/>', "other"),
        ("", '<SubTreePlus ID="B" k="spot"/>', "spot"),
        ("", '<SubTree ID="B"><remap internal="k" external="spot"/></SubTree>', "there"),
        ("", '<SubTreePlus ID="B" __autoremap="1"/>', "shared"),
        ("", '<SubTree ID="B" __shared_blackboard="true"/>', "shared"),
        ('BTCPP_format="3"', '<SubTree ID="B" __shared_blackboard="false" k="spot"/>', "there"),
        ('BTCPP_format="4"', '<SubTree ID="B" k="spot"/>', "spot"),
        ('BTCPP_format="4"', '<SubTree ID="B"/>', "usual"),
    ],
)
def test_subtree_ports_in_both_formats(number, use, expected):
    first = '<SetBlackboard output_key="spot" value="there"/><SetBlackboard output_key="k" value="shared"/>'
    trees = tree("B", '<SetBlackboard output_key="@got" value="{k}"/>') + tree(
        "A", f"<Sequence>{first}{use}</Sequence>"
    )
    model = '<TreeNodesModel><SubTree ID="B"><input_port name="k" default="usual"/></SubTree></TreeNodesModel>'
    assert ticked(f"<root {number}>{trees}{model}</root>")[1]["got"] == expected


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("SequenceStar", "a:F FAILURE"),
        ('Parallel threshold="1"', "a:F b:S SUCCESS"),
        ('Parallel success_threshold="1"', "a:F FAILURE"),
        ('Parallel success_threshold="1" failure_threshold="2"', "a:F b:S SUCCESS"),
    ],
)
def test_old_controls(opening, expected):
    body = f"<{opening}>{stub('a', 'F')}{stub('b', 'S')}</{opening.split()[0]}>"
    assert ticked(f"<root>{tree('A', body)}</root>")[0] == [expected]


def test_old_blackboard_checks():
    test = '<BlackboardCheckInt value_A="{k}" value_B="2.0" return_on_mismatch="SUCCESS">' + stub("a", "F")
    body = f'<Sequence><SetBlackboard output_key="k" value="2"/>{test}</BlackboardCheckInt></Sequence>'
    assert ticked(f"<root>{tree('A', body)}</root>")[0] == ["a:F FAILURE"]


def doubling(levels, leaf):
    uses = {f"T{n}": "<Sequence>" + f'<SubTree ID="T{n + 1}"/>' * 2 + "</Sequence>" for n in range(levels)}
    return document('<SubTree ID="T0"/>', **uses, **{f"T{levels}": leaf})


TOO_MUCH = {
    "bytes": document("<AlwaysSuccess/>" + " " * 2**20),
    "nested deeper": document("<Inverter>" * 5000 + "<AlwaysSuccess/>" + "</Inverter>" * 5000),
    "10,000 nodes": doubling(40, "<AlwaysSuccess/>"),
    "characters": doubling(10, f'<Script code="{"1;" * 1900}"/>'),
    "deeper than the limit": document("<T0/>", **{f"T{n}": f"<T{n + 1}/>" for n in range(2000)}),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_limits(limit):
    with pytest.raises(BadInput, match=limit):
        TreeFile.from_text(TOO_MUCH[limit]).build()


def test_a_chain_of_includes_that_never_repeats_is_refused():
    with pytest.raises(BadInput, match="100 files"):
        TreeFile("a.xml", lambda path: b'<root><include path="deeper/a.xml"/></root>')


def test_the_deepest_tree_with_the_deepest_script_loads_runs_and_halts():
    code = "(1 || 1 &amp;&amp; 1 == 1 + 1 * " * 32 + "1" + ")" * 32
    body = (
        '<WhileDoElse _while="1"><AlwaysSuccess/>' * 127 + f'<Sleep msec="9" _while="{code}"/>' + "</WhileDoElse>" * 127
    )
    assert TreeFile.from_text(document(body)).check() == []
    brain = brain_for(body)
    assert story(brain, 1) == ["RUNNING"]
    brain.halt(None, 0.0)
    assert (brain.running(), brain.take_faults()) == ((), ())
