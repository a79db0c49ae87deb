import pytest

from game.ai.problems import BadInput
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle, read_assets
from game.content.plugins import BUILT_IN
from game.content.values.knobs import knob_values, node_group
from game.content.values.overrides import BadOverride, parse_setting
from game.content.values.saving import draft_values, write_files
from game.runner.replaying.pins import is_edited

GUARD = """<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <Sequence>
      <Sleep name="Long nap" msec="900"/> <!-- 900 is plenty -->
      <Sleep msec="{health}" _while="health &lt; 0.25 &amp;&amp; health-1 != 2"/>
      <MoveTo name="go" goal="3;4"/>
      <MoveTo name="go" goal="{home}" within="2"/>
      <RunQuery query="spots" set="points.rings=3"/>
      <SubTree ID="Wait" name="v1.2" pause="40"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Wait"><Sleep msec="{pause}"/></BehaviorTree>
</root>
""".replace("\n", "\r\n")


@pytest.fixture
def bundle(tmp_path):
    files = {"trees/guard.xml": GUARD, "enemies/guard.toml": "", "queries/spots.toml": '[points]\ngenerator = "rings"'}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(text.encode())
    return builtin_bundle() | read_assets(tmp_path)


def outline(bundle, *settings):
    return compile_rules(bundle, dict(map(parse_setting, settings))).kinds["guard"].tree.outline


@pytest.mark.parametrize(
    ("setting", "index", "port", "text"),
    [
        ("trees.guard.long_nap.msec=500", 1, "msec", "500"),
        ("Trees.Guard.Long nap.MSEC = 0.5", 1, "msec", "0.5"),
        ("trees.guard.sleep#1.msec={health}", 1, "msec", "{health}"),
        ("trees.guard.long_nap._skipIf=health < 1", 1, "_skipIf", "health < 1"),
        ("trees.guard.sleep#2._while#2=-3", 2, "_while", "health < 0.25 && health--3 != 2"),
        ("trees.guard.sleep#2._while=none", 2, "_while", None),
        ("trees.guard.go.gait=run", 3, "gait", "run"),
        ("trees.guard.go.stay=true", 4, "stay", "true"),
        ("trees.guard.moveto#1.goal=[1, 2.5]", 3, "goal", "1;2.5"),
        ("trees.guard.runquery.set#1=2", 5, "set", "points.rings=2"),
        ("trees.guard.v1.2.pause=7", 6, "pause", "7"),
    ],
)
def test_a_key_sets_a_port(bundle, setting, index, port, text):
    assert outline(bundle, setting)[index].attributes.get(port) == text


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("trees.gaurd.go.gait=run", "did you mean 'guard'"),
        ("trees.guard=1", "whole file"),
        ("trees.guard.go=1", "add the name of a port"),
        ("trees.guard.long_nop.msec=1", "did you mean 'long_nap'"),
        ("trees.guard.long_nap.mesc=1", "did you mean 'msec'"),
        ("trees.guard.v1.2.puase=1", "did you mean 'pause'"),
        ("trees.guard.long_nap.msec=-1", "out of range: use at least 0 ms"),
        ("trees.guard.long_nap.msec=inf", "expected a number"),
        ("trees.guard.long_nap.msec={a=1}", "expected a number"),
        ("trees.guard.long_nap.msec={nothing}", "never written"),
        ("trees.guard.sleep#2._while#4=1", "has 3 numbers"),
        ("trees.guard.sleep#2._while#1=nan", "expected a number"),
        ("trees.guard.runquery.query=spats", "did you mean 'spots'"),
    ],
)
def test_a_bad_key_or_value_is_blamed(bundle, setting, message):
    with pytest.raises(BadOverride, match=message) as raised:
        outline(bundle, "trees.guard.go.gait=run", setting, "trees.guard.go.stay=true")
    assert raised.value.key == parse_setting(setting)[0]


def test_numbers_get_sliders_with_range_and_unit(bundle):
    rules = compile_rules(bundle)
    groups = (node_group(rules, info, BUILT_IN) for info in rules.kinds["guard"].tree.outline)
    knobs = {knob.key.removeprefix("trees.guard."): knob for group in groups for knob in group.knobs}
    found = {key: (k.value, k.param.spec.low, k.param.spec.high, k.param.spec.unit) for key, k in knobs.items()}
    assert found["long_nap.msec"] == (900, 0, 5000, "ms")
    assert found["sleep#2._while#1"] == (0.25, 0, 1, "")
    assert found["v1.2.pause"] == (40, 0, 200, "")
    assert found["moveto#2.within"][::3] == (2, "tiles")
    assert (knobs["runquery.set#1"].param.kind, knobs["moveto#1.gait"].value) == ("integer", "walk")
    assert "sleep#2.msec" not in knobs


def test_a_range_holds_still_while_its_slider_is_dragged(bundle):
    saved = knob_values(compile_rules(bundle), BUILT_IN)
    for msec in (0, 5000):
        rules = compile_rules(bundle, {"trees.guard.long_nap.msec": msec})
        (knob,) = node_group(rules, rules.kinds["guard"].tree.outline[1], BUILT_IN, saved).knobs
        assert (knob.value, knob.param.spec.high) == (msec, 5000)


def test_every_listed_key_takes_its_own_value(bundle):
    values = knob_values(compile_rules(bundle), BUILT_IN, "trees.")
    assert len(values) > 100
    assert knob_values(compile_rules(bundle, values), BUILT_IN, "trees.") == values


def test_saving_changes_only_the_value(bundle, tmp_path):
    draft = draft_values(bundle, {"trees.guard.long_nap.msec": 500.0, "trees.guard.sleep#2._while#1": 0.5})
    write_files(draft.files)
    assert (tmp_path / "trees/guard.xml").read_bytes() == GUARD.replace('"900"', '"500"').replace(
        "0.25", "0.5"
    ).encode()
    edited = [is_edited(f"trees.guard.sleep#2._while#{n}", bundle, bundle | draft.files) for n in (1, 2)]
    assert edited == [True, False]


def test_a_value_is_not_saved_into_a_file_whose_nodes_have_changed(bundle, tmp_path):
    (tmp_path / "trees/guard.xml").write_bytes(GUARD.replace("<Sequence>", '<Sequence><Sleep msec="1"/>').encode())
    with pytest.raises(BadInput, match="changed on disk"):
        draft_values(bundle, {"trees.guard.sleep#1.msec": 5})
