"""A scenario's script for one player, turned into ordinary input."""

from collections import deque
from collections.abc import Sequence

import msgspec

from game.ai.space import Grid, direction, distance, keep_off_walls, nearest_floor
from game.content.scenarios.format import Order
from game.records.input import DODGE, GAITS, PLACE, SHOOT, STRIKE, SWAP, THROW, USE, WALK, Input, make_input
from game.records.units import Point, tick_at
from game.runner.wayfinding import Wayfinder
from game.sim.player.move import PLAYER_RADIUS
from game.sim.world import Player

_THERE = 0.01  # Tiles.


class Script:
    def __init__(self, orders: Sequence[Order], clock_start: int = 0) -> None:
        """`clock_start` is the world's own tick when the scenario begins."""
        self._clock_start = clock_start
        self._recorded: Input | None = None
        self._orders = deque(sorted(orders, key=lambda order: order.time))
        self._goal: Point | None = None
        self._watched: Point | None = None
        self._gait, self._held = WALK, 0
        self._shots: deque[Point] = deque()
        self._ways = Wayfinder()

    def input(self, tick: int, player: Player, grid: Grid) -> Input:
        pressed, aim, roll = 0, None, None
        while self._orders and tick_at(self._orders[0].time) <= tick:
            order = self._orders.popleft()
            self._remember(order)
            pressed |= DODGE * bool(order.dodge) | STRIKE * bool(order.strike) | THROW * bool(order.throw)
            pressed |= SWAP * order.swap | PLACE * bool(order.place)
            aim, roll = order.strike or order.throw or order.place or aim, order.dodge or roll
        if self._recorded:
            return self._recorded
        # A shot that comes before the gun is ready waits for it.
        if self._shots and aim is None and self._clock_start + tick >= player.shoot_at and player.motion.dodge <= 1:
            pressed, aim = pressed | SHOOT, self._shots.popleft()
            self._watched = self._watched and aim
        move = direction(player.at, roll) if roll else self._walk(player, grid)
        aim = aim or self._watched
        facing = (aim[0] - player.at[0], aim[1] - player.at[1]) if aim else direction((0, 0), move)
        return make_input(move, facing, self._gait, pressed | self._held)

    def _remember(self, order: Order) -> None:
        self._recorded = msgspec.convert(order.input, Input | None)
        if order.move:
            self._goal, self._gait, self._watched = order.move, WALK, None
        if order.gait:
            self._gait = GAITS.index(order.gait)
        if order.revive is not None:
            self._held = USE * order.revive
        if order.shoot:
            self._shots.append(order.shoot)
        self._watched = order.face or self._watched

    def _walk(self, player: Player, grid: Grid) -> Point:
        if self._goal is None:
            return 0.0, 0.0
        goal = keep_off_walls(grid, nearest_floor(grid, self._goal, player.at) or player.at, PLAYER_RADIUS)
        waypoint = self._ways.waypoint(grid, player.at, goal, PLAYER_RADIUS * 0.95)
        if waypoint is None or distance(player.at, goal) < _THERE:
            self._goal = None
            return 0.0, 0.0
        tilt = min(distance(player.at, goal) / player.pace.strides[self._gait], 1.0)
        x, y = direction(player.at, waypoint)
        return x * tilt, y * tilt
