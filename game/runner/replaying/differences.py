"""How a tick that was simulated again differs from the recorded one."""

from typing import NamedTuple

import numpy as np

from game.records.frame import Frame
from game.replay import clock

_CROWD = ("position", "position", "facing", "facing", "health", "alert", "awareness", "pose", "pose")
_MINDS = (
    "target",
    "level of detail",
    "contact with its target",
    "goal",
    "goal",
    "last known place",
    "last known place",
)


class Difference(NamedTuple):
    tick: int
    what: str

    def __str__(self) -> str:
        return f"tick {self.tick} ({clock(self.tick)}) differs: {self.what}"


def difference(recorded: Frame, again: Frame) -> str | None:
    """Everything that was seen and sensed, and every change of mind. The wording of thoughts is left out."""
    was, now = recorded.snapshot, again.snapshot
    if was.enemies.names != now.enemies.names or was.enemies.kinds != now.enemies.kinds:
        return "which enemies there are"
    if was.players != now.players:
        changed = (old.name for old, new in zip(was.players, now.players, strict=False) if old != new)
        return next((f"the player {name}" for name in changed), "which players there are")
    assert recorded.thoughts and again.thoughts
    for old, new, labels in (
        (was.enemies.columns, now.enemies.columns, _CROWD),
        (recorded.thoughts.columns, again.thoughts.columns, _MINDS),
    ):
        if (differs := old[: len(labels)] != new[: len(labels)]).any():
            column, row = np.argwhere(differs)[0]
            return f"the {labels[column]} of {was.enemies.names[row]}"
    if not np.array_equal(recorded.thoughts.values, again.thoughts.values):
        return "what the detectors sensed"
    for part in ("events", "shots", "props", "edits", "outcome"):
        if getattr(was, part) != getattr(now, part):
            return f"the {part}"
    before, after = ([(t.enemy, t.what, t.name, t.at) for t in f.changes] for f in (recorded.thoughts, again.thoughts))
    return None if before == after else "the enemies' thoughts"
