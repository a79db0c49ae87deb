import pytest

from game.ai.problems import BadInput
from game.content.editing import QueryEditor

POINTS = '[points]\ngenerator = "rings"  # close in\nAround = "self"\nrings = 2\n'
NEAR = '\n[[tests]]\ntest = "distance"  # near\n# Mind this.\nweight = 3\n'
WIDE = '\n# Spread out.\n[[tests]]\ntest = "angle"\n'
INLINE = 'tests = [{ test = "distance" }, { test = "angle" }]\n'
LIGHT = '\n[[tests]]\ntest = "light"\n'


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (POINTS, lambda q: q.add_test("Light"), POINTS + LIGHT),
        (POINTS[:-1], lambda q: q.add_test("light"), POINTS + LIGHT),
        (NEAR + "\n# Where.\n" + POINTS, lambda q: q.add_test("light"), NEAR + LIGHT + "\n# Where.\n" + POINTS),
        (POINTS + LIGHT, lambda q: q.add_test("light"), POINTS + LIGHT * 2 + 'name = "light_2"\n'),
        (POINTS + NEAR + WIDE, lambda q: q.remove_test("distance"), POINTS + WIDE),
        (POINTS + NEAR + LIGHT, lambda q: q.remove_test("light"), POINTS + NEAR),
        (INLINE + POINTS, lambda q: q.remove_test("angle"), 'tests = [{ test = "distance" }]\n' + POINTS),
        ("tests = []\n" + POINTS, lambda q: q.add_test("light"), 'tests = [{test = "light"}]\n' + POINTS),
        (
            POINTS + WIDE,
            lambda q: q.set_generator("current"),
            POINTS.replace('"rings"', '"current"').replace("rings = 2\n", "") + WIDE,
        ),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_lines(editor_for, before, edit, after, ending):
    query = QueryEditor(editor_for(spots=before.replace("\n", ending)), "spots")
    assert edit(query).files == {"queries/spots.toml": after.replace("\n", ending).encode()}


def test_overrides_go_with_what_they_were_for(editor_for):
    keys = [f"queries.spots.{key}" for key in ("distance.weight", "angle.weight", "points.rings")]
    query = QueryEditor(editor_for(dict.fromkeys(keys, 2), spots=POINTS + NEAR + WIDE), "spots")
    assert query.remove_test("angle").clear == (keys[1],)
    assert query.set_generator("current").clear == (keys[2],)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda q: q.add_test("ligt"), "spots.toml:.*did you mean 'light'"),
        (lambda q: q.add_test("light", {"weight": "much"}), "expected a number"),
        (lambda q: q.remove_test("distnace"), "did you mean 'distance'"),
        (lambda q: q.set_generator("ring"), "did you mean 'rings'"),
    ],
)
def test_an_edit_is_checked(editor_for, edit, message):
    with pytest.raises(BadInput, match=message):
        edit(QueryEditor(editor_for(spots=POINTS + NEAR), "spots"))
