"""Everything about one drawn frame that more than one layer of the picture needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.ai.space import Grid
from game.records.snapshot import (
    ALERT,
    AWARENESS,
    FACING_X,
    FACING_Y,
    HEALTH,
    POSE,
    POSE_SINCE,
    Look,
    PlayerView,
    Prop,
    Stage,
)
from game.records.units import JUMP_POSE, JUMP_TICKS, MILLI, TICKS_PER_SECOND, Point
from game.view.art.sprites import Sheet, Sprites
from game.view.camera import ART_PX, Camera
from game.view.playback import Effect, Playback
from game.view.world.sight import Sight

PLAIN_LOOK = Look("", "#aab4c2", 0.35, ())  # For a kind that the Stage does not list.
_MARGIN = 3.0  # Tiles beyond the view from which a tall sprite can still reach into it.
_JUMP_HEIGHT = 1.3  # Tiles.


def lift(pose: str, seconds: float) -> float:
    """How far off the floor a body is drawn, in tiles. A jump follows a parabola."""
    if pose != JUMP_POSE:
        return 0.0
    share = min(max(seconds * TICKS_PER_SECOND / JUMP_TICKS, 0.0), 1.0)
    return _JUMP_HEIGHT * 4 * share * (1 - share)


class Body(NamedTuple):
    """An enemy in view."""

    number: int  # Its index in the Crowd.
    x: float
    y: float
    left: int  # Its position in pixels.
    top: int
    turn: float  # Full turns clockwise from east.
    health: float
    alert: int
    awareness: float
    pose: str
    pose_seconds: float
    look: Look
    sheet: Sheet


@dataclass
class Moment:
    stage: Stage
    playback: Playback
    grid: Grid
    sprites: Sprites
    sight: Sight | None  # None while everything is revealed.
    camera: Camera
    alpha: float

    def __post_init__(self) -> None:
        snapshot = self.playback.current
        self.now = self.playback.now(self.alpha)
        self.seconds = self.now / TICKS_PER_SECOND
        self.tile_px = self.camera.tile_px
        self.dot = max(1, round(self.tile_px / ART_PX))  # The size of one pixel of the art.
        self.origin = self.camera.origin
        self._bounds = self.camera.bounds(_MARGIN)
        self.players: list[tuple[PlayerView, Point]] = [
            (player, self.playback.player_at(index, self.alpha))
            for index, player in enumerate(snapshot.players)
            if player.present
        ]
        self.props: list[Prop] = [
            prop for prop in snapshot.props if self.in_view(prop.at) and self.has_explored(prop.at)
        ]
        self.sentries = [
            sentry for sentry in snapshot.sentries if self.in_view(sentry.at) and self.has_explored(sentry.at)
        ]
        self.bodies = self._bodies_in_view()
        self._effects: dict[str, list[tuple[Effect, float]]] = {}
        for effect in self.playback.effects:
            if (age := effect.age(self.now)) < effect.lifetime:
                self._effects.setdefault(effect.event.type, []).append((effect, age))

    def effects(self, type: str, most: int | None = None, anywhere: bool = False) -> Iterator[tuple[Effect, float]]:
        """Effects that can reach into the view, with their ages, newest first."""
        showing = reversed(self._effects.get(type, ()))
        near = (pair for pair in showing if anywhere or self.in_view(pair[0].at, pair[0].event.radius or 0.0))
        return islice(near, most)

    def to_screen(self, at: Point) -> tuple[int, int]:
        return self.origin[0] + round(at[0] * self.tile_px), self.origin[1] + round(at[1] * self.tile_px)

    def in_view(self, at: Point, radius: float = 0.0) -> bool:
        left, top, right, bottom = self._bounds
        return left - radius < at[0] < right + radius and top - radius < at[1] < bottom + radius

    def has_explored(self, at: Point) -> bool:
        return self.sight is None or self.sight.has_explored(at)

    def in_sight(self, places: list[Point]) -> list[bool]:
        if self.sight is None or not places:
            return [True] * len(places)
        seen: list[bool] = self.sight.sees(*np.array(places).T).tolist()
        return seen

    def look_of(self, name: str | None) -> Look | None:
        """None unless it is an enemy's name."""
        index = self.playback.enemy_index(name)
        return None if index is None else self.stage.looks.get(self.playback.current.enemies.kinds[index], PLAIN_LOOK)

    def _bodies_in_view(self) -> list[Body]:
        crowd, (left, top, right, bottom) = self.playback.current.enemies, self._bounds
        x, y = self.playback.enemies_at(self.alpha)
        shown = np.flatnonzero((x > left) & (x < right) & (y > top) & (y < bottom))
        if self.sight is not None:
            # The dead stay where they were last seen to be.
            shown = shown[self.sight.sees(x[shown], y[shown]) | (crowd.columns[HEALTH, shown] <= 0)]
        x, y, columns, numbers = x[shown], y[shown], crowd.columns[:, shown], shown.tolist()
        kinds = [crowd.kinds[number] for number in numbers]
        looks = {kind: self.stage.looks.get(kind, PLAIN_LOOK) for kind in set(kinds)}
        sheets = {kind: self.sprites.creature(look) for kind, look in looks.items()}
        fields = (
            numbers,
            x.tolist(),
            y.tolist(),
            (np.rint(x * self.tile_px).astype(int) + self.origin[0]).tolist(),
            (np.rint(y * self.tile_px).astype(int) + self.origin[1]).tolist(),
            (np.arctan2(columns[FACING_Y], columns[FACING_X]) / (2 * np.pi)).tolist(),
            (columns[HEALTH] / MILLI).tolist(),
            columns[ALERT].tolist(),
            (columns[AWARENESS] / MILLI).tolist(),
            [crowd.poses[pose] for pose in columns[POSE].tolist()],
            ((self.now - columns[POSE_SINCE]) / TICKS_PER_SECOND).tolist(),
            [looks[kind] for kind in kinds],
            [sheets[kind] for kind in kinds],
        )
        return list(map(Body._make, zip(*fields, strict=True)))
