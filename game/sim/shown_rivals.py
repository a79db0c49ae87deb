"""Rivals in a frame's Thoughts. Slots are lent and taken back, so a frame says who they are, and only a few each."""

import numpy as np
from numpy.typing import NDArray

from game.ai.agents import Entity
from game.ai.senses import NOBODY
from game.ai.space import Ints
from game.records.thoughts import FIRST_RIVAL, RIVALS_SHOWN, TARGET
from game.sim.sentry.state import SENTRY
from game.sim.world import World

_FEW = 16  # For up to this many rivals in mind, a plain loop is quicker than numpy.

_Columns = NDArray[np.int32]
_Hundredths = NDArray[np.uint8]


def show_rivals(world: World, columns: _Columns) -> _Hundredths:
    """Turn the slots in TARGET into numbers, fill in each enemy's best rivals, and return those rivals' values."""
    beliefs, players = world.agents.beliefs, len(world.players)
    numbers = list(range(len(beliefs.known)))
    for slot, entity in world.agents.rivals.holders.items():
        numbers[slot] = _number_of(world, entity)
    hundredths = np.zeros((RIVALS_SHOWN, *beliefs.values.shape[1:]), np.uint8)
    slots, rows = beliefs.awareness[players:].nonzero()
    if len(rows) <= _FEW:
        _show_few(world, numbers, [slot + players for slot in slots.tolist()], rows.tolist(), columns, hundredths)
    else:
        _show_many(world, np.array(numbers), slots + players, rows, columns, hundredths)
    return hundredths


def _show_few(
    world: World, numbers: list[int], slots: list[int], rows: list[int], columns: _Columns, hundredths: _Hundredths
) -> None:
    """`slots` and `rows` pair each enemy with each rival that it has in mind."""
    beliefs, kinds = world.agents.beliefs, world.agents.perception.profiles.kinds
    own, shown, shown_values = beliefs.scalars, columns.data, hundredths.data
    ranked: dict[int, list[tuple[bool, float, int, list[float]]]] = {}
    for slot, row in zip(slots, rows, strict=True):
        values, total = beliefs.values[slot, :, row].tolist(), 0.0
        for value, weight in zip(values, kinds[own.profile[row]].weight, strict=True):
            total += value * weight
        # Each enemy's own target is shown even if another has the higher sum.
        ranked.setdefault(row, []).append((slot != own.target[row], -total, slot, values))
    for row in (beliefs.target >= len(world.players)).nonzero()[0].tolist():
        shown[TARGET, row] = numbers[own.target[row]]
    for row, rivals in ranked.items():
        for rank, (_, _, slot, values) in enumerate(sorted(rivals)[:RIVALS_SHOWN]):
            shown[FIRST_RIVAL + rank, row] = numbers[slot] + 1
            for detector, value in enumerate(values):
                if value:
                    shown_values[rank, detector, row] = int(value * 100 + 0.5)


def _show_many(
    world: World, numbers: Ints, slots: Ints, rows: Ints, columns: _Columns, hundredths: _Hundredths
) -> None:
    """`_show_few` on arrays."""
    beliefs = world.agents.beliefs
    columns[TARGET] = np.where(beliefs.target == NOBODY, NOBODY, numbers[beliefs.target])
    values = beliefs.values[slots, :, rows]
    sums = np.zeros(len(rows))
    for detector, weights in enumerate(world.agents.perception.profiles.weight):
        sums += values[:, detector] * weights[beliefs.profile[rows]]
    order = np.lexsort((-sums, slots != beliefs.target[rows], rows))
    rank = np.arange(len(order)) - np.searchsorted(rows[order], rows[order])
    shown, rank = order[rank < RIVALS_SHOWN], rank[rank < RIVALS_SHOWN]

    columns[FIRST_RIVAL + rank, rows[shown]] = numbers[slots[shown]] + 1
    hundredths[rank, :, rows[shown]] = values[shown] * 100 + 0.5


def _number_of(world: World, entity: Entity) -> int:
    """As `Snapshot.name_of` counts."""
    return len(world.players) + entity.index + (world.agents.bodies.count if entity.type == SENTRY else 0)
