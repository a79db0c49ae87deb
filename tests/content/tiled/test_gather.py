import base64

import pytest
from PIL.PngImagePlugin import PngInfo

from game.ai.problems import BadInput
from game.content.tiled import gather_level, load_level
from game.records.bundle import Bundle
from tests.content.tiled.maps import ROOM_ROWS, layer, load, save, sheet, tileset, tmx


def test_the_bundle_stands_alone_and_names_no_folder(tmp_path):
    home = tmp_path / "secret"
    notes = PngInfo()
    notes.add_text("Source", str(home))
    text = tmx(
        f'<editorsettings><export target="{home}/out.json"/></editorsettings><!-- {home} -->',
        f'<properties><property name="music" type="file" value="{home}/tune.ogg"/></properties>',
        r'<tileset firstgid="1" source="..\..\secret\sets\set.tsx"/>',
        tileset(source="../other/sheet.png", firstgid=6),
        tileset(source="../other/photo.jpg", firstgid=11),
        tileset(source="../other/old.gif", firstgid=16),
        layer(),
    )
    files = {
        "sets/set.tsx": tileset(source=home / "sheet.png"),
        "other/sheet.png": sheet(pnginfo=notes),
        "other/photo.jpg": sheet("JPEG", comment=str(home)),
        "other/old.gif": sheet("GIF", comment=str(home)),
    }
    bundle, key = gather_level(save(home, text, files, "levels/one.tmx"))
    assert key == "maps/one.tmx"
    assert set(bundle.origins.values()) == {str(home / name) for name in (*files, "sheet.png", "levels/one.tmx")}
    for name, data in bundle.files.items():
        assert name.split("/")[:-1] == ["maps"]
        assert b"secret" not in data
    assert load_level(Bundle(bundle.files), key, ())[0].rows == ROOM_ROWS


@pytest.mark.parametrize(
    "source",
    ["ART/Tilés.PNG", "art/tile\u0301s.png", r"C:\Users\ana\game\art\tilés.png", "/Users/ana/art/tilés.png"],
)
def test_paths_saved_on_another_system(tmp_path, source):
    level, _ = load(tmp_path, tmx(tileset(source=source), layer()), {"art/tilés.png": sheet()})
    assert [key.casefold() for key in level.scenery.images()] == ["maps/tilés.png"]  # Some disks ignore case.


def test_an_embedded_image(tmp_path):
    image = f'<image format="png"><data encoding="base64">{base64.b64encode(sheet()).decode()}</data></image>'
    level, _ = load(tmp_path, tmx(tileset().replace('<image source="sheet.png" />', image), layer()))
    assert level.scenery.images() == ["maps/level.png"]


@pytest.mark.parametrize(
    ("inner", "words"),
    [('<image source="gone.png"/>', "'gone.png' is missing"), ('<image source="."/>', "missing"), ("<tile/>", "'id'")],
)
def test_a_problem_in_a_linked_file_names_that_file(tmp_path, inner, words):
    files = {"sets/set.tsx": f"<tileset>\n\n{inner}</tileset>"}
    with pytest.raises(BadInput, match=words) as refusal:
        load(tmp_path, tmx('<tileset firstgid="1" source="sets/set.tsx"/>'), files)
    assert str(refusal.value).startswith(f"{tmp_path / 'sets/set.tsx'}:3: ")
