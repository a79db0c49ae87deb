import doctest
from typing import Annotated, Literal

import pytest

from game.ai import params, problems, turns
from game.ai.params import BadValue, Params, Spec, build, describe
from game.ai.problems import BadInput
from game.ai.rng import Rng
from game.ai.space import grid
from game.ai.xmlfile import parse_xml


class Lamp(Params):
    radius: Annotated[float, Spec("Reach.", 0, 10, "tiles")] = 5.0
    count: Annotated[int | None, Spec("How many.", 1, 3)] = None
    mode: Literal["steady", "slow_blink"] = "steady"
    lit: bool = True


@pytest.mark.parametrize("module", [params, problems, turns, grid])
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_a_declaration_describes_itself():
    assert [(p.name, p.kind, p.default, p.optional) for p in describe(Lamp)] == [
        ("radius", "number", 5.0, False),
        ("count", "integer", None, True),
        ("mode", "choice", "steady", False),
        ("lit", "switch", True, False),
    ]


def test_keys_and_choices_are_read_as_people_type_them():
    assert build(Lamp, {" Mode ": "Slow blink", "LIT": "False", "count": 2.0}) == Lamp(
        mode="slow_blink", lit=False, count=2
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"radius": 11}, "radius: 11 is out of range: use 0 to 10 tiles"),
        ({"radius": float("nan")}, "finite"),
        ({"radius": 10**400}, "out of range"),
        ({"radius": True}, "expected a number, not true"),
        ({"count": 1.5}, "whole number"),
        ({"lit": 1}, "true or false"),
        ({"radius": 1, "Radius": 2}, "twice"),
        ([], "expected a table"),
    ],
)
def test_a_bad_value_is_refused_with_its_key(table, message):
    with pytest.raises(BadValue, match=message):
        build(Lamp, table)


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', "f:1: XML entity"),
        ("<a>\n<b></a>", "f:2: not valid XML"),
        ("<a>" * 9, "deeper than the limit of 5"),
        ("<a>" + "<b/>" * 30, "limit of 20"),
    ],
)
def test_bad_xml_is_refused_with_its_line(xml, message):
    with pytest.raises(BadInput, match=message):
        parse_xml(xml.encode(), "f", max_depth=5, max_elements=20)


def test_dice_are_even_and_repeat_from_a_seed():
    dice, twin = Rng(7), Rng(7)
    rolls = [dice.below(4) for _ in range(4000)]
    assert rolls == [twin.below(4) for _ in range(4000)]
    assert all(900 < rolls.count(face) < 1100 for face in range(4))
    assert {dice.weighted("abc", [1, 0, 3]) for _ in range(100)} == {"a", "c"}
