"""Names of earlier releases. They keep working; new code does not use them."""

from ..compat import moved_modules, renamed, renamed_members
from ..params import range_text
from . import ports
from .brain import Brain
from .node import Node
from .nodes import composites, stepwise

moved_modules(
    __package__,
    {
        "board": "blackboard",
        "building": "loading.building",
        "checking": "loading.checking",
        "dryrun": "tools.dryrun",
        "files": "loading",
        "files.elements": "loading.elements",
        "files.expansion": "loading.expansion",
        "files.legacy": "loading.legacy",
        "files.reading": "loading.reading",
        "nodes.luck": "nodes.random",
        "nodes.sequences": "nodes.composites",
        "palette": "tools.palette",
        "treefile": "loading.treefile",
        "wiring": "loading.wiring",
    },
)
renamed(
    __package__, Memory="NodeState", Row="NodeInfo", Mention="AssetReference", Kind="ValueType", Registry="NodeRegistry"
)
renamed(__package__, Chooser="OneOf")
vars(ports).update(range_text=range_text)
vars(composites).update(SequenceWithMemory=stepwise.SequenceWithMemory)
renamed_members(Brain, board="blackboard", dice="rng")
renamed_members(Node, row="_node_info")
