"""Ports remember some of what they work out. That must never show."""

import itertools

import pytest

from game.ai.behavior import BUILT_IN, FAILURE, SUCCESS, Brain, Condition, ports
from tests.ai.behavior.helpers import brain_for

VALUES = ["combat", "1", "", 1.0, 1, True, 0.0, False, 0.2, (1.0, 2.0), None]


def outcome(brain, value):
    brain = Brain(brain.tree)
    brain.put("key", value)
    return brain.tick(None, 0.0), brain.take_faults(), brain.blackboard


@pytest.mark.parametrize(
    "body",
    [
        "<ScriptCondition code=\"key == 'combat'\"/>",
        '<ScriptCondition code="key &lt;= 0.25"/>',
        '<ScriptCondition code="key"/>',
        '<ScriptCondition code="copy := key; key"/>',
        '<Sleep msec="{key}"/>',
        '<IsSet key="key"/>',
        '<SetBlackboard value="{key}" output_key="copy"/>',
    ],
)
def test_a_tree_that_has_seen_other_values_answers_as_a_new_one_does(body):
    used = brain_for(body)
    expected = [repr(outcome(brain_for(body), value)) for value in VALUES]
    for index in itertools.chain(*itertools.product(range(len(VALUES)), repeat=2)):
        assert repr(outcome(used, VALUES[index])) == expected[index]


def test_a_test_still_answers_after_more_values_than_it_remembers():
    brain = brain_for('<ScriptCondition code="key &lt; 100"/>')
    assert [outcome(brain, float(n))[0] for n in range(200)] == [SUCCESS] * 100 + [FAILURE] * 100


def test_a_vector_that_is_changed_in_place_is_read_again():
    class IsEast(Condition):
        at = ports.point("Where.")

        def holds(self, brain):
            return self.at.get(brain)[0] > 0

    brain = brain_for('<IsEast at="{key}"/>', BUILT_IN.plus(IsEast))
    vector = [1.0, 0.0]
    assert outcome(brain, vector)[0] is SUCCESS
    vector[0] = -1.0
    assert outcome(brain, vector)[0] is FAILURE
