import pytest

from game.content.disk import builtin_bundle
from game.content.editing import Editor
from game.content.plugins import BUILT_IN
from game.records.bundle import Bundle

FILES = {
    "enemies/guard.toml": '# On watch.\n[actions.bite]\ntype = "melee"\n',
    "trees/guard.xml": """<root BTCPP_format="4" main_tree_to_execute="Guard">
  <include path="parts.xml"/>
  <BehaviorTree ID="Guard">
    <Sequence>
      <Sleep name="nap" msec="900"/>
      <Sleep msec="100"/>
      <SubTree ID="Rest"/>
    </Sequence>
  </BehaviorTree>
</root>
""",
    "trees/parts.xml": '<root BTCPP_format="4"><BehaviorTree ID="Rest"><Sleep msec="5"/></BehaviorTree></root>',
}


@pytest.fixture
def editor_for():
    def make(overrides=None, **queries):
        texts = FILES | {f"queries/{name}.toml": text for name, text in queries.items()}
        files = {path: text.encode() for path, text in texts.items()}
        built_in = builtin_bundle().files
        files |= {path: data for path, data in built_in.items() if not path.startswith(("enemies/", "trees/"))}
        return Editor(Bundle(files | {"sprites/guard.png": b""}), overrides or {}, BUILT_IN)

    return make
