"""Writing down each change of mind with its cause, so that "why?" can be answered later."""

from game.records.thoughts import Thought, ThoughtType
from game.records.units import Point
from game.sim.world import World, rounded

# A thought is caused by the latest of its enemy's thoughts of these types.
_CAUSES: dict[ThoughtType, tuple[ThoughtType, ...]] = {
    "lost": ("sensed",),
    "lead": ("sensed",),
    "target": ("sensed", "lost"),
    "alert": ("sensed", "lost", "lead", "target"),
    "branch": ("lead", "target", "alert"),
    "query": ("branch",),
    "goal": ("branch",),
    "action": ("branch",),
    "board": ("branch",),
}


def note(
    world: World,
    row: int,
    what: ThoughtType,
    name: str = "",
    detail: str = "",
    at: Point | None = None,
    nodes: tuple[int, ...] = (),
    cause: int | None = None,
) -> int:
    latest = world.floor.minds[row].causes
    if cause is None:
        cause = max([latest.get(sort, 0) for sort in _CAUSES.get(what, ())], default=0)
    world.last_thought = latest[what] = world.last_thought + 1
    world.thoughts.append(Thought(world.last_thought, row, what, cause, name, detail, at and rounded(at), nodes))
    return world.last_thought
