"""One thought as a sentence."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .history import History
from .thought import Thought, TreeNode
from .wording import Outline, branch_name, is_named, path_to, place, source

_SENSED = {
    "sight": "saw {who} at {at}",
    "noise": "heard a noise{by} at {at}",
    "touch": "felt {who} bump into it at {at}",
    "damage": "was hurt by {who}, from {at}",
    "alarm": "heard {ally}'s alarm, which put {who} at {at}",
    "death": "saw an ally die at {at}",
    "body": "found an ally's body at {at}, and is wary for good",
    "shot": "noticed a shot pass close, at {at}",
    "door": "saw a door left open at {at}",
    "script": "was told by the scenario that {who} is at {at}",
}
_ALERTS = {
    "unaware": "calmed down, as nothing more came of it",
    "suspicious": "became suspicious",
    "combat": "entered combat",
    "searching": "began to search, having sensed nothing of its target for too long",
}
_CONDITIONS = {"ScriptCondition": "code", "Precondition": "if", "IsSet": "key"}
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')


class Narrator:
    """Tells the thoughts behind one enemy's behaviour. They may include those of an ally who raised the alarm."""

    def __init__(self, history: History, names: Sequence[str], outline: Outline) -> None:
        self._history = history
        self._names = names
        self._outline = outline
        self._subject = -1

    def sentence(self, tick: int, step: Thought) -> str:
        """Call it in the order of the story: an enemy is named only when the subject changes."""
        told = self._predicate(tick, step)
        if not told:
            return ""
        subject = "It" if step.enemy == self._subject else self._names[step.enemy]
        self._subject = step.enemy
        return f"{subject} {told}."

    def _predicate(self, tick: int, step: Thought) -> str:
        who, at = step.detail or "someone", place(step.at)
        cause = next(iter(self._history.chain((tick, step))[-2:-1]), None)
        match step.what:
            case "sensed":
                words = _SENSED.get(step.name, "sensed {who} at {at} with its '{name}' detector")
                if step.name == "alarm" and not step.detail:
                    words = "heard {ally}'s alarm, about a body at {at}"
                ally = self._names[cause[1].enemy] if cause and cause[1].enemy != step.enemy else "an ally"
                return words.format(who=who, at=at, name=step.name, ally=ally, by=f" by {who}" if step.detail else "")
            case "lost":
                return f"lost track of {who}, last at {at}"
            case "lead":
                return f"decided to look into {at}"
            case "alert":
                return _ALERTS.get(step.name, f"became {step.name}")
            case "target" if step.name:
                if step.detail:
                    return f"took {step.name} as its target, by the weighted sums of its senses: {step.detail}"
                slowly = cause is not None and cause[0] < tick and cause[1].name == "sight"
                return f"{'became sure, and ' if slowly else ''}took {step.name} as its target"
            case "target":
                return "gave up its target" + (f": {step.detail}" if step.detail else "")
            case "died":
                how = f" ({step.name})" if step.name else ""
                return f"was killed by {step.detail}{how}" if step.detail else f"died{how}"
            case "order":
                return f"spoke for the squad '{step.name}', whose tree took the branch {step.detail}"
            case "role":
                return f"was given the role '{step.name}'" + (f", as {step.detail}" if step.detail else "")
            case "branch":
                return self._branch(tick, step)
            case "query":
                outcome = f"chose {at}" if step.at else "found nothing"
                return f"ran the query '{step.name}'{self._source(step)} and {outcome}: {step.detail}"
            case "goal" if step.detail == "blocked":
                return f"gave up going to {at}, as the way stayed blocked{self._source(step)}"
            case "goal":
                what = "that point" if step.detail == "query" else f"'{step.name}' at {at}" if step.name else at
                return f"set off for {what}{self._source(step)}"
            case "action":
                return f"began the action '{step.name}'" + (f", aimed at {at}" if step.at else "") + self._source(step)
        return ""

    def _source(self, step: Thought) -> str:
        return "".join(f" ({source(self._outline[node])})" for node in step.nodes if node < len(self._outline))

    def _branch(self, tick: int, step: Thought) -> str:
        outline = self._outline
        leaves = [node for node in step.nodes if node < len(outline)]
        if not leaves:
            return "finished what it was doing, and is between actions"
        path = path_to(outline, leaves[-1])
        named = [outline[index] for index in path if is_named(outline[index])]
        running = " and ".join(f"{outline[leaf].type} ({source(outline[leaf])})" for leaf in leaves)
        if not named:
            return f"started {running}{because(outline, path)}"
        branch = f"the branch '{branch_name(outline, leaves)}' ({source(named[0])})"
        return f"was in {branch}{because(outline, path)}, and started {running}"


def because(outline: Outline, path: list[int]) -> str:
    """The conditions that let the tree get this far: guards above the leaf, and those before it in a sequence."""
    sequences = {i for i in path if outline[i].type.endswith("Sequence")}
    after = dict(pairwise(path))
    passed = (
        node
        for index, node in enumerate(outline)
        if index in path or (node.parent in sequences and index < after.get(node.parent, 0))
    )
    conditions = [text for node in passed if (text := _condition(node))]
    return " because " + " and ".join(dict.fromkeys(conditions)) if conditions else ""


def _condition(node: TreeNode) -> str:
    text = dict(_ATTRIBUTE.findall(node.attributes)).get(_CONDITIONS.get(node.type, ""), "").replace("@", "")
    return f"{text} was set" if text and node.type == "IsSet" else text
