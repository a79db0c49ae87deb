"""A gunfight: whom to shoot, with what, and where to stand meanwhile."""

from game.ai.rng import Rng
from game.ai.space import can_walk, direction, distance, unit_vector
from game.ai.space.geometry import along, dot, turned
from game.records.input import RUN, SHOOT, SWAP, WALK
from game.records.snapshot import HEALTH, PlayerView
from game.records.terrain import WATER
from game.records.units import Point
from game.runner.bots.base import THINK_EVERY, Intent
from game.runner.bots.errands import BODY, step_to
from game.runner.bots.reflexes import REACTION
from game.runner.bots.survey import Foe, Survey

_AIM_ERROR = 12  # Degrees either way, at most.
_LEAD = 2.0  # Ticks that a shot takes for each tile, roughly.
_COMFORT, _TOO_FAR = 4.0, 7.5  # Tiles: it backs away inside the first, and closes in beyond the second.
_WOUNDED, _MOBBED = 0.4, 3  # It runs below this health, or from this many.
_STEP = 1.3
_WADING = 0.6  # Tiles of distance from an enemy that it would give up to stay out of water.
_WAYS = [unit_vector(degrees) for degrees in range(0, 360, 45)]
_SHORT_GUNS = {"shotgun": 4.5}  # Tiles within which they are worth their ammunition.
_SWAP_EVERY, _STALEMATE, _TRUCE = 24, 1500, 360  # Ticks.


class Combat:
    """`turn_cost` is how many tiles nearer an enemy behind must be to be shot before one in front."""

    def __init__(self, dice: Rng, turn_cost: float = 0.0) -> None:
        self._dice = dice
        self._turn_cost = turn_cost
        self._target, self._ready_at = -1, 0
        self._seen: tuple[Point, int] = ((0.0, 0.0), 0)
        self._way: Point = (0.0, 0.0)
        self._empty: set[str] = set()
        self._endless: set[str] = set()
        self._toll = (0, 0.0)
        self._fruitless = self._truce_until = 0
        self._swap_at = self._pickups = 0

    def worth_fighting(self, survey: Survey, foes: list[Foe]) -> list[Foe]:
        """After a long fight that harms nobody for good, it leaves the distant ones alone for a while."""
        tick, health = survey.snapshot.tick, survey.snapshot.enemies.columns[HEALTH]
        toll = int((health == 0).sum()), -min((foe.health for foe in foes if foe.look.boss), default=1.0)
        self._fruitless = 0 if toll > self._toll else self._fruitless + THINK_EVERY * bool(foes)
        self._toll = max(toll, self._toll)
        if self._fruitless > _STALEMATE:
            self._fruitless, self._truce_until = 0, tick + _TRUCE
        return [foe for foe in foes if tick >= self._truce_until or foe.gap < _COMFORT]

    def fight(self, survey: Survey, foes: list[Foe]) -> Intent:
        """`foes` are in line, nearest first."""
        tick, me = survey.snapshot.tick, survey.me
        target = min(foes, key=lambda foe: self._lateness(foe) + self._turning(me, foe))
        if target.row != self._target or tick > self._seen[1] + 4 * REACTION:
            # It takes twice as long to answer what comes from behind.
            behind = dot(me.facing, direction(me.at, target.at)) < 0
            self._target, self._ready_at = target.row, tick + REACTION * (1 + behind)
            self._seen = target.at, tick
        aim = self._aim(me.at, target, tick)
        to = self._footwork(survey, target, foes)
        pressing = [foe for foe in foes if foe.gap < _COMFORT and foe.alert == "combat"]
        gait = RUN if len(pressing) >= (1 if me.health < _WOUNDED else _MOBBED) else WALK
        if tick < self._ready_at:
            return Intent(to, along(me.at, me.facing, 5), gait)
        if self._should_swap(survey, target):
            return Intent(to, aim, gait, SWAP)
        # To fire an empty gun would change to the first loaded one, and it would never get round to the later ones.
        return Intent(to, aim, gait, SHOOT if me.ammo else 0)

    def _lateness(self, foe: Foe) -> float:
        """The lowest is shot first."""
        return foe.gap + 2 * foe.health - 2 * (foe.row == self._target) - 4 * (foe.alert == "combat")

    def _turning(self, me: PlayerView, foe: Foe) -> float:
        return self._turn_cost * (1 - dot(me.facing, direction(me.at, foe.at))) / 2

    def _aim(self, start: Point, target: Foe, tick: int) -> Point:
        (was_at, then), self._seen = self._seen, (target.at, tick)
        lead = distance(was_at, target.at) / max(tick - then, 1) * (target.gap * _LEAD + 3) * self._dice.share()
        ahead = along(target.at, direction(was_at, target.at), lead)
        error = self._dice.below(_AIM_ERROR + 1) - self._dice.below(_AIM_ERROR + 1)
        return along(start, turned(direction(start, ahead, (1.0, 0.0)), error), max(target.gap, 2.0))

    def _footwork(self, survey: Survey, target: Foe, foes: list[Foe]) -> Point | None:
        me = survey.me.at
        near = [foe.at for foe in foes[:5] if foe.gap < _COMFORT + foe.look.radius and foe.pose != "stunned"]
        if not near:
            return step_to(survey, target.at) if target.gap > _TOO_FAR else None

        def appeal(way: Point) -> float:
            room = can_walk(survey.grid, me, along(me, way, _STEP * 2.5), BODY)
            step = along(me, way, _STEP)
            wet = survey.grid.has(*step, WATER)
            return min(distance(step, at) for at in near) + 0.5 * room + 0.3 * dot(way, self._way) - _WADING * wet

        ways = [way for way in _WAYS if can_walk(survey.grid, me, along(me, way, _STEP), BODY)]
        self._way = max(ways, key=appeal, default=(0.0, 0.0))
        return along(me, self._way, _STEP)

    def _should_swap(self, survey: Survey, target: Foe) -> bool:
        me, tick = survey.me, survey.snapshot.tick
        if self._pickups != (pickups := len(survey.props("pickup"))):
            self._pickups = pickups
            self._empty.clear()  # It may have found ammunition.
        if me.ammo == 0:
            self._empty.add(me.weapon)
        if me.ammo < 0:
            self._endless.add(me.weapon)  # And so the weakest.
        loaded = (gun for gun in me.weapons if gun not in self._empty and gun not in self._endless)
        good = [gun for gun in loaded if target.gap < _SHORT_GUNS.get(gun, 99)]
        if me.weapon in (good or self._endless) or tick < self._swap_at:
            return False
        self._swap_at = tick + _SWAP_EVERY
        return True
