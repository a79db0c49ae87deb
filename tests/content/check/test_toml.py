from game.content.check.file import check_file
from game.content.check.report import Checking
from game.content.disk import DATA_ROOT
from game.content.plugins import load_plugins


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_kind_whose_query_uses_a_plugins_test(tmp_path):
    query = '[points]\ngenerator = "reachable"\n[[tests]]\ntest = "beside_wall"'
    outer = 'fallback = "walls"\n[points]\ngenerator = "rings"'
    stalker = (DATA_ROOT / "assets/enemies/stalker.toml").read_text("utf-8")
    kind = stalker + '\n[queries]\nsurround = "outer"'
    write(tmp_path, {"queries/walls.toml": query, "queries/outer.toml": outer, "enemies/ghoul.toml": kind})
    plugin = Checking(extensions=load_plugins([DATA_ROOT / "docs/examples/custom_test.py"]))
    for file in ("enemies/ghoul.toml", "queries/outer.toml"):
        assert check_file(tmp_path / file, plugin).problems == []
        (problem,) = check_file(tmp_path / file, Checking()).problems
        assert "walls.toml:4: tests[1].test: unknown test 'beside_wall'" in str(problem)
