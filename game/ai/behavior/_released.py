"""Names of earlier releases. They keep working; new code does not use them."""

from ..compat import moved_modules, renamed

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
