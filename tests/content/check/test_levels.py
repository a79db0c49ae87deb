import pytest

from game.content.check.levels import level_warnings
from game.records.level import Level, Thing

START = Thing("player", (0.5, 1.5), line=1)
EXIT = Thing("exit", (2.5, 0.5), line=2)


def warnings(rows, *things):
    return [str(problem) for problem in level_warnings(Level("test", tuple(rows.split()), things), "a.tmx")]


def test_a_sound_level_has_no_warnings():
    assert warnings("#.. ...", START, EXIT, Thing("door", (1.5, 1.5)), Thing("light", (0.5, 0.5))) == []


@pytest.mark.parametrize("rows", [".#. .#.", ".~. .=.", ".#. ..#"])
def test_an_exit_is_not_reached_through_pits_cover_corners_or_the_maps_edge(rows):
    assert warnings(rows + " ###", START, EXIT) == [
        "a.tmx:2: the exit at (2.5, 0.5) cannot be reached from the player start"
    ]


@pytest.mark.parametrize(
    ("rows", "things", "words"),
    [
        ("... ...", [START], "property 'solid'"),
        ("#.. ...", [], "no player start"),
        ("... #..", [START, EXIT], "a.tmx:1: the player start at (0.5, 1.5) is inside a wall"),
        ("#.. ...", [START, Thing("player", (1, 1), line=7)], "a.tmx:7: there are several player starts (2)"),
        ("#~. ...", [START, Thing("enemy", (1.5, 0.5))], "is over a pit"),
        ("#.. ...", [START, Thing("enemy", (1, 1), route=((1, 1), (0, 0)))], "has a point inside a wall, at (0, 0)"),
    ],
)
def test_each_mistake_gets_one_warning(rows, things, words):
    (warning,) = warnings(rows, *things)
    assert words in warning
