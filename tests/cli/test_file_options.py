"""Folders and command lines as people really make them."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from game.cli import main
from game.content.disk import DATA_ROOT, read_assets
from game.content.floors import load_rooms
from game.content.launch import WorldOptions, prepare
from game.replay import Replay

ARENA = ("--level", "levels/arena.tmx", "--seconds", "0")
STALKER = (DATA_ROOT / "assets/enemies/stalker.toml").read_text()
WELL = (DATA_ROOT / "levels/rooms/well.tmx").read_text()
TREE = '<root BTCPP_format="4">{}<BehaviorTree ID="Mine">{}</BehaviorTree></root>'


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("stalker.toml", "mine/enemies/stalker.toml?"),
        ("enemy/stalker.toml", "mine/enemies/stalker.toml?"),
        ("assets/enemies/imp.toml", "mine/enemies/imp.toml?"),
        ("enemies/mine/imp.toml", "mine/enemies/imp.toml?"),
        ("rooms/hall.tmx", "mine/levels/rooms/hall.tmx?"),
        ("enemies/imp.toml.txt", "does not end in .toml"),
        ("imp.toml", "holds nothing that the game reads"),
    ],
)
def test_a_misplaced_asset_gets_a_warning(cli, name, hint):
    write(f"mine/{name}", STALKER)
    code, _, err = cli("sim", *ARENA, "--assets", "mine")
    assert code == 0
    assert hint in err.replace("\\", "/")


def test_scenarios_and_litter_beside_assets_get_no_warning(cli):
    for name in ("enemies/imp.toml", "enemies/imp.toml.bak", "enemies/._imp.toml", "scene.toml", "arena.tmx"):
        write(f"mine/{name}", STALKER)
    assert cli("sim", *ARENA, "--assets", "mine")[::2] == (0, "")


def test_linked_folders_are_read_and_loops_are_not(cli):
    write("elsewhere/imp.toml", STALKER)
    Path("mine").mkdir()
    with suppress(OSError):
        Path("mine/enemies").symlink_to(Path("../elsewhere"), target_is_directory=True)
        Path("elsewhere/back").symlink_to(Path("../mine"), target_is_directory=True)
    if not Path("mine/enemies").is_symlink():
        pytest.skip("Windows makes links only in developer mode, and Wine makes none")
    assert list(read_assets(Path("mine")).files) == ["enemies/imp.toml"]


@pytest.mark.parametrize("option", ["--trace", "--record"])
def test_an_output_never_replaces_a_designers_file(cli, option):
    write("map.tmx", WELL)
    code, _, err = cli("sim", "--run", option, "map.tmx")
    assert (code, Path("map.tmx").read_text()) == (2, WELL)
    assert "would overwrite" in err


def test_an_output_never_replaces_an_input_or_another_output(cli):
    write("map.json", "{}")
    assert "would overwrite" in cli("check", "map.json", "--picture", "map.json")[2]
    assert "cannot both write" in cli("sim", *ARENA, "--trace", "out", "--record", "out")[2]


def rooms_with_mine():
    launch = prepare(WorldOptions(run=True, assets=[Path("mine")]))
    return {room.name: room for room in load_rooms(launch.bundle, ["stalker", "queen"])}


@pytest.mark.parametrize("link", ["../tiles", DATA_ROOT / "levels/tiles", "C:/Users/zoe/outflank/levels/tiles"])
def test_a_room_finds_the_built_in_tileset_however_it_links_to_it(cli, link):
    write("mine/Levels/Rooms/new.tmx", WELL.replace("../tiles", str(link)))
    rooms = rooms_with_mine()
    assert {tile.image for tile in rooms["new"].art.tiles} == {tile.image for tile in rooms["well"].art.tiles} != set()
    assert cli("check", "mine/Levels/Rooms/new.tmx")[0] == 0


def test_a_json_room_with_art_from_elsewhere_is_played_and_recorded_without_its_path(cli, tmp_path):
    Path("private").mkdir()
    Image.new("RGB", (16, 16), "red").save("private/floor.jpg")
    tiles = {"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1}
    size = {"width": 9, "height": 9}
    room = size | {
        "orientation": "orthogonal",
        "tilewidth": 16,
        "tileheight": 16,
        "tilesets": [tiles | {"image": str(tmp_path / "private/floor.jpg")}],
        "layers": [size | {"type": "tilelayer", "name": "ground", "data": [1] * 81}],
    }
    write("mine/levels/rooms/red.json", json.dumps(room))
    assert len(rooms_with_mine()["red"].floor) == 81
    assert cli("sim", "--run", "--assets", "mine", "--seconds", 0.1, "--record", "run.replay")[::2] == (0, "")
    shutil.rmtree("mine")
    shutil.rmtree("private")
    assert cli("replay", "run.replay", "--verify")[0] == 0
    assert not any(b"private" in data for data in Replay(Path("run.replay")).bundle_at(1).files.values())


def test_a_tree_may_include_a_built_in_one(cli):
    write("mine.xml", TREE.format('<include path="common.xml"/>', "<AlwaysSuccess/>"))
    code, out, _ = cli("tree", "mine.xml")
    assert code == 0
    assert "unknown" not in out


def test_a_plain_tree_and_an_outsize_map_are_read_without_importing_the_simulation(cli):
    write("plain.xml", TREE.format("", "<AlwaysSuccess/>"))
    write("huge.tmx", '<map width="9999" height="9999" tilewidth="8" tileheight="8"></map>')
    program = (
        "import sys; from game.cli import main; "
        "print(main(['tree', sys.argv[1]]), main(['check', sys.argv[2]]), 'game.sim' in sys.modules)"
    )
    words = [sys.executable, "-c", program, Path("plain.xml").resolve(), Path("huge.tmx").resolve()]
    done = subprocess.run(words, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines()[-1] == "0 1 False"


def test_check_reports_a_bad_query_value_and_a_remapped_key_with_the_other_mistakes(cli):
    body = '<Sequence>\n<Nod/>\n<RunQuery query="surround" set="angle.invrt=true"/>\n<SubTree ID="S" a="{nope}"/>'
    subtree = '<BehaviorTree ID="S"><ScriptCondition code="a == 1"/></BehaviorTree>'
    write("mine.xml", TREE.format(subtree, body + "</Sequence>"))
    remapped, unknown, value = json.loads(cli("check", "mine.xml", "--json")[1])["problems"]
    assert "'a', remapped to 'nope', is read but never written" in remapped
    assert unknown.startswith("mine.xml:2: unknown node")
    assert value.startswith("mine.xml:3: RunQuery: set:")


def test_what_a_plugin_prints_stays_out_of_json(cli):
    write("noisy.py", "from game.ai.behavior import Condition\nclass Mine(Condition): pass\nprint('hello')\n")
    _, out, err = cli("sim", *ARENA, "--plugin", "noisy.py", "--json")
    assert (json.loads(out)["ticks"], err) == (0, "hello\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep every name in Unicode")
def test_files_named_in_windows_1252_are_played_and_recorded(cli):
    scene = os.fsdecode(b"sc\xe8ne.toml")
    write(os.fsdecode(b"mine/enemies/g\xfcb.toml"), STALKER)
    write(scene, 'seconds = 0.1\nmap = "........"\n[[enemies]]\nname = "a"\nkind = "güb"\nat = [6.5, 0.5]\n')
    assert cli("sim", scene, "--assets", "mine", "--record", "out.replay")[::2] == (0, "")


@pytest.mark.parametrize("command", ["check", "tree"])
def test_patterns_and_the_home_folder_need_no_shell(cli, command, tmp_path, monkeypatch):
    for name in ("b.xml", "a.xml", "c.txt"):
        write(f"[old] trees/{name}", TREE.format("", "<AlwaysSuccess/>"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    code, out, _ = cli(command, "~/[old] trees/*.xml", "--json")
    assert (code, [Path(json.loads(line)["file"]).name for line in out.splitlines()]) == (0, ["a.xml", "b.xml"])
    assert "no such file" in "".join(cli(command, "*.btproj")[1:])
