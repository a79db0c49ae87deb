import pytest

from game.ai.problems import BadInput
from game.content.compiler import compile_rules
from game.content.disk import read_assets
from game.content.editing import copy_kind
from game.content.values.saving import beside_kind, draft_values, write_files
from game.records.bundle import Bundle


def test_a_copy_has_its_own_tree_and_the_values_in_force(editor_for):
    editor = editor_for({"enemies.guard.body.health": 7, "trees.guard.nap.msec": 1})
    edit = copy_kind(editor, "guard", " Night Watch ")
    kind = compile_rules(editor.bundle | Bundle(edit.files)).kinds["night_watch"]
    nap = kind.tree.outline[1]
    assert (kind.body.health, kind.look.sprite, kind.tree.name) == (7, "guard", "NightWatch")
    assert (nap.file, nap.attributes["msec"], edit.clear) == ("trees/night_watch.xml", "1", ())
    assert edit.files["enemies/night_watch.toml"].startswith(b"# On watch.\n")


def test_a_copy_is_saved_beside_its_original(editor_for, tmp_path):
    editor = editor_for()
    files = copy_kind(editor, "guard", "sentry").files
    bundle = Bundle(editor.bundle.files, {"enemies/guard.toml": str(tmp_path / "enemies/guard.toml")})
    bundle |= Bundle(files, {file: str(beside_kind(bundle, "guard", file)) for file in files})
    write_files(draft_values(bundle, {"trees.sentry.nap.msec": 8}, unsaved=files).files)
    assert read_assets(tmp_path).files == {file: data.replace(b"900", b"8") for file, data in files.items()}


@pytest.mark.parametrize(
    ("name", "message"), [("Guard", "taken"), ("parts", "taken"), ("../a", "letters"), ("", "letters")]
)
def test_a_bad_name_is_refused(editor_for, name, message):
    with pytest.raises(BadInput, match=message):
        copy_kind(editor_for(), "guard", name)
