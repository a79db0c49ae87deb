"""Why an enemy is doing what it does, as a short story. It needs only the track, so it works live and in replays."""

import math
from typing import NamedTuple

from game.explain.sentences import Narrator
from game.explain.wording import clock, outline_of, place
from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.frame import Frame
from game.records.minds import Dated, Minds
from game.records.thoughts import ThoughtType
from game.records.units import MILLI

_STATES = ("unaware", "suspicious", "in combat", "searching")
_THERE = 0.5  # Tiles.


class Reason(NamedTuple):
    tick: int
    text: str  # Whole sentences.

    def __str__(self) -> str:
        return f"{clock(self.tick):>9}  {self.text}"


def why(frame: Frame, minds: Minds, enemy: int) -> list[Reason]:
    """From the first cause to this frame, which `minds` must have taken last. The last Reason sums up the present."""
    narrator = Narrator(frame, minds, enemy)
    told = {dated[1].id: dated for dated in _beliefs(frame, minds, enemy) + _choices(frame, minds, enemy)}
    story = [Reason(tick, narrator.sentence(tick, step)) for tick, step in (told[number] for number in sorted(told))]
    return [*(reason for reason in story if reason.text), Reason(frame.tick, _present(frame, minds, enemy))]


def _beliefs(frame: Frame, minds: Minds, enemy: int) -> list[Dated]:
    """What it sensed, and the alert and target that came of it."""
    alert, target = minds.latest(enemy, "alert"), minds.latest(enemy, "target")
    if alert is None:
        return []
    found = minds.chain(alert)
    if alert[1].name == "unaware":
        gave_up = target is not None and target[0] == alert[0]
        sensed = minds.latest(enemy, "sensed")
        return found + (minds.chain(target) if target and gave_up else [sensed] if sensed else [])
    if target and target[1].name:
        found += minds.chain(target)
    since: list[ThoughtType] = ["sensed", "lost"]
    since += ["lead"] if "lead" in minds.board(enemy) else []
    for dated in (minds.latest(enemy, what) for what in since):
        if dated and dated[1].id > min(alert[1].id, found[0][1].id) and not _is_outdated(minds, dated):
            found += minds.chain(dated) if dated[1].what == "lead" else [dated]
    return found


def _is_outdated(minds: Minds, dated: Dated) -> bool:
    """Losing someone no longer matters once they are sensed again."""
    sensed = minds.latest(dated[1].enemy, "sensed")
    return dated[1].what == "lost" and sensed is not None and sensed[1].id > dated[1].id


def _choices(frame: Frame, minds: Minds, enemy: int) -> list[Dated]:
    """The running branch, and the query, goal and action that still bear on it."""
    if death := minds.latest(enemy, "died"):
        return [death]
    branch, query, goal, action = (minds.latest(enemy, what) for what in ("branch", "query", "goal", "action"))
    if branch is None:
        return []
    found = [branch]

    def is_current(dated: Dated) -> bool:
        return dated[0] >= branch[0] or any(node in branch[1].nodes for node in dated[1].nodes)

    has_goal = frame.thoughts is not None and frame.thoughts.place(thought.GOAL_X, enemy) is not None
    if goal and (is_current(goal) or (has_goal and goal[1].detail == "query")):
        found += [dated for dated in minds.chain(goal) if dated[1].what in ("query", "goal")]
    return found + [dated for dated in (query, action) if dated and is_current(dated)]


def _present(frame: Frame, minds: Minds, enemy: int) -> str:
    crowd, thoughts = frame.snapshot.enemies, frame.thoughts
    row = crowd.columns[:, enemy].tolist()
    name, kind, at = crowd.names[enemy], crowd.kinds[enemy], (row[seen.X] / MILLI, row[seen.Y] / MILLI)
    if row[seen.HEALTH] <= 0:
        return f"Now {name} ({kind}) lies dead at {place(at)}."
    hurt = f", with {row[seen.HEALTH] / MILLI:.0%} health" if row[seen.HEALTH] < MILLI else ""
    parts = [f"Now {name} ({kind}) is {_STATES[row[seen.ALERT]]} at {place(at)}{hurt}."]
    if crowd.poses[row[seen.POSE]] == "stunned":
        parts.append("It is stunned, so its tree waits.")
    if thoughts is None:
        return " ".join(parts)
    if (slot := int(thoughts.columns[thought.TARGET, enemy])) >= 0:
        target, believed = frame.snapshot.players[slot].name, place(thoughts.place(thought.LAST_KNOWN_X, enemy))
        senses = thoughts.columns[thought.SENSING, enemy]
        parts.append(f"It senses {target} at {believed}." if senses else f"It believes {target} to be at {believed}.")
    elif row[seen.AWARENESS]:
        parts.append(f"Its awareness is {row[seen.AWARENESS] / MILLI:.0%}; it takes a target at 100%.")
    elif not row[seen.ALERT]:
        parts.append("It senses nobody." if minds.latest(enemy, "sensed") else "It has sensed nothing so far.")
    if goal := thoughts.place(thought.GOAL_X, enemy):
        gap = math.dist(at, goal)
        parts.append("It is at its goal." if gap < _THERE else f"Its goal is {place(goal)}, {gap:.1f} tiles away.")
    if outline_of(frame, enemy) and not minds.latest(enemy, "branch"):
        parts.append("Its tree has not started an action yet.")
    return " ".join(parts)
