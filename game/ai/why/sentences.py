"""One thought as a sentence."""

from collections.abc import Sequence

from .blockers import deciders, guards, implied_results, passed_over
from .history import History
from .phrases import label, phrase
from .results import RUNNING, Results
from .thought import Thought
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
        results = self._history.results(step.enemy)
        if len(results) != len(outline) or any(results[leaf] != RUNNING for leaf in leaves):
            results = ""  # They are of another moment.
        reasons = because(outline, path, results)
        if not named:
            return f"started {running}{reasons}{_instead_of(outline, path, results)}"
        branch = f"the branch '{branch_name(outline, leaves)}' ({source(named[0])})"
        return f"was in {branch}{reasons}, and started {running}{_instead_of(outline, path, results)}"


def because(outline: Outline, path: list[int], results: Results = "") -> str:
    """The conditions that let the tree get this far. Without `results`, those that it must have passed."""
    results = results or implied_results(outline, path)
    passed = [phrase(outline, node, results[node], entered=True) for node in guards(outline, results, path)]
    return " because " + " and ".join(dict.fromkeys(passed)) if passed else ""


def _instead_of(outline: Outline, path: list[int], results: Results) -> str:
    """A line for each earlier branch, with what made it fail."""
    told = []
    for branch in passed_over(outline, results, path) if results else ():
        nodes = deciders(outline, results, branch)
        causes = " and ".join(dict.fromkeys(phrase(outline, node, results[node]) for node in nodes))
        told.append(f".\nNot {label(outline, branch)}: {causes} ({source(outline[nodes[0]])})")
    return "".join(told)
