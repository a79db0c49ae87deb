"""The agents' bodies, as a struct of arrays: one array for each field, with an entry for each agent."""

import math

from ..clock import TICKS_PER_SECOND
from ..columns import Columns, rows_where
from ..senses import NOBODY
from ..senses.beliefs import NEVER
from ..space import Bools, Grid, Point, direction, length, unit_vector

WALL_RADIUS = 0.3  # Tiles. How near any agent's centre comes to a wall, so that all fit through doorways.
_FEW = 48  # For up to this many bodies, a plain loop is quicker than numpy.
_LIGHTEST = 1.5  # The most inverse mass that counts in a knock-back.


class Bodies(Columns):
    """Positions are in tiles, and directions are unit vectors."""

    def __init__(self) -> None:
        super().__init__()
        self.x = self.column(0.0)
        self.y = self.column(0.0)
        self.facing_x = self.column(1.0)
        self.facing_y = self.column(0.0)
        self.look_x = self.column(1.0)  # The way that it is turning to face.
        self.look_y = self.column(0.0)
        self.placed_facing_x = self.column(1.0)  # The way that it was set down.
        self.placed_facing_y = self.column(0.0)
        self.knockback_x = self.column(0.0)  # Tiles a tick.
        self.knockback_y = self.column(0.0)

        self.alive = self.column(True)
        self.health = self.column(1.0)  # A share of full health.
        self.hit_at = self.column(NEVER)  # When it was last hurt, in seconds.
        self.busy = self.column(False)  # It stands still for an action, such as an attack.
        self.frozen = self.column(False)  # It senses and thinks, but never moves or attacks.
        self.hunts = self.column(NOBODY)  # A target whose position a script gives it on every tick.

        # From its kind.
        self.faction = self.column(0)  # Those with the same number are allies.
        self.radius = self.column(0.35)
        self.inverse_mass = self.column(1.0)
        self.walk_speed = self.column(0.0)  # Tiles a second.
        self.run_speed = self.column(0.0)
        self.turn_cos = self.column(1.0)  # Of the most that it turns in a tick.
        self.turn_sin = self.column(0.0)
        self.shoots = self.column(False)

    def at(self, row: int) -> Point:
        return self.scalars.x[row], self.scalars.y[row]

    def facing(self, row: int) -> Point:
        return self.scalars.facing_x[row], self.scalars.facing_y[row]

    def allies(self, row: int) -> Bools:
        """For each row, whether it is alive and of this one's faction. That includes this one."""
        allies: Bools = self.alive & (self.faction == self.faction[row])
        return allies

    def within(self, at: Point, reach: float) -> list[int]:
        """The living whose edge is within `reach` tiles of a point."""
        (x, y), own = at, self.scalars
        if self.count > _FEW:
            return rows_where((length(self.x - x, self.y - y) <= reach + self.radius) & self.alive)
        rows = []
        for row, (its_x, radius) in enumerate(zip(self.x.tolist(), self.radius.tolist(), strict=True)):
            across, room = its_x - x, reach + radius
            if -room <= across <= room:  # Most are too far to the left or the right.
                down = own.y[row] - y
                if math.sqrt(across * across + down * down) <= room and own.alive[row]:
                    rows.append(row)
        return rows

    def standing_on(self, grid: Grid, cells: Bools) -> list[int]:
        """The living whose cells are marked. `cells` goes by `grid.index`."""
        if self.count > _FEW:
            return rows_where(cells[grid.indices(self.x, self.y)] & self.alive)
        own, marks = self.scalars, cells.data
        return [row for row in rows_where(self.alive) if marks[grid.index(own.x[row], own.y[row])]]

    def place(self, row: int, at: Point) -> None:
        self.scalars.x[row], self.scalars.y[row] = at

    def turn_toward(self, row: int, heading: Point) -> None:
        """Start turning, at its own speed."""
        self.scalars.look_x[row], self.scalars.look_y[row] = heading

    def set_facing(self, row: int, facing: Point) -> None:
        """Face that way at once. `facing` may have any length."""
        heading = direction((0, 0), facing, (1.0, 0.0))
        self.facing_x[row], self.facing_y[row] = heading
        self.placed_facing_x[row], self.placed_facing_y[row] = heading
        self.turn_toward(row, heading)

    def knock_back(self, row: int, x: float, y: float) -> None:
        """In tiles a tick, for a body of mass 1."""
        lightness = min(self.inverse_mass.item(row), _LIGHTEST)
        self.knockback_x[row] = x * lightness
        self.knockback_y[row] = y * lightness

    def kill(self, row: int) -> None:
        self.alive[row] = False
        self.health[row] = 0.0
        self.hunts[row] = NOBODY
        self.knock_back(row, 0.0, 0.0)

    def fit(self, row: int, *, radius: float, mass: float, walk: float, run: float, turn: float, shoots: bool) -> None:
        """Give it its kind's build. Speeds are in tiles a second, and `turn` in degrees a second."""
        self.radius[row] = radius
        self.inverse_mass[row] = 1 / mass
        self.walk_speed[row] = walk
        self.run_speed[row] = run
        self.turn_cos[row], self.turn_sin[row] = unit_vector(turn / TICKS_PER_SECOND)
        self.shoots[row] = shoots
