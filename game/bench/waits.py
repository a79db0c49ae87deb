"""The delay that goes with a crowd's speed."""

import numpy as np

from game.ai.agents.waiting import longest_wait, ticks_waited
from game.ai.columns import rows_where
from game.ai.space import length
from game.records.units import TICKS_PER_SECOND, tick_at
from game.runner.game import Game

_CLOSE_TILES = 6.0


class Waits:
    """Call it after every step of a game with one player."""

    def __init__(self, game: Game) -> None:
        self._world = game.world
        self._longest = 0
        self._longest_close = 0
        self._longest_gap_close = 0
        self._close_for = np.zeros(game.world.agents.bodies.count, np.int64)

    def __call__(self) -> None:
        agents, tick = self._world.agents, self._world.tick
        x, y = self._world.players[0].at
        count = len(self._close_for)
        is_close = length(agents.bodies.x[:count] - x, agents.bodies.y[:count] - y) <= _CLOSE_TILES
        self._close_for = (self._close_for + 1) * is_close
        waited_close = np.minimum(ticks_waited(agents, tick)[:count], self._close_for)
        self._longest = max(self._longest, longest_wait(agents, tick))
        self._longest_close = max(self._longest_close, int(waited_close.max()))
        for row in rows_where(is_close & agents.bodies.alive):
            since = max(tick_at(agents.minds[row].brain.now), agents.schedule.scalars.stunned_until[row])
            self._longest_gap_close = max(self._longest_gap_close, min(tick - since, self._close_for.item(row)))

    @property
    def longest(self) -> float:
        """Seconds for which any tree or query has been due."""
        return self._longest / TICKS_PER_SECOND

    @property
    def longest_close(self) -> float:
        """The most seconds of one wait that an enemy has spent within six tiles of the player."""
        return self._longest_close / TICKS_PER_SECOND

    @property
    def longest_gap_close(self) -> float:
        """The same for the time without a tick of its tree, due or not. Thinking less often cannot hide from this."""
        return self._longest_gap_close / TICKS_PER_SECOND
