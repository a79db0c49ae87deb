"""Fitting a saved world to rules that may not be those that it was saved under. Under the same ones nothing changes."""

from collections.abc import Sequence

import numpy as np

from game.ai.behavior import Brain
from game.sim.enemy.abilities import finish
from game.sim.host import GameHost
from game.sim.level.spawning import fit_bodies
from game.sim.player.upgrades import equip
from game.sim.rules import Rules
from game.sim.world import World


def refit(world: World, rules: Rules, restarted: Sequence[object]) -> None:
    """`restarted` has the brains whose trees have changed, and which start again from the top."""
    floor, agents = world.floor, world.agents
    fit_bodies(floor, rules, range(agents.bodies.count))
    for player in world.players:
        equip(player, rules)
    targets, detectors, count = agents.beliefs.values.shape
    if detectors != len(rules.profiles.names):  # Each is read anew at the next check.
        agents.beliefs.values = np.zeros((targets, len(rules.profiles.names), count))

    afresh = set(map(id, restarted))
    for row, mind in enumerate(agents.minds):
        kind = rules.kinds[floor.kinds[row]]
        mind.tree_key = kind.tree_key
        if mind.brain.tree is not kind.tree:
            mind.brain = Brain(kind.tree, mind.brain.rng.state)
            _let_go(world, rules, row)
        elif id(mind.brain) in afresh:
            _let_go(world, rules, row)
    for squad in floor.squads.by_name.values():
        if id(squad.brain) in afresh:  # Roles are kept by the index of the node that gave them.
            squad.requests.clear()
            squad.roles.clear()
            squad.statuses = b""


def _let_go(world: World, rules: Rules, row: int) -> None:
    """Free all that the nodes of an enemy's former tree held, since they are not there to be halted."""
    floor, agents = world.floor, world.agents
    agent = GameHost(world, rules).agent(row)
    if ability := floor.abilities.get(row):
        finish(agent, ability.token)
    if agents.bodies.alive[row] and (token := floor.animation.token.item(row)):
        floor.animation.release(row, token)
    agents.orders.stop(row, agents.orders.token.item(row))
    agent.halt()
    agents.schedule.interrupt(row)
