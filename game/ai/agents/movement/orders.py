"""Where each agent is going. Nothing else starts, changes or ends a move.

A node gives an order through `Agent.move_to`, and `moving.move` carries it out on every tick until it is stopped.
"""

from typing import NamedTuple

import numpy as np

from ...columns import Columns
from ...senses import NOBODY
from ...space import Bools, Floats, Ints, Point, length
from ..entity import Place

ROUGHLY = 3.0  # Tiles. A move that ends this far short of its goal, or more, needs no clear way to it.
PROGRESS_EVERY = 30  # Ticks between two checks for a stall.

_PROGRESS_TILES = 0.2
_BLOCKED_AFTER = 3  # Stalls in a row.


class MoveStyle(NamedTuple):
    gait: str = "walk"  # Or "run".
    within: float = 0.12  # Tiles from the goal that count as there.
    stay: bool = False  # Go on following the goal after arriving, without waking the tree.
    watch: bool = False  # Face the target when near it, in sight of it or stopped.
    shun_light: bool = False


class MoveOrders(Columns):
    def __init__(self) -> None:
        super().__init__()
        # The order. A goal that follows a target is an offset from where the agent believes that target to be.
        self.token = self.column(0)  # 0: it has none.
        self.destinations: dict[int, Place] = {}  # By row: the goal as the tree gave it.
        self.follows = self.column(NOBODY)
        self.goal_x = self.column(0.0)
        self.goal_y = self.column(0.0)
        self.stride = self.column(0.0)  # Tiles a tick.
        self.runs = self.column(False)
        self.within = self.column(0.0)
        self.stays = self.column(False)
        self.watches = self.column(False)
        self.shuns_light = self.column(False)

        # The plan.
        self.nudge_x = self.column(0.0)  # From the goal to where a body can stand.
        self.nudge_y = self.column(0.0)
        self.waypoint_x = self.column(0.0)
        self.waypoint_y = self.column(0.0)
        self.direct = self.column(False)  # Nothing is in the way, so it steers for the goal itself.
        self.plan_at = self.column(0)  # The tick of the next plan.

        # The progress.
        self.arrived = self.column(False)
        self.stalls = self.column(0)
        self.checked_x = self.column(0.0)  # Where it was at the last check.
        self.checked_y = self.column(0.0)

        # In a throng: its last step, and the tick on which it takes that again.
        self.step_x = self.column(0.0)
        self.step_y = self.column(0.0)
        self.repeat_at = self.column(0)

    # For a node's verbs.

    def start(self, row: int, token: int, style: MoveStyle) -> None:
        self.scalars.token[row] = token
        self.scalars.within[row] = style.within
        self.scalars.stays[row] = style.stay
        self.scalars.watches[row] = style.watch
        self.scalars.shuns_light[row] = style.shun_light

    def aim(self, row: int, destination: Place, follows: int, offset: Point) -> None:
        self.destinations[row] = destination
        self.scalars.follows[row] = follows
        self.scalars.goal_x[row], self.scalars.goal_y[row] = offset

    def set_pace(self, row: int, stride: float, runs: bool) -> None:
        self.scalars.stride[row] = stride
        self.scalars.runs[row] = runs

    def forget_path(self, row: int, first_waypoint: Point | None) -> None:
        """The goal is a new one. Until it has a plan, the agent heads for `first_waypoint`, or else its old one."""
        self.scalars.plan_at[row] = 0
        self.scalars.nudge_x[row] = self.scalars.nudge_y[row] = 0.0
        self.scalars.direct[row] = False
        self.scalars.arrived[row] = False
        self.scalars.stalls[row] = 0
        if first_waypoint:
            self.scalars.waypoint_x[row], self.scalars.waypoint_y[row] = first_waypoint

    def stop(self, row: int, token: int) -> Place | None:
        """Returns where it was going. A token that another has replaced does nothing, and gives None."""
        if self.scalars.token[row] != token:
            return None
        self.scalars.token[row] = 0
        return self.destinations.pop(row, None)

    def stop_following(self, row: int, anchor: Point) -> None:
        """The target that its goal followed is gone. Until its tree gives it another goal, it makes for the spot."""
        self.scalars.follows[row] = NOBODY
        self.scalars.goal_x[row] += anchor[0]
        self.scalars.goal_y[row] += anchor[1]

    def anchored_goal(self, row: int) -> tuple[int, Point]:
        """The target that its goal follows, or NOBODY, and the offset."""
        return self.scalars.follows[row], (self.scalars.goal_x[row], self.scalars.goal_y[row])

    def is_held_up(self, row: int) -> bool:
        return bool(self.scalars.token[row] and self.scalars.stalls[row])

    def is_blocked(self, row: int) -> bool:
        return bool(self.scalars.stalls[row] >= _BLOCKED_AFTER)

    # For navigation and path following.

    def set_nudge(self, row: int, x: float, y: float) -> None:
        self.scalars.nudge_x[row] = x
        self.scalars.nudge_y[row] = y

    def set_plan(self, row: int, waypoint: Point, direct: bool, renew_at: int) -> None:
        self.scalars.waypoint_x[row], self.scalars.waypoint_y[row] = waypoint
        self.scalars.direct[row] = direct
        self.scalars.plan_at[row] = renew_at

    def await_plan(self, row: int, meanwhile: Point, ask_at: int) -> None:
        """Its way is still being searched for. Getting nowhere until then is no stall."""
        self.set_plan(row, meanwhile, False, ask_at)
        self.scalars.stalls[row] = 0

    def replan(self, rows: Ints | slice | int, by_tick: int = 0) -> None:
        self.plan_at[rows] = np.minimum(self.plan_at[rows], by_tick)

    def put_off_plans(self, rows: Ints | int, until: int) -> None:
        self.plan_at[rows] = until

    def set_arrived(self, rows: Ints, arrived: Bools) -> Ints:
        """Returns the rows whose moves have just ended by it."""
        ended: Ints = rows[arrived & ~self.arrived[rows] & ~self.stays[rows]]
        self.arrived[rows] = arrived
        return ended

    def keep_steps(self, x: Floats, y: Floats, until: int) -> None:
        self.step_x[:], self.step_y[:], self.repeat_at[:] = x, y, until

    def has_steps_for(self, tick: int) -> bool:
        return bool(self.repeat_at.item(self.repeat_at.argmax()) == tick)

    def check_progress(self, rows: Ints, x: Floats, y: Floats, walking: Bools) -> Ints:
        """Count a stall for each walker that has got nowhere. Returns the rows that have just become blocked."""
        enough = np.minimum(self.stride[rows] * (PROGRESS_EVERY / 4), _PROGRESS_TILES)
        stalled = walking & (length(x - self.checked_x[rows], y - self.checked_y[rows]) <= enough)
        self.stalls[rows] = (self.stalls[rows] + 1) * stalled
        self.checked_x[rows] = x
        self.checked_y[rows] = y
        blocked: Ints = rows[self.stalls[rows] == _BLOCKED_AFTER]
        return blocked
