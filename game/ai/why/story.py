"""Why an agent is doing what it does, as a short story."""

from collections.abc import Sequence
from typing import NamedTuple

from ..space import Point, distance
from .history import Dated, History
from .sentences import Narrator
from .thought import ThoughtType
from .wording import Outline, clock, place

_THERE = 0.5  # Tiles.


class Reason(NamedTuple):
    tick: int
    text: str  # Whole sentences. Any lines after the first are asides.

    def __str__(self) -> str:
        return f"{clock(self.tick):>9}  " + self.text.replace("\n", "\n" + " " * 13)


class Situation(NamedTuple):
    """One agent as it is now."""

    tick: int
    row: int
    kind: str
    outline: Outline  # Of its tree.
    at: Point
    health: float
    alert: str
    awareness: float
    stunned: bool = False
    target: str = ""
    last_known: Point | None = None
    senses_target: bool = False
    goal: Point | None = None
    squad: str = ""
    role: str = ""


def story(history: History, names: Sequence[str], now: Situation) -> list[Reason]:
    """From the first cause to now. `names` has every agent's, by row. The last Reason sums up the present."""
    narrator = Narrator(history, names, now.outline)
    found = _beliefs(history, now.row) + _choices(history, now.row, now.goal is not None)
    by_id = {thought.id: (tick, thought) for tick, thought in found}
    reasons = [Reason(tick, narrator.sentence(tick, thought)) for _, (tick, thought) in sorted(by_id.items())]
    return [*(reason for reason in reasons if reason.text), Reason(now.tick, _present(history, names[now.row], now))]


def _beliefs(history: History, row: int) -> list[Dated]:
    """What it sensed, and the alert and target that came of it."""
    alert, target = history.latest(row, "alert"), history.latest(row, "target")
    if alert is None:
        return []
    found = history.chain(alert)
    if alert[1].name == "unaware":
        gave_up = target is not None and target[0] == alert[0]
        sensed = history.latest(row, "sensed")
        return found + (history.chain(target) if target and gave_up else [sensed] if sensed else [])
    if target and target[1].name:
        found += history.chain(target)
    since: list[ThoughtType] = ["sensed", "lost"]
    since += ["lead"] if "lead" in history.board(row) else []
    for dated in (history.latest(row, what) for what in since):
        if dated and dated[1].id > min(alert[1].id, found[0][1].id) and not _is_outdated(history, dated):
            found += history.chain(dated) if dated[1].what == "lead" else [dated]
    return found


def _is_outdated(history: History, dated: Dated) -> bool:
    """Losing someone no longer matters once they are sensed again."""
    sensed = history.latest(dated[1].enemy, "sensed")
    return dated[1].what == "lost" and sensed is not None and sensed[1].id > dated[1].id


def _choices(history: History, row: int, has_goal: bool) -> list[Dated]:
    """The running branch, and the query, goal and action that still bear on it."""
    if death := history.latest(row, "died"):
        return [death]
    branch, query, goal, action = (history.latest(row, what) for what in ("branch", "query", "goal", "action"))
    if branch is None:
        return []
    found = [branch]
    role = history.latest(row, "role")
    if role and role[1].name:
        found += history.chain(role)

    def is_current(dated: Dated) -> bool:
        return dated[0] >= branch[0] or any(node in branch[1].nodes for node in dated[1].nodes)

    if goal and (is_current(goal) or (has_goal and goal[1].detail == "query")):
        found += [dated for dated in history.chain(goal) if dated[1].what in ("query", "goal")]
    return found + [dated for dated in (query, action) if dated and is_current(dated)]


def _present(history: History, name: str, now: Situation) -> str:
    if now.health <= 0:
        return f"Now {name} ({now.kind}) lies dead at {place(now.at)}."
    alert = "in combat" if now.alert == "combat" else now.alert
    hurt = f", with {now.health:.0%} health" if now.health < 1 else ""
    parts = [f"Now {name} ({now.kind}) is {alert} at {place(now.at)}{hurt}."]
    if now.squad:
        parts.append(f"It is in the squad '{now.squad}'" + (f", with the role '{now.role}'." if now.role else "."))
    if now.stunned:
        parts.append("It is stunned, so its tree waits.")
    if now.target and now.senses_target:
        parts.append(f"It senses {now.target} at {place(now.last_known)}.")
    elif now.target:
        parts.append(f"It believes {now.target} to be at {place(now.last_known)}.")
    elif now.awareness:
        parts.append(f"Its awareness is {now.awareness:.0%}; it takes a target at 100%.")
    elif now.alert == "unaware":
        parts.append("It senses nobody." if history.latest(now.row, "sensed") else "It has sensed nothing so far.")
    if now.goal:
        gap = distance(now.at, now.goal)
        parts.append("It is at its goal." if gap < _THERE else f"Its goal is {place(now.goal)}, {gap:.1f} tiles away.")
    if now.outline and not history.latest(now.row, "branch"):
        parts.append("Its tree has not started an action yet.")
    return " ".join(parts)
