"""Values for a tree that nobody watched. The journal has the blackboard, so a script's keys can still be told."""

import re
from collections.abc import Mapping
from functools import lru_cache

from .outline import attributes
from .results import UNTICKED, Results
from .thought import TreeNode
from .wording import Outline, path_to

_SCRIPTS = {"ScriptCondition": ("code",), "Precondition": ("if",)}
_GATES = ("_skipIf", "_while", "_failureIf", "_successIf")
_TEXT = re.compile(r"'[^']*'")
_KEY = re.compile(r"@?[^\W\d]\w*")
_PLAIN = re.compile(r"-?[\d.]+|true|false")


def remarks_from_board(outline: Outline, statuses: Results, board: Mapping[str, str]) -> dict[int, str]:
    """For the nodes that were ticked, from the main blackboard. A subtree's own keys are left out."""
    remarks = {}
    for index, (node, status) in enumerate(zip(outline, statuses, strict=False)):
        if status == UNTICKED or not (keys := _keys_in(node)):
            continue
        if any(outline[above].type == "SubTree" for above in path_to(outline, node.parent)):
            keys = tuple(key for key in keys if key.startswith("@"))
        names = (key.lstrip("@") for key in keys)
        if told := [f"{name} is {_in_words(board[name])}" for name in names if name in board]:
            remarks[index] = ", ".join(told)
    return remarks


@lru_cache(maxsize=4096)
def _keys_in(node: TreeNode) -> tuple[str, ...]:
    scripts = " ".join(attributes(node).get(port, "") for port in (*_SCRIPTS.get(node.type, ()), *_GATES))
    return tuple(dict.fromkeys(_KEY.findall(_TEXT.sub(" ", scripts))))


def _in_words(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else f"'{text}'" if text else "empty"
