import doctest
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pytest

from game.ai import state
from game.ai.columns import Columns
from game.ai.state import UNHASHED, BadState, Schema, UnknownValue, copy_of


class Health(Columns):
    def __init__(self):
        super().__init__()
        self.points = self.column(1.0)
        self.notes = {}


class Mark(NamedTuple):
    at: tuple[float, float]
    seen: bool = False


@dataclass
class Toy:
    health: Health = field(default_factory=Health)
    marks: dict[tuple[str, int], list[Mark]] = field(default_factory=dict)
    anything: Any = None
    log: str = field(default="", metadata=UNHASHED)


SCHEMA = Schema(Toy, 3)


def toy():
    made = Toy(marks={("a", 1): [Mark((1.5, 2.0), True)]}, anything=frozenset({1, (2, "x")}), log="hello")
    made.health.grow(2)
    made.health.points[1] = 0.5
    made.health.notes[1] = "hurt"
    return made


def test_the_example():
    assert doctest.testmod(state).failed == 0


def test_every_part_comes_back_with_its_type():
    back = SCHEMA.from_state(SCHEMA.to_state(toy()))
    assert (back.marks, back.anything, back.log) == (toy().marks, toy().anything, "hello")
    assert type(back.marks["a", 1][0]) is Mark
    assert (back.health.points.tolist(), back.health.notes) == ([1.0, 0.5], {1: "hurt"})


def test_a_copy_shares_nothing_that_can_change():
    first = toy()
    twin = copy_of(first)
    first.marks["a", 1].clear()
    first.health.points[0] = 0
    first.health.notes.clear()
    assert SCHEMA.to_state(twin) == SCHEMA.to_state(toy())


def test_the_hash_ignores_reports_and_the_spelling_of_numbers():
    assert SCHEMA.hash(Toy(anything=(2, 0), log="a")) == SCHEMA.hash(Toy(anything=(2.0, -0.0), log="b"))
    assert SCHEMA.hash(Toy(anything=(2, 0))) != SCHEMA.hash(Toy(anything=(2, 0.5)))


def test_an_odd_value_in_an_open_field_is_hashed_but_not_saved():
    assert SCHEMA.hash(Toy(anything=object())) == SCHEMA.hash(Toy(anything=object())) != SCHEMA.hash(Toy())
    with pytest.raises(UnknownValue):
        SCHEMA.to_state(Toy(anything=object()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=2), "of version 2"),
        (lambda data: data["state"].update(log=5), "Toy.log is of the wrong type"),
        (lambda data: data["state"].update(extra=5), "no field 'extra'"),
        (lambda data: data["state"].update(anything={"$": "Popen"}), "needs a Popen"),
        (lambda data: data["state"]["health"].update(count=1 << 40), "too large"),
        (lambda data: data["state"]["health"].update(count=3), "malformed"),
        (lambda data: data["state"]["health"]["arrays"].update(points=b"\xff" * 16), "not a number"),
        (lambda data: data.update(state=[]), "not a Toy"),
    ],
)
def test_bad_data_is_refused_with_its_cause(change, cause):
    data = SCHEMA.to_state(toy())
    change(data)
    with pytest.raises(BadState, match=cause):
        SCHEMA.from_state(data)
