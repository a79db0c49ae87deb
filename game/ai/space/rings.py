"""Dijkstra's algorithm, one ring of cells at a time, so that it can stop and carry on.

No step is shorter than one tile. So once everything within `reach` tiles is settled, nothing can shorten the way to
a cell of the frontier that is within `reach + 1`, and that whole ring is settled together, in any order. No heap is
needed (this is Dial's algorithm, with buckets one tile wide). The work is in proportion to the cells visited: a maze
has rings of a few cells, which a loop handles, and a hall has rings of hundreds, which numpy does.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .grid import Grid
from .moves import MOVES, STRAIGHT, UNREACHED

_FEW = 48  # Below this many cells in the frontier, a plain loop is quicker than numpy.


class RingSearch:
    """The costs from one cell of the grid. `costs` is looked up by `grid.index`, and has only the settled ones."""

    def __init__(self, grid: Grid, source: int, stopped_by: int) -> None:
        self._exits = grid.cached(stopped_by, "exits", lambda: _Exits(grid, stopped_by))
        self.costs = np.full(len(grid.cells), UNREACHED, np.int32)
        self.visited: list[int] = []  # For each reach so far, how many cells are within it.
        # The cells that have been touched and not settled, with the best cost so far of each.
        self._frontier = [source]
        self._tentative = np.zeros(1, np.int32)
        self.grow(lambda: bool(self.visited))

    @property
    def reach(self) -> int:
        """Every cell within this many tiles of walking is settled."""
        return len(self.visited) - 1

    @property
    def finished(self) -> bool:
        return not self._frontier

    def grow(self, enough: Callable[[], bool]) -> None:
        """Settle ring after ring until `enough()`, or until there is nothing left."""
        if self.finished or enough():
            return
        frontier = self._frontier
        self.costs[frontier] = self._tentative
        total = self.visited[-1] if self.visited else 0
        while True:
            settle = self._settle_few if len(frontier) < _FEW else self._settle_many
            frontier, settled = settle(frontier, len(self.visited) * STRAIGHT)
            total += settled
            self.visited.append(total)
            if not frontier or enough():
                break
        self._frontier = frontier
        self._tentative = self.costs[frontier]
        self.costs[frontier] = UNREACHED

    def _settle_few(self, frontier: list[int], limit: int) -> tuple[list[int], int]:
        """Settle the frontier's cells that cost at most `limit`. Returns the new frontier, and how many they were."""
        costs = self.costs.data
        exits = self._exits
        later = []
        settled = 0
        for cell in frontier:
            cost = costs[cell]
            if cost > limit:
                later.append(cell)
                continue
            settled += 1
            for step, price in exits.moves[exits.of_cell[cell]]:
                old = costs[cell + step]
                if cost + price < old:
                    costs[cell + step] = cost + price
                    if old == UNREACHED:
                        later.append(cell + step)
        return later, settled

    def _settle_many(self, frontier: list[int], limit: int) -> tuple[list[int], int]:
        """`_settle_few`, with arrays."""
        costs = self.costs
        exits = self._exits
        cells = np.array(frontier)
        in_ring = costs[cells] <= limit
        ring = cells[in_ring]
        allowed = exits.allowed.take(np.frombuffer(exits.of_cell, np.uint8)[ring], axis=0)
        neighbours = (ring[:, None] + exits.steps)[allowed]
        offers = (costs[ring][:, None] + exits.prices)[allowed]
        new = np.sort(neighbours[costs[neighbours] == UNREACHED])
        new = np.concatenate([new[:1], new[1:][new[1:] != new[:-1]]])  # Each once, far quicker than by `np.unique`.
        np.minimum.at(costs, neighbours, offers)
        return cells[~in_ring].tolist() + new.tolist(), len(ring)


class _Exits:
    """Which of the eight moves can be made from each cell: a byte for each, with a bit for each move."""

    def __init__(self, grid: Grid, stopped_by: int) -> None:
        free = np.pad((grid.flags & stopped_by) == 0, 2)

        def beside(across: int, down: int) -> NDArray[np.bool_]:
            return free[1 + down : grid.height + 3 + down, 1 + across : grid.width + 3 + across]

        exits = np.zeros((grid.height + 2, grid.stride), np.uint8)
        for bit, (across, down, _) in enumerate(MOVES):
            possible = beside(across, down)
            if across and down:
                possible = possible & beside(across, 0) & beside(0, down)
            exits |= possible * np.uint8(1 << bit)
        self.of_cell = exits.tobytes()

        moves = [(across + down * grid.stride, price) for across, down, price in MOVES]
        self.steps = np.array([step for step, _ in moves])
        self.prices = np.array([price for _, price in moves], np.int32)
        # For each value of the byte, its moves: as a list, and as a mask over `steps`.
        self.moves = [[move for bit, move in enumerate(moves) if byte >> bit & 1] for byte in range(256)]
        self.allowed = (np.arange(256)[:, None] >> np.arange(8) & 1) == 1
