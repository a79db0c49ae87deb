"""A stretch of a reel as pictures, drawn with no window."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame

from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.winding import wind
from game.overlay import Overlay, Subject
from game.records.commands import values_set
from game.records.frame import Frame
from game.records.snapshot import HEALTH, Snapshot, X, Y
from game.records.units import MILLI, Point, tick_at
from game.runner.replaying.follower import Follower
from game.runner.replaying.frame_source import Recorded, Reel
from game.view import Camera, Renderer, Ui
from game.view.heads_up.notices import Toasts, draw_notice
from game.view.widgets import theme

SIZE = 960, 540
_MARGIN = 2.0  # Tiles kept between the action and the picture's edge.
_CAPTION_TICKS = tick_at(3)
_LOOK_EVERY = 6  # Ticks.


class Shot(NamedTuple):
    start: int
    centre: Point


class Clip:
    """Ticks `first` to `last` of `reel`, which is `original` or a fork of it. It is about `enemy`, or the player."""

    def __init__(
        self, original: Recorded, reel: Reel, first: int, last: int, overlay: bool, enemy: str | None = None
    ) -> None:
        first = reel.nearest(first)
        last = max(first, reel.nearest(last, backward=True))
        self.unscored: str | None = None  # Why some pictures lack per-point scores.
        self.original, self.reel, self.first, self.last, self.enemy = original, reel, first, last, enemy
        self.overlay = Overlay(Toasts())
        self.overlay.open = overlay
        self.overlay.select(enemy)
        self._surface, self._ui, self._camera = pygame.Surface(SIZE, depth=32), Ui(), Camera(SIZE)
        self._camera.shakes = False
        self._camera.fit(SIZE, self.overlay.viewport(self._surface.get_rect(), SIZE))
        frame = reel.frame(first)
        self._renderer = Renderer(frame.stage, original.bundle_at(first), frame.snapshot)
        self._renderer.reveal = True
        self._follower = Follower()
        self.shots = list(self._plan())

    def copy_choices(self, other: Overlay) -> None:
        """Show the tab and layers that another overlay shows."""
        self.overlay.choices = copy.deepcopy(other.choices)

    def pictures(self, every: int, rehearsal: bool = False) -> Iterator[pygame.Surface]:
        """The same surface, drawn again for every so many ticks. A rehearsal leaves the overlay's choices alone."""
        reel, overlay, renderer = self.reel, self.overlay, self._renderer
        overlay.choices.layers.discard("Futures")  # A clip is not paused.
        choices, caption = copy.deepcopy(overlay.choices), (0, "")
        wind(reel, self.first, self.original.bundle_at(self.first), renderer, overlay)
        minds = reel.minds_at(self.first)
        for tick in range(self.first, self.last + 1):
            if reel.nearest(tick) != tick:
                continue
            frame = reel.frame(tick)
            if tick > self.first and reel.nearest(tick - 1) != tick - 1:
                wind(reel, tick, self.original.bundle_at(tick), renderer, overlay)
                minds = reel.minds_at(tick)
            elif tick > self.first:
                renderer.take(frame.snapshot, frame.stage, self.original.bundle_at(tick))
                minds.take(frame)
                overlay.take(frame)
            caption = (tick + _CAPTION_TICKS, words) if (words := _edit_in(frame)) else caption
            if (tick - self.first) % every == 0:
                subject = Subject(frame, minds, paused=True)
                for _ in range(2 if tick == self.first else 1):  # Panels lay themselves out by the picture before.
                    self._draw(subject, caption[1] if tick < caption[0] else "")
                yield self._surface
        if rehearsal:
            overlay.choices = choices

    def _draw(self, subject: Subject, caption: str) -> None:
        ui, camera, overlay, frame = self._ui, self._camera, self.overlay, subject.frame
        camera.follow(next(shot for shot in reversed(self.shots) if shot.start <= frame.tick).centre)
        camera.confine(frame.stage.level.width, frame.stage.level.height)
        self._renderer.draw(self._surface, camera)
        ui.begin(self._surface)
        if overlay.open:
            if self.enemy in frame.snapshot.enemies.names:
                overlay.select(self.enemy)
            if not self.reel.kept_before(frame.tick):
                self.original.again.reach(frame.tick)
            game = self._follower.reach(self.reel, frame.tick, float("inf"))
            obstacle = None if game else self.original.again.obstacle_at(frame.tick)
            self.unscored = self.unscored or obstacle
            overlay.tuner.kept = dict(self.original.overrides_at(self.first))
            reason = "" if game else f"Sliders and per-point scores are unavailable: {obstacle}."
            overlay.draw(ui, replace(subject, game=game, reason=reason), self._renderer, camera)
            view = camera.viewport.inflate(-ui.px(24), -ui.px(24))
            clock = pygame.Rect(view.x, view.bottom - ui.px(20), view.width, ui.px(20))
            ui.text(minutes(frame.tick, 1), clock, theme.TEXT, 16, outlined=True)
            if caption:
                draw_notice(ui, view, caption, theme.GOLD, 22)
        ui.end()

    def _plan(self) -> Iterator[Shot]:
        """The camera stands still for as long as the action stays in the picture, and then cuts."""
        reach = np.array(self._camera.viewport.size) / self._camera.tile_px - 2 * _MARGIN
        start, level, box = self.first, None, np.empty((0, 2))
        for tick in range(self.first, self.last + 1, _LOOK_EVERY):
            stage, snapshot = self.reel.history(self.reel.nearest(tick), 1)[0]
            places = self._action(snapshot, reach, (stage.level.width / 2, stage.level.height / 2))
            grown = np.concatenate([box, places])
            if len(box) and (stage.level is not level or (np.ptp(grown, axis=0) > reach).any()):
                yield Shot(start, tuple(box.mean(axis=0).tolist()))
                start, grown = tick, places
            level, box = stage.level, np.array([grown.min(axis=0), grown.max(axis=0)])
        yield Shot(start, tuple(box.mean(axis=0).tolist()))

    def _action(self, snapshot: Snapshot, reach: np.ndarray, otherwise: Point) -> np.ndarray:
        """The places to keep in view: the enemy, and as much of the way to the player as leaves it room to move."""
        player = np.array(snapshot.players[0].at if snapshot.players else otherwise)
        crowd = snapshot.enemies
        if self.enemy not in crowd.names or crowd.columns[HEALTH, row := crowd.names.index(self.enemy)] <= 0:
            return player[None]
        enemy = crowd.columns[[X, Y], row] / MILLI
        return np.array([enemy, np.clip(player, enemy - 0.6 * reach, enemy + 0.6 * reach)])


def _edit_in(frame: Frame) -> str:
    moved = [change for command in frame.commands for change in values_set(command).items()]
    if not moved:
        return ""
    key, value = moved[-1]
    key = key.split(".", 1)[-1]
    if value is None:
        return f"{key} is reset"
    return f"{key} = {f'{value:g}' if isinstance(value, float) else str(value).lower()}"
