"""The bot that tries to outrun what it shoots."""

from game.ai.space import can_walk, direction, distance
from game.ai.space.geometry import along, turned
from game.records.input import RUN
from game.records.terrain import WATER
from game.records.units import Point
from game.runner.bots.base import Intent
from game.runner.bots.errands import BODY
from game.runner.bots.hand import HandAimed
from game.runner.bots.survey import Foe, Survey

_RADIUS = 5.0  # Tiles from the pack at which it circles.
_STEER = 20  # Degrees off the tangent for each tile off that circle.
_MOST_STEER = 70  # Degrees.
_STRIDE = 1.6  # Tiles of room that it wants ahead.
_PERSONAL_SPACE = 1.6  # Tiles.
_PACK = 4  # It circles this many of the nearest.
_SWERVES = (0, 25, -25, 50, -50, 75, -75)  # Degrees, in the order tried.


class Kiter(HandAimed):
    """Circle-strafes: it runs round the pack while it fires, and turns back only when it is cut off."""

    def arrive(self) -> None:
        super().arrive()
        self._spin = self.dice.pick((1, -1))

    def fight(self, survey: Survey, foes: list[Foe]) -> Intent:
        intent = super().fight(survey, foes)
        intent.gait = RUN
        for spin in (self._spin, -self._spin):
            if step := _orbit(survey, foes[:_PACK], spin):
                self._spin = spin
                intent.to = step
                break
        return intent


def _orbit(survey: Survey, pack: list[Foe], spin: int) -> Point | None:
    """The next step round the pack, or None if walls, water and enemies bar that way."""
    me = survey.me.at
    x = y = 0.0
    for foe in pack:
        x += foe.at[0] / len(pack)
        y += foe.at[1] / len(pack)
    outward = max(-_MOST_STEER, min(_MOST_STEER, round((_RADIUS - pack[0].gap) * _STEER)))
    way = turned(direction(me, (x, y), (1.0, 0.0)), spin * (90 + outward))
    space = min(_PERSONAL_SPACE, pack[0].gap)
    for swerve in _SWERVES:
        step = along(me, turned(way, swerve), _STRIDE)
        wades_in = survey.grid.has(*step, WATER) and not survey.grid.has(*me, WATER)
        is_crowded = any(distance(step, foe.at) < space for foe in pack)
        if not wades_in and not is_crowded and can_walk(survey.grid, me, step, BODY):
            return step
    return None
