import pytest

from game.ai.agents.entity_values import ENTITY_VALUES
from game.content.check.file import check_file
from game.content.check.report import Checking
from game.content.disk import DATA_ROOT
from tests.content.check.test_toml import write
from tests.content.tiled.maps import properties, room, save, thing

BAKED = '[points]\ngenerator = "baked"\ntag = "%s"\n'
ENTITIES = '[points]\ngenerator = "entities"\ntag = "%s"\n'
TEST = '[points]\ngenerator = "entities"\n[[tests]]\ntest = "{0}"\n{0} = "{1}"\n'
TREE = """<root main_tree_to_execute="Main"><BehaviorTree ID="Main"><Sequence>
<Exists tag="Ghoul"/><Exists tag=""/>
<SubTree ID="Any" who="gohul"/>
<RunQuery query="mine" into="{spot}" set="points.tag=dorway"/>
</Sequence></BehaviorTree><BehaviorTree ID="Any"><Exists tag="{who}"/></BehaviorTree></root>"""


def warnings(path):
    report = check_file(path, Checking())
    assert not report.problems
    return [str(warning) for warning in report.warnings]


@pytest.mark.parametrize(
    ("text", "line", "meant"),
    [
        (BAKED % "covr", 3, "cover"),
        (BAKED % "hive", 3, None),
        (ENTITIES % "stalkr", 3, "stalker"),
        (ENTITIES % "hives", 3, "hive"),
        (TEST.format("tag", "dorway"), 5, "doorway"),
        (TEST.format("value", "helth"), 5, "health"),
    ],
)
def test_a_name_in_a_query_that_matches_nothing(tmp_path, text, line, meant):
    write(tmp_path, {"q.toml": text})
    (warning,) = warnings(tmp_path / "q.toml")
    assert f"q.toml:{line}: " in warning and (meant is None or warning.endswith(f"did you mean '{meant}'?"))


@pytest.mark.parametrize(
    "text", [BAKED % "Corner", ENTITIES % "Rifle", TEST.format("tag", "allies"), TEST.format("value", "Alerted")]
)
def test_names_that_match_get_no_warning(tmp_path, text):
    write(tmp_path, {"q.toml": text})
    assert warnings(tmp_path / "q.toml") == []


def test_a_tree_answers_for_itself_a_kind_for_its_queries_too_and_a_scenario_knows_its_map(tmp_path):
    scene = 'level = "level.tmx"\nassets = "mod"'
    files = {"trees/ghoul.xml": TREE, "enemies/ghoul.toml": "", "queries/mine.toml": BAKED % "sniper nest"}
    write(tmp_path, {f"mod/{name}": text for name, text in files.items()} | {"scene.toml": scene})
    save(tmp_path, room(thing(properties(tag="Sniper Nest"), type="query_point")))
    through_a_subtree, set_on_a_query = warnings(tmp_path / "mod/trees/ghoul.xml")
    assert "ghoul.xml:3: " in through_a_subtree and through_a_subtree.endswith("did you mean 'ghoul'?")
    assert "ghoul.xml:4: " in set_on_a_query and set_on_a_query.endswith("did you mean 'doorway'?")
    *in_tree, in_query = warnings(tmp_path / "mod/enemies/ghoul.toml")
    assert len(in_tree) == 2 and "mine.toml:3: " in in_query
    assert len(warnings(tmp_path / "scene.toml")) == 2


def test_what_ships_matches(tmp_path):
    write(tmp_path, {"scene.toml": 'level = "levels/arena.tmx"'})
    assert warnings(tmp_path / "scene.toml") == []


def test_the_manual_lists_every_value():
    page = (DATA_ROOT / "docs/queries.md").read_text(encoding="utf-8")
    assert all(f"| `{name}` | {value.about} |" in page for name, value in ENTITY_VALUES.items())
