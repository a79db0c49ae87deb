"""`sim`, `query` and `check`, as a user runs them."""

import json
import math
from pathlib import Path

import pytest

from game.cli import main
from tests.staging import room

ROOT = Path(__file__).resolve().parents[2]
SCENE = f'''seconds = 1
map = """
{room(15, 15)}
"""

[[players]]
name = "Zoë"
at = [7.5, 7.5]

[[enemies]]
name = "a"
kind = "stalker"
at = [12.5, 7.5]
facing = [-1, 0]
'''
QUERY = """[points]
generator = "rings"
rings = 8

[[tests]]
test = "distance"
preferred = 0.25

[[tests]]
test = "angle"
tolerance = 0.1
weight = 2
"""


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for name, text in ({"scene": SCENE} | files).items():
            path = tmp_path / (name if "." in name else f"{name}.toml")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


def test_sim_prints_json_alone_and_traces_every_tick(cli):
    code, out, err = cli("sim", "scene.toml", "--json", "--trace", "out.jsonl")
    result, lines = json.loads(out), [json.loads(line) for line in Path("out.jsonl").read_bytes().splitlines()]
    assert (code, err, result["ticks"], result["outcome"], result["floor"]) == (0, "", 60, "timeout", 1)
    assert [line["tick"] for line in lines] == list(range(1, 61))
    assert lines[-1] == result["final"]
    assert lines[0]["players"] == [{"name": "Zoë", "at": [7.5, 7.5], "facing": [1, 0], "health": 1}]
    assert (lines[-1]["enemies"][0]["alert"], lines[-1]["enemies"][0]["target"]) == ("combat", "Zoë")


def test_a_timed_event_happens_on_its_tick(cli):
    scene = SCENE + '[[events]]\ntime = 0.5\ndamage = "a"\namount = 0.25\nby = "Zoë"\n'
    cli("sim", "scene.toml", "--trace", "out.jsonl", scene=scene)
    lines = [json.loads(line) for line in Path("out.jsonl").read_bytes().splitlines()]
    assert [line["enemies"][0]["health"] for line in lines[28:30]] == [1, 0.75]
    assert {"type": "damage", "to": "a", "by": "Zoë", "amount": 0.25}.items() <= lines[29]["events"][0].items()


def test_a_failed_expectation_exits_1_with_its_line(cli):
    code, _, err = cli("sim", "scene.toml", scene=SCENE + '[[expect]]\nwho = "a"\nalert = "unaware"\n')
    assert (code, err) == (1, "scene.toml:29: expectation failed: at 1.00 s, a has alert combat, not unaware\n")


@pytest.mark.parametrize(
    "condition",
    [
        'target = "nobody"', 'branch = "roam"', 'pose = "die"', "health_below = 1", "health_above = 1",
        'near = "Zoë"\nwithin = 0.1', "near = [1, 1]\nbeyond = 50", 'behind = "Zoë"', 'goal_near = [0, 0]\nwithin = 1',
        'when = "ever"\nevent = "death"', 'when = "never"\nalert = "combat"', 'when = "always"\nalert = "combat"',
        'event = "sound"\nmost_events = 0', "most_walked = 0.1", 'near = "Zoë"\nwidest_gap = 300',
        'alert = "combat"\nat_most = 0', 'alert = "combat"\nat_least = 2', 'alert = "combat"\nafter = 99',
    ],
)  # fmt: skip
def test_every_sort_of_expectation_can_fail(cli, condition):
    scene = SCENE.replace("seconds = 1", "seconds = 1.6") + f'[[expect]]\nwho = "a"\n{condition}\n'
    assert cli("sim", "scene.toml", scene=scene)[0] == 1


@pytest.mark.parametrize("invert", [False, True])
def test_query_follows_the_formulas(cli, invert):
    setting = f"queries.q.angle.invert={str(invert).lower()}"
    code, out, _ = cli("query", "scene.toml", "--enemy", "a", "--query", "q.toml", "--set", setting, "--json", q=QUERY)
    result = json.loads(out)
    rings = [(ring + 0.5, math.tau * j / (8 * ring)) for ring in range(1, 9) for j in range(8 * ring)]
    assert (code, len(result["points"])) == (0, len(rings))
    for point, (radius, turn) in zip(result["points"], rings, strict=True):
        at = [7.5 + radius * math.sin(turn), 7.5 + radius * math.cos(turn)]
        assert point["at"] == pytest.approx(at, abs=1e-5)
        assert (point["rejected"] is None) == all(1 <= part < 14 for part in point["at"])
        if point["rejected"] is None:
            distance = 1 - abs(radius - 3.25) / 7
            angle = min((1 + math.sin(turn) * (-1 if invert else 1)) / 2 + 0.1, 1)
            assert point["scores"] == pytest.approx({"distance": distance, "angle": angle}, abs=1e-6)
            assert point["total"] == math.floor(100 * (distance + 2 * angle) + 0.5) / 100
    assert (result["points"][result["best"]]["at"][0] < 7.5) == invert


def test_later_wins_from_assets_to_scenario_to_set(cli):
    def points(*more, scene=SCENE):
        words = ("query", "scene.toml", "--enemy", "a", "--query", "surround", "--json", "--assets", "mine", *more)
        return len(json.loads(cli(*words, scene=scene, **{"mine/Queries/surround.toml": QUERY})[1])["points"])

    two_rings = SCENE + '[set]\n"queries.surround.points.rings" = 2\n'
    assert points() == 288
    assert points(scene=two_rings) == points(scene=SCENE + "[set]\nqueries.surround.points.rings = 2\n") == 24
    assert points("--set", " Queries.Surround.points.rings = 1", scene=two_rings) == 8


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SCENE.replace("\n", "\r\n").encode(),
        SCENE.encode("utf-16"),
        SCENE.encode("cp1252"),
        SCENE.replace("#\n", "#  \n").replace("\n#", "\n    #").encode(),
        SCENE.replace('kind = "stalker"', 'Kind = " Stalker "').replace("[[players]]", "[[Players]]").encode(),
    ],
    ids=["bom and crlf", "utf-16", "windows-1252", "indented map", "letter case"],
)
def test_a_scenario_as_people_save_it_reads_like_a_clean_one(cli, saved):
    clean, other = (json.loads(cli("sim", "scene.toml", "--json", scene=scene)[1]) for scene in (SCENE, saved))
    assert clean["hash"] == other["hash"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("facing", "facng", "scene.toml:28: enemies[1].facng: unknown key 'facng'; did you mean 'facing'?"),
        (
            '"stalker"',
            '"stalkr"',
            "scene.toml:26: enemies[1].kind: unknown kind of enemy 'stalkr'; did you mean 'stalker'?",
        ),
        ("seconds = 1", "seconds = nan", "scene.toml:1: seconds: expected a finite number"),
        ("seconds = 1", "light = 7", "scene.toml:1: light: 7 is out of range: use 0 to 1"),
        ('"stalker"', "stalker", "scene.toml:26: not valid TOML: invalid value; text needs quotes"),
        ("[12.5, 7.5]", "[0.5, 7.5]", "scene.toml:27: enemies[1].at: [0.5, 7.5] is not on floor"),
        ("[12.5, 7.5]", "[99, 7.5]", "scene.toml:27: enemies[1].at: [99, 7.5] is off the map"),
        ('name = "a"', 'name = "Zoë"', "scene.toml:25: enemies[1].name: the name 'Zoë' is used twice"),
        ('name = "a"', 'hunts = "Zoe"', "did you mean 'Zoë'?"),
        ('name = "a"', "count = 5001", "scene.toml:25: enemies[1].count: 5001 is out of range"),
        ('#\n"""', '\n"""', "scene.toml:17: this row of the map has 14 cells, and the first has 15"),
        ('#\n"""', '?\n"""', "scene.toml:17: unknown mark '?'"),
        ("seconds = 1", 'level = "lost.tmx"', "either `map` or `level`"),
        ("seconds = 1", 'assets = "lost"', "scene.toml:1: assets: 'lost' does not exist"),
        (
            "[[players]]",
            '[set]\n"enemies.stalker.sight.rnage" = 8\n[[players]]',
            "scene.toml:21: enemies.stalker.sight.rnage: unknown key 'rnage'; did you mean 'range'?",
        ),
        (
            "at = [7.5, 7.5]",
            'script = [\n{ time = 1, move = [3, 3] },\n{ time = 2, gait = "jog" },\n]',
            "scene.toml:24: players[1].script[2].gait: unknown choice 'jog'",
        ),
    ],
)
def test_a_bad_scenario_gets_one_message(cli, old, new, message):
    code, out, err = cli("sim", "scene.toml", scene=SCENE.replace(old, new))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert cli("check", "scene.toml", scene=SCENE.replace(old, new))[:2] == (1, err)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sim lost.toml", "lost.toml: no such file"),
        ("sim --level lost.tmx", "lost.tmx: no such file"),
        ("sim", "name one world"),
        ("sim scene.toml --run", "name one world"),
        ("simm", "did you mean 'sim'?"),
        ("sim scene.toml --secons 1", "did you mean '--seconds'?"),
        ("sim scene.toml --seconds nan", "expected seconds"),
        ("sim scene.toml --enemies 99999999", "limit of 5,000"),
        ("sim scene.toml --assets lost", "lost: no such folder"),
        ("sim scene.toml --trace scene.toml/out", "cannot be saved"),
        ("sim scene.toml --set range", "KEY=VALUE"),
        ("sim scene.toml --set enemies.stalkr.sight.range=3", "did you mean 'stalker'?"),
        ("sim scene.toml --set enemies.stalker.sihgt.range=3", "did you mean 'sight'?"),
        ("sim scene.toml --set enemies.stalker.sight.fov=400", "--set enemies.stalker.sight.fov: 400 is out of range"),
        ("sim scene.toml --set enemies.stalker.sight.fov.x=4", "is a value, not a table"),
        ("sim scene.toml --set queries.surround.angel.invert=true", "did you mean 'angle'?"),
        ("sim scene.toml --set queries.surround.angle.weight=nan", "finite"),
        ("sim scene.toml --set queries.surround.fallback=surround", "circle"),
        ("sim scene.toml --set enemies.stalker.tree=lost", "no file 'trees/lost.xml'"),
        ("query scene.toml --enemy b --query surround", "no enemy called 'b'"),
        ("query scene.toml --enemy a --query suround", "did you mean 'surround'?"),
        ("query scene.toml --enemy a --query lost.toml", "lost.toml: no such file"),
    ],
)
def test_bad_arguments_get_one_message(cli, words, message):
    code, out, err = cli(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_check_passes_everything_that_ships(cli):
    files = [path for top in ("enemies", "queries", "trees") for path in (ROOT / "assets" / top).iterdir()]
    files += [ROOT / "assets/player.toml", *(ROOT / "levels").rglob("*.tmx")]
    code, out, _ = cli("check", "--json", *files)
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["problems"], line["warnings"]) for line in lines] == [([], [])] * len(files)
    assert code == 0


def test_check_lets_each_file_answer_for_itself(cli):
    files = {
        "mine/queries/bad.toml": QUERY.replace('"angle"', '"angel"'),
        "mine/queries/good.toml": QUERY,
        "mine/enemies/ghoul.toml": 'tree = "stalker"\n[sight]\nrange = -1\n',
        "mine/trees/t.xml": '<root><BehaviorTree ID="T"><Sequence>\n<RunQuery query="god" into="{s}"/>\n'
        '<MoveTo goal="{sopt}"/>\n<PlaySound sond="hiss"/></Sequence></BehaviorTree></root>',
    }
    code, out, _ = cli("check", "--json", *files, **files)
    bad, good, ghoul, tree = (json.loads(line)["problems"] for line in out.splitlines())
    assert (code, good) == (1, [])
    assert bad[0].endswith("bad.toml:10: tests[2].test: unknown test 'angel'; did you mean 'angle'?")
    assert "ghoul.toml:3: sight.range: -1 is out of range" in ghoul[0]
    assert {problem.split(":")[1] for problem in tree} == {"2", "3", "4"}
    assert "did you mean 'good'?" in tree[0]


def test_check_describes_and_draws_a_level(cli):
    code, out, _ = cli("check", ROOT / "levels/arena.tmx", "--json", "--picture", "out.png")
    level = json.loads(out)
    assert (code, len(level["solid"]), len(level["solid"][0])) == (0, level["height"], level["width"])
    assert level["solid"][int(level["player"][1])][int(level["player"][0])] == "."
    assert {enemy["kind"] for enemy in level["enemies"]} == {"stalker", "spitter"}
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


def test_plugins_work_in_files_and_with_set(cli):
    smell, beside_wall = (ROOT / f"docs/examples/custom_{name}.py" for name in ("detector", "test"))
    away = SCENE.replace("[-1, 0]", "[1, 0]").replace("seconds = 1", "seconds = 2")

    def target(*more):
        return json.loads(cli("sim", "scene.toml", "--json", *more, scene=away)[1])["final"]["enemies"][0]["target"]

    assert target("--plugin", smell) is None
    assert target("--plugin", smell, "--set", "enemies.stalker.smell.range=15") == "Zoë"
    words = ("query", "scene.toml", "--enemy", "a", "--query", "q.toml", "--json", "--plugin", beside_wall)
    result = json.loads(
        cli(*words, "--set", "queries.q.beside_wall.reach=2", q=QUERY + '[[tests]]\ntest = "beside_wall"')[1]
    )
    assert max(point["scores"]["beside_wall"] for point in result["points"] if not point["rejected"]) == 0.5


def test_a_plugin_node_runs_in_a_game(cli):
    plugin = """from game.ai.behavior import SUCCESS, Action
class Boast(Action):
    def start(self, brain):
        brain.agent.world.sound("roar", brain.agent.name, brain.agent.at)
        return SUCCESS
"""
    files = {"boast.py": plugin, "mine/trees/stalker.xml": '<root><BehaviorTree ID="T"><Boast/></BehaviorTree></root>'}
    assert cli("sim", "scene.toml", "--assets", "mine", **files)[0] == 2
    assert cli("sim", "scene.toml", "--assets", "mine", "--plugin", "boast.py", "--trace", "out.jsonl")[0] == 0
    assert b'"name":"roar"' in Path("out.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def (", "bad.py:1: not valid Python"),
        ("x = 1\n1 / 0", "bad.py:2: ZeroDivisionError"),
        ("x = 1", "bad.py: defines no node"),
        (
            "from game.ai.senses import PolledDetector\nclass Odd(PolledDetector):\n def look(self, watch):\n  1 / 0",
            "bad.py:4: ZeroDivisionError",
        ),
    ],
)
def test_a_broken_plugin_gets_one_message(cli, source, message):
    words = ("sim", "scene.toml", "--plugin", "bad.py", "--set", "enemies.stalker.odd.weight=1")
    code, _, err = cli(*words, **{"bad.py": source})
    assert (code, err.count("\n")) == (2, 1)
    assert message in err


def test_sim_gives_its_worst_step_and_longest_wait(cli):
    world = ("sim", "--level", "levels/arena.tmx", "--bot", "fighter", "--seconds", "0.5", "--json")
    few, many = (json.loads(cli(*world, "--enemies", count)[1]) for count in ("1", "200"))
    assert many["step_ms"]["max"] >= many["step_ms"]["p99"] > 0
    assert few["longest_wait"] < many["longest_wait"] <= 0.5


def test_bench_gives_its_figures_in_yardsticks(cli):
    code, out, _ = cli("bench", "--only", "queries", "--json")
    result = json.loads(out)
    assert (code, list(result["figures"])) == (0, ["query_100_enemies"])
    assert result["figures"]["query_100_enemies"]["unit"] == "yardsticks"
