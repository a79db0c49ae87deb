import doctest
from typing import Annotated, Literal

import pytest

from game.ai import params
from game.ai.params import BadValue, Params, Spec, build, describe


class Lamp(Params):
    radius: Annotated[float, Spec("Reach.", 0, 10, "tiles")] = 5.0
    count: Annotated[int | None, Spec("How many.", 1, 3)] = None
    mode: Literal["steady", "slow_blink"] = "steady"
    lit: bool = True


def test_the_examples_in_docstrings_run():
    failed, tried = doctest.testmod(params)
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
