import pytest

from game.ai.behavior import NewNode
from game.ai.problems import BadInput
from game.content.editing import TreeEditor
from game.records.commands import Reload, values_set


def test_every_entry_of_the_palette_can_be_added_as_it_comes(editor_for):
    tree = TreeEditor(editor_for(), "guard")
    entries = tree.palette()
    assert {"Sequence", "MoveTo", "Rest", "TryCatch"} <= {entry.label for entry in entries}
    for entry in entries:
        assert f"<{entry.node.type}".encode() in tree.add(tree.outline[0], 0, entry.node).files["trees/guard.xml"]
        if entry.wrapper:
            assert f"</{entry.label}>".encode() in tree.wrap(tree.outline[1], entry.wrapper).files["trees/guard.xml"]


def test_a_node_is_edited_in_the_file_that_holds_it(editor_for):
    editor = editor_for()
    tree = TreeEditor(editor, "guard")
    expected = editor.bundle.read("trees/parts.xml").replace(b'"5"', b'"6"')
    assert tree.set(tree.outline[4], "msec", "6") == Reload({"trees/parts.xml": expected})


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda t: t.set(t.outline[1], "msec", None), "trees/guard.xml:5: Sleep: the port 'msec' is missing"),
        (lambda t: t.set(t.outline[1], "_while", "helth > 0"), "did you mean 'health'"),
        (lambda t: t.add(t.outline[1], 0, NewNode("AlwaysSuccess")), "cannot have children"),
        (lambda t: t.add(t.outline[0], 0, NewNode("Perform", {"action": "bit"})), "no action 'bit'"),
        (lambda t: t.remove(t.outline[4]), "exactly 1 child"),
        (lambda t: t.move(t.outline[4], 0, t.outline[0]), "only within its own file"),
    ],
)
def test_an_edit_is_checked(editor_for, edit, message):
    with pytest.raises(BadInput, match=message):
        edit(TreeEditor(editor_for(), "guard"))


def test_an_override_never_ends_up_on_another_node(editor_for):
    editor = editor_for({"trees.guard.nap.msec": 1, "trees.guard.sleep#2.msec": 2})
    tree = TreeEditor(editor, "guard")
    moved = tree.move(tree.outline[2], 0)
    assert moved.clear == ("trees.guard.sleep#2.msec",)
    assert b'<Sleep msec="2"/>\n      <Sleep name="nap" msec="900"/>' in moved.files["trees/guard.xml"]
    assert tree.set(tree.outline[1], "msec", "3").clear == ("trees.guard.nap.msec",)
    removed = tree.remove(tree.outline[1])
    files, values = editor.undoing(removed)
    assert files.files == {"trees/guard.xml": editor.bundle.read("trees/guard.xml")}
    assert values_set(values) == editor.overrides
