"""The world as named, versioned plain data. Its hash comes from that, and its copy from the same fields."""

from typing import Any

from game.ai.agents.adapters import ADAPTERS, BLACKBOARD_RECORDS, OUTSIDE
from game.ai.state import Schema
from game.records.level import Level
from game.records.units import STATE_VERSION
from game.sim.rules import Rules
from game.sim.world import World

_SCHEMA = Schema(
    World, STATE_VERSION, adapters=ADAPTERS, outside=OUTSIDE | {Level: lambda _: ""}, also=BLACKBOARD_RECORDS
)


def world_state(world: World) -> dict[str, Any]:
    """All but the rules and the level. Raises UnknownValue, as when a plugin has put an odd value on a blackboard."""
    return _SCHEMA.to_state(world)


def world_from_state(state: Any, rules: Rules, level: Level) -> World:
    """`level` is the floor that the world was on. Raises BadState."""
    trees = [*(kind.tree for kind in rules.kinds.values()), *rules.squad_trees.values()]
    return _SCHEMA.from_state(state, [level, rules.profiles, *trees])


def world_hash(world: World) -> str:
    return _SCHEMA.hash(world)
