"""Answering the step's share of queries, and explaining one."""

import numpy as np

from game.ai.query import Explanation, Query, Threshold, explain, winner_thresholds
from game.sim.rules import Rules
from game.sim.scene import WorldScene
from game.sim.sensing import surroundings
from game.sim.world import World

_BACKLOG = 48


def answer_queries(world: World, rules: Rules) -> None:
    floor = world.floor
    # A crowd's queries and its trees take turns at the larger share of a step.
    if len(floor.desk.waiting) > _BACKLOG and world.tick % 3:
        return
    for answer in floor.desk.work(WorldScene(world, rules), rules.queries, world.tick):
        row, mind = answer.asker, floor.minds[answer.asker]
        # A re-run that changes nothing does not wake the tree.
        if answer.changed or answer.cause == "fault" or answer.token in mind.answers:
            mind.answers[answer.token] = answer
            floor.bodies.think_at[row] = min(floor.bodies.think_at[row], world.tick)
        if answer.changed or answer.at:
            floor.show_claim(row)


def explain_query(world: World, rules: Rules, row: int, query: Query, name: str | None = None) -> Explanation:
    """Every point's scores for one enemy as things stand. Changes nothing."""
    return explain(query, WorldScene(world, rules), row, world.floor.desk, name)


def query_tips(world: World, rules: Rules, row: int, name: str, key: str, runs: int) -> list[Threshold]:
    """The values of one of a query's keys at which this enemy would pick another point. Changes nothing."""
    return winner_thresholds(rules.queries[name], WorldScene(world, rules), row, key, world.floor.desk, name, runs)


def supposing_target(world: World, row: int, slot: int) -> World:
    """A copy of the world in which one enemy has chosen a player, and knows where they are."""
    twin = world.copy()
    perception = twin.floor.perception
    perception.reveal(twin.now, surroundings(twin), np.array([row]), slot)
    perception.beliefs.target[row] = slot
    return twin
