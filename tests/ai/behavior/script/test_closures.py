from dataclasses import dataclass
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.behavior import TreeFile
from game.ai.problems import BadInput
from tests.ai.behavior.helpers import brain_for, document


@dataclass(frozen=True)
class Target:
    id: int


def run(code):
    brain = brain_for(f"<Script code={quoteattr(code)}/>")
    brain.blackboard.update(foe=Target(1), friend=Target(2), here=(1.0, 2.0), count=3, flag=True)
    brain.tick(None, 0.0)
    return brain


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("x := 1 + 2 * -3 - 3 / 2", -6.5),
        (";; x := 8 / 2 / 2;; ", 2),
        ("x := 1 < count < 3", 0),
        ("x := 0.1 + 0.2 == 0.3", 1),
        ("x := 'a' + ';b'; x += 'é'", "a;bé"),
        ("x := '2.0' == 2 && 'true' == flag && '10' < '9'", 1),
        ("x := 0; true || (x = 5)", 5),
        ("x := false ? missing : true ? 2 : missing", 2),
        ("x := 1; x = '7'; x *= 2", 14),
        ("x := y := !0", 1),
        ("x := 0xFF + 0X10 + 0x1e-1", 300),
        ("x := 6 & 3 == 2", 1),
        ("x := 1 | 6 & 4", 5),
        ("x := 1 | 1 ^ 1", 0),
        ("x := 6 & 1 + 1", 2),
        ("x := ~count & 0x7", 4),
        ("x := ~1.9 | flag", -1),
        ("x := 'a' .. count .. 'b' + 'c'", "a3bc"),
        ("x := 1 + 2 .. 'a' .. 2 * 0.75", "3a1.500000"),
        ("x := 65..'a'..5", "65a5"),
        ("x := 1. + .5", 1.5),
        ("x := foe", Target(1)),
        ("y := foe; x := y == foe && foe != friend && here == here && here != foe", 1),
        ("x := " + "+".join(["1"] * 1500), 1500),
    ],
)
def test_values(code, value):
    brain = run(code)
    assert (brain.take_faults(), brain.blackboard["x"]) == ((), value)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x := 1 / 0", "division by zero"),
        ("x := 1e308 * 10", "too large"),
        ("x := missing", "'missing' is not set"),
        ("x = 1", "create it with :="),
        ("x := 'a' + 1", "cannot work out"),
        ("x := 1.5 & 1", "whole numbers"),
        ("x := 1e300 | 1", "53 bits"),
        ("x := ~'a'", "needs a number"),
        ("x := 1 .. 2", "joins text"),
        ("x := 'a' .. here", "joins text"),
        ("x := foe < 1", "expected a number"),
        ("x := !here", "expected true or false"),
        ("x := 'ab'" + "; x += x" * 20, "limit of 10,000"),
    ],
)
def test_faults(code, cause):
    brain = run(code)
    (fault,) = brain.take_faults()
    assert cause in fault.message


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x :=", "a value at the end"),
        ("(1", "expected '\\)'"),
        ("1 := 2", "only a key"),
        ("a and b", "write &&"),
        ('x := "a"', "single quotes"),
        ("x := 'a", "closing quote"),
        ("{x} > 1", "without braces"),
        ("__import__('os')", "an operator"),
        ("0x" + "F" * 400, "too large"),
        ("0xG", "an operator"),
        ("1e999", "too large"),
        ("(" * 500 + "1" + ")" * 500, "nested deeper"),
        ("-" * 500 + "1", "nested deeper"),
        ("1;" * 3000, "longer than"),
    ],
)
def test_bad_scripts(code, cause):
    with pytest.raises(BadInput, match=cause):
        run(code)


@pytest.mark.parametrize(
    ("code", "sound"),
    [
        ("n := 2; t := 'a' .. n .. 'b'; t == 'a2b'", True),
        ("n := 2; n & 1 | ~n", True),
        ("n := 2; n .. 3", False),
        ("'a' .. 1 + 2", False),
        ("'a' & 1", False),
    ],
)
def test_the_checker_knows_what_the_operators_take(code, sound):
    assert (not TreeFile.from_text(document(f"<Script code={quoteattr(code)}/>")).check()) is sound


ATOMS = st.sampled_from(["1", "0", "'a'", "'2'", "foe", "here", "count", "x", "@x", "(x := 2)", "(x += here)"])
SIGNS = st.sampled_from(
    ["+", "-", "*", "/", "<", "==", "!=", "&&", "||", "? 1 :", "+ -", "&& !", "(", "..", "&", "|", "^ ~"]
)


@given(st.recursive(ATOMS, lambda inner: st.tuples(inner, SIGNS, inner).map(" ".join), max_leaves=6))
def test_any_script_is_refused_or_runs_without_a_python_error(code):
    problems = TreeFile.from_text(document(f"<Script code={quoteattr(code)}/>")).check()
    if not any("bad script" in problem.message for problem in problems):
        assert not any("Error" in fault.message for fault in run(code).take_faults())
