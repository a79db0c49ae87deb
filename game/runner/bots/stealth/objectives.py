"""What a sneak goes for next: a pickup that is worth its risk, or else the safest ward, or the stairs."""

from game.ai.space import Floats, Grid, distance
from game.records.snapshot import PlayerView, Prop
from game.runner.bots.stealth.routing import cost_map
from game.runner.bots.stealth.takedowns import SILENT_GUN
from game.runner.bots.survey import Survey

_RETHINK = 360  # Ticks.
_LOYALTY = 0.6  # Multiplies the cost of what it is already going for, so that it does not dither.
_STANDING_ON = 0.2  # Tiles. A pickup that is still there is one that it has no room for.


class Objectives:
    def __init__(self) -> None:
        self.prop: Prop | None = None
        self._refused: set[int] = set()
        self._rethink_at = 0

    def has_ended(self, survey: Survey) -> bool:
        """Whether what it was going for has just been taken, broken or refused."""
        if (before := self.prop) is None:
            return False
        same = (prop for prop in survey.snapshot.props if (prop.id, prop.state) == (before.id, before.state))
        self.prop = next(same, None)
        if self.prop and before.type == "pickup" and distance(before.at, survey.me.at) < _STANDING_ON:
            self._refused.add(before.id)
            self.prop = None
        return self.prop is None

    def choose(self, survey: Survey, grid: Grid, costs: Floats) -> Prop | None:
        """`costs` is the price of a step onto each cell, in seconds."""
        if self.prop and survey.snapshot.tick < self._rethink_at:
            return self.prop
        self._rethink_at = survey.snapshot.tick + _RETHINK
        ways_on = survey.lit_wards() or [stairs for stairs in survey.props("exit") if stairs.state == "open"]
        ways_on = [prop for prop in ways_on if survey.can_reach(prop.at)]
        pickups = [prop for prop in survey.props("pickup") if prop.id not in self._refused]
        furthest = max((_worth(survey.me, prop) for prop in pickups), default=0.0)
        here = grid.index(*survey.me.at)
        wanted = [grid.index(*prop.at) for prop in ways_on] if len(ways_on) > 1 else [here]
        away = cost_map(grid, costs, {here: 0.0}, wanted, furthest / _LOYALTY)

        def cost(prop: Prop) -> float:
            return away.item(grid.index(*prop.at)) * (_LOYALTY if self.prop and prop.id == self.prop.id else 1.0)

        loot = [prop for prop in pickups if cost(prop) < _worth(survey.me, prop)]
        self.prop = min(loot or ways_on, key=cost, default=None)
        return self.prop


def _worth(me: PlayerView, pickup: Prop) -> float:
    """The seconds of walking that it would give for it."""
    worths = {
        "health": 60.0 * (0.85 - me.health),
        "ammo": 8.0 * (len(me.weapons) > 1),
        "decoy": 4.0 * (5 - me.decoys),
        "sentry": 8.0 * (not me.sentries),
        SILENT_GUN: 25.0,
    }
    return worths.get(pickup.state, 14.0)
