"""The world as named, versioned plain data. Its hash comes from that, and its copy from the same fields."""

from collections.abc import Callable
from typing import Any

from game.ai.agents.adapters import ADAPTERS, BLACKBOARD_RECORDS, OUTSIDE
from game.ai.state import BadState, Schema
from game.records.level import Level
from game.records.units import STATE_VERSION
from game.sim.rules import Rules
from game.sim.saved.checking import check_plain, check_world
from game.sim.saved.refitting import refit
from game.sim.world import World

# For each STATE_VERSION that a release has saved: what turns its plain data into the next version's, in place.
_MIGRATIONS: dict[int, Callable[[Any], None]] = {}

_SCHEMA = Schema(
    World,
    STATE_VERSION,
    adapters=ADAPTERS,
    outside=OUTSIDE | {Level: lambda _: ""},
    also=BLACKBOARD_RECORDS,
    migrations=_MIGRATIONS,
)


def world_state(world: World) -> dict[str, Any]:
    """All but the rules and the level. Raises UnknownValue, as when a plugin has put an odd value on a blackboard."""
    return _SCHEMA.to_state(world)


def world_from_state(state: Any, rules: Rules, level: Level, expected_hash: str | None = None) -> World:
    """`level` is the floor that the world was on. The state may be a stranger's, or from other rules. Raises BadState.

    `expected_hash` counts only if the state needs no migration, and all its fields and trees are unchanged.
    """
    trees = [*(kind.tree for kind in rules.kinds.values()), *rules.squad_trees.values()]
    restarted: list[object] = []
    world = _SCHEMA.from_state(state, [level, rules.profiles, *trees], restarted)
    check_plain(state["state"])
    check_world(world, rules)
    if expected_hash and state["version"] == STATE_VERSION and not restarted and world_hash(world) != expected_hash:
        raise BadState("it does not match its hash")
    refit(world, rules, restarted)
    return world


def world_hash(world: World) -> str:
    return _SCHEMA.hash(world)
