"""Rivals in a frame's Thoughts. Slots are lent and taken back, so a frame says who they are, and only a few each."""

import numpy as np
from numpy.typing import NDArray

from game.ai.agents import Entity
from game.ai.senses import NOBODY
from game.records.thoughts import FIRST_RIVAL, RIVALS_SHOWN, TARGET
from game.sim.sentry.state import SENTRY
from game.sim.world import World


def show_rivals(world: World, columns: NDArray[np.int32]) -> NDArray[np.uint8]:
    """Fill in who each enemy's target and best rivals are, and return those rivals' values."""
    beliefs, players = world.agents.beliefs, len(world.players)
    numbers = np.arange(len(beliefs.known))
    for slot, entity in world.agents.rivals.holders.items():
        numbers[slot] = _number_of(world, entity)
    columns[TARGET] = np.where(beliefs.target == NOBODY, NOBODY, numbers[beliefs.target])

    slots, rows = np.nonzero(beliefs.awareness[players:] > 0)
    slots += players
    values = beliefs.values[slots, :, rows]
    sums = np.zeros(len(rows))
    for detector, weights in enumerate(world.agents.perception.profiles.weight):
        sums += values[:, detector] * weights[beliefs.profile[rows]]
    # Each enemy's own target is shown even if another has the higher sum.
    order = np.lexsort((-sums, slots != beliefs.target[rows], rows))
    rank = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
    shown, rank = order[rank < RIVALS_SHOWN], rank[rank < RIVALS_SHOWN]

    columns[FIRST_RIVAL + rank, rows[shown]] = numbers[slots[shown]] + 1
    hundredths = np.zeros((RIVALS_SHOWN, *beliefs.values.shape[1:]), np.uint8)
    hundredths[rank, :, rows[shown]] = values[shown] * 100 + 0.5
    return hundredths


def _number_of(world: World, entity: Entity) -> int:
    """As `Snapshot.name_of` counts."""
    return len(world.players) + entity.index + (world.agents.bodies.count if entity.type == SENTRY else 0)
