"""Asking a query why, in the world as it stands."""

import numpy as np

from game.ai.agents.query_world import AgentWorld
from game.ai.agents.sensing import sense_input
from game.ai.query import Explanation, Query, Threshold, explain, winner_thresholds
from game.sim.host import GameHost
from game.sim.rules import Rules
from game.sim.world import World


def explain_query(world: World, rules: Rules, row: int, query: Query, name: str | None = None) -> Explanation:
    """Every point's scores for one enemy as things stand. Changes nothing."""
    return explain(query, AgentWorld(GameHost(world, rules)), row, world.agents.claims.scheduler, name)


def query_tips(
    world: World, rules: Rules, row: int, name: str, key: str, runs: int, span: tuple[float, float] | None = None
) -> list[Threshold]:
    """The values of one of a query's keys at which this enemy would pick another point. Changes nothing."""
    return winner_thresholds(
        rules.queries[name],
        AgentWorld(GameHost(world, rules)),
        row,
        key,
        world.agents.claims.scheduler,
        name,
        runs,
        span,
    )


def supposing_target(world: World, rules: Rules, row: int, slot: int) -> World:
    """A copy of the world in which one enemy has chosen a player, and knows where they are."""
    twin = world.copy()
    perception = twin.agents.perception
    perception.reveal(twin.now, sense_input(GameHost(twin, rules)), np.array([row]), slot)
    perception.beliefs.target[row] = slot
    return twin
