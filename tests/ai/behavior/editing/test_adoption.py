import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.behavior import RUNNING, Brain, DryRun, TreeFile
from game.ai.behavior.editing.source import NewNode, TreeSource
from game.ai.problems import BadInput
from tests.ai.behavior import test_node
from tests.ai.behavior.helpers import brain_for, check, document, story, stub

A, B, C, X = stub("a", "S"), stub("b", "R"), stub("c", "R"), stub("x", "R")
FAILS = stub("f", "F")


def adopted(brain, body, **subtrees):
    brain.adopt(brain_for(body, **subtrees).tree, agent := DryRun(), 0.0)
    return " ".join(agent.events)


def seq(*children, tag="Sequence"):
    return f"<{tag}>{''.join(children)}</{tag.split()[0]}>"


@pytest.mark.parametrize(
    ("before", "after", "halts", "then"),
    [
        (seq(A, B), seq(X, A, B), "", "b:R"),
        (seq(A, B, C), seq(B, C), "", "b:R"),
        (seq(A, B, C), seq(C, A, B), "", "b:R"),
        (seq(A, B, C), seq(A, C), "b:halt", "c:R"),
        (seq(A, B), seq(A, stub("b", "RR")), "b:halt", "b:R"),
        (seq(A, B), seq(A, stub("b", "R", '_while="true"')), "", "b:R"),
        (seq(A, B), seq(A, stub("renamed", "R")), "", "renamed:R"),
        (seq(A, B), seq(A, seq(B, tag='Timeout msec="99"')), "b:halt", "b:R"),
        (seq(A, seq(B)), seq(A, seq(seq(B))), "b:halt", "b:R"),
        (seq(A, B), seq(A), "b:halt", "a:S"),
        (seq(A, seq(B, C), A), seq(A, seq(B, C, A)), "", "b:R"),
        (seq(A, seq(B, C, A)), seq(A, seq(B, C), A), "", "b:R"),
        (seq(seq(A, A), seq(A, B)), seq(seq(A, B, C)), "", "b:R"),
        (seq(B, tag='Precondition if="1 > 0"'), seq(B, tag='Precondition if="0"'), "", "b:R"),
        (seq(FAILS, B, tag="ReactiveFallback"), seq(X, FAILS, B, tag="ReactiveFallback"), "", "x:R b:halt"),
        (seq(A, B, tag="Parallel"), seq(X, A, B, tag="Parallel"), "", "x:R b:R"),
        (seq(A, B, tag="IfThenElse"), seq(A, B, C, tag="IfThenElse"), "", "b:R"),
        (seq(A, B, C, tag="IfThenElse"), seq(A, C, B, tag="IfThenElse"), "b:halt", "a:S c:R"),
        (seq(A, B, C, tag="TryCatch"), seq(A, C, tag="TryCatch"), "b:halt", "a:S"),
    ],
)
def test_only_what_an_edit_touched_is_halted(before, after, halts, then):
    brain = brain_for(before)
    story(brain, 1)
    assert (adopted(brain, after), brain.yielded) == (halts, bool(halts))
    assert story(brain, 1)[0].rpartition(" ")[0] == then


def test_timers_cooldowns_and_the_generator_carry_on():
    body = seq('<Cooldown msec="900"><Chance probability="1"/></Cooldown>', '<Sleep msec="500"/>')
    brain = brain_for(body, seed=5)
    brain.tick(None, 0.0)
    rng = brain.rng.state
    adopted(brain, body.replace("<Sequence>", '<Sequence><Sleep msec="0"/>'))
    assert brain.rng.state == rng
    assert [brain.tick(None, now).name for now in (0.4, 0.5, 0.8, 0.9)] == ["RUNNING", "SUCCESS", "FAILURE", "RUNNING"]


def test_of_two_equal_siblings_each_keeps_its_own_state():
    brain = brain_for(seq(*[stub("a", "RS")] * 2))
    story(brain, 2)
    assert adopted(brain, seq(stub("a", "F"), stub("a", "RS"))) == ""
    assert story(brain, 1) == ["a:S SUCCESS"]


def test_a_subtrees_keys_follow_it_and_take_its_new_values():
    inner = {"T": seq('<Script code="mine := given"/>', B)}
    brain = brain_for(seq('<SubTree ID="T" name="old" given="1"/>'), **inner)
    brain.put("health", 0.5)
    story(brain, 1)
    added = '<SubTree ID="T" name="new" given="7"/>'
    assert adopted(brain, seq(added, '<SubTree ID="T" name="old" given="2"/>'), **inner) == ""
    assert brain.blackboard == {"health": 0.5, "T#2/mine": 1, "T#2/given": 2, "T/given": 7}
    assert adopted(brain, seq(added, check("c", "S")), **inner) == "b:halt"
    assert brain.blackboard == {"health": 0.5, "T/given": 7}


@pytest.mark.parametrize(("passed", "halts"), [('wait="9" other="2"', False), ('wait="8"', True), ('wait="{w}"', True)])
def test_a_leaf_starts_again_when_its_subtree_passes_it_something_else(passed, halts):
    brain = brain_for('<SubTree ID="T" wait="9"/>', T='<Sleep msec="{wait}"/>')
    story(brain, 1)
    assert brain.adopt(brain_for(f'<SubTree ID="T" {passed}/>', T='<Sleep msec="{wait}"/>').tree, None, 0.0) is halts


@given(test_node.trees(2), st.integers(1, 9))
def test_adopting_the_same_tree_with_an_idle_branch_in_front_changes_nothing(body, edit_at):
    plain, edited = (brain_for(seq(body), test_node.NODES, seed=3) for _ in range(2))
    for tick in range(12):
        if tick == edit_at:
            new = brain_for(seq('<Sleep msec="1" _skipIf="true"/>', body), test_node.NODES).tree
            assert not edited.adopt(new, [], tick / 60)
        _, expected = test_node.step(plain, tick)
        _, log = test_node.step(edited, tick)
        assert [(event, index - (tick >= edit_at)) for event, index in log] == expected


def random_edit(data, draw):
    source = TreeSource(data, "a.xml")
    node, other = (draw(st.sampled_from(source.elements)).address for _ in range(2))
    position, probe = draw(st.integers(0, 3)), NewNode("Probe", {"plan": "RS"})
    edits = [
        lambda: source.add(node, position, probe),
        lambda: source.remove(node),
        lambda: source.replace(node, probe),
        lambda: source.move(node, other, position),
        lambda: source.wrap(node, NewNode("Sequence")),
        lambda: source.unwrap(node),
        lambda: source.set_attributes({(node, "plan"): "RRF"}),
    ]
    return draw(st.sampled_from(edits))()


@settings(max_examples=60)
@given(test_node.trees(2), st.data())
def test_through_any_edits_every_started_action_ends_exactly_once(body, data):
    text = document(body).encode()
    brain, alive = Brain(TreeFile.from_text(text.decode()).build(test_node.NODES)), set()
    for tick in range(8):
        status, log = test_node.step(brain, tick)
        test_node.follow(log, alive)
        assert set(brain.running()) == alive and (status is RUNNING or not alive)
        try:
            edited = random_edit(text, data.draw)
            tree = TreeFile.from_text(edited.decode()).build(test_node.NODES)
        except BadInput:
            continue
        brain.adopt(tree, log := [], tick / 60)
        test_node.follow(log, alive)
        assert len(brain.running()) == len(alive)
        text, alive = edited, set(brain.running())
    brain.halt(log := [], 1.0)
    test_node.follow(log, alive)
    assert not alive and RUNNING not in brain.statuses()
