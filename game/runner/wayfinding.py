"""A way for a scripted player or a bot, without a long frame on a great map."""

from game.ai.space import Grid, Point, can_walk, next_waypoint, region_at
from game.ai.space.long_paths import LongPaths

_CELLS = 128 * 128  # That one call may visit.


class Wayfinder:
    """Keeps one player's long searches. Ask it at most once a tick."""

    def __init__(self) -> None:
        self._paths = LongPaths()

    def waypoint(self, grid: Grid, start: Point, goal: Point, radius: float) -> Point | None:
        """As `next_waypoint`, but on a great map it is `start` until the search has come that far."""
        if grid.width * grid.height <= _CELLS:
            return next_waypoint(grid, start, goal, radius)
        if can_walk(grid, start, goal, radius):
            return goal
        if region_at(grid, start) != region_at(grid, goal):
            return None
        self._paths.carry_on(grid, _CELLS)
        return self._paths.find(grid, start, goal, radius) or start
