"""Draws the world from snapshots."""

from collections.abc import Callable

import pygame

from game.ai.problems import Problem
from game.ai.space import Grid
from game.records.bundle import Bundle
from game.records.snapshot import Snapshot, Stage
from game.records.terrain import snapshot_grid
from game.records.units import Point
from game.view.art.sprites import Sprites
from game.view.camera import Camera
from game.view.playback import Playback
from game.view.widgets import theme
from game.view.widgets.ui import scale_for
from game.view.world.callouts import Bubble, draw_bubbles, place_bubbles
from game.view.world.cones import mark_floor, view_cones
from game.view.world.figures import draw_figures
from game.view.world.ground import Ground
from game.view.world.lighting import Lighting
from game.view.world.lobs import draw_lobs
from game.view.world.marks import draw_marks
from game.view.world.moment import Moment
from game.view.world.particles import draw_particles, draw_shots, shake
from game.view.world.rings import draw_rings
from game.view.world.sight import Sight
from game.view.world.tells import draw_windups
from game.view.world.wards import draw_ward_rings


class Renderer:
    """It always holds a snapshot, so there is always something to draw."""

    stage: Stage
    playback: Playback
    grid: Grid  # The level as of the latest snapshot.

    def __init__(self, stage: Stage, bundle: Bundle, snapshot: Snapshot) -> None:
        self.reveal = False  # Show unexplored rooms, and enemies that no player can see.
        self.covered: list[pygame.Rect] = []  # Where something will be drawn over the world.
        self._bubbles: list[Bubble] = []
        self.underlay: Callable[[pygame.Surface], None] | None = None  # Draws on the floor, beneath the figures.
        self.stage, self.sprites = stage, Sprites(bundle)
        self._bundle, self._ground, self._lighting = bundle, Ground(stage.level, bundle), Lighting()
        self.sight = Sight(stage.level.width, stage.level.height)
        self.reset(snapshot)

    @property
    def snapshot(self) -> Snapshot:
        return self.playback.current

    @property
    def problems(self) -> list[Problem]:
        """Art found to be broken so far. Placeholders are drawn for them."""
        return self._ground.problems + self.sprites.problems

    def take(self, snapshot: Snapshot, stage: Stage | None = None, bundle: Bundle | None = None) -> None:
        """Take each tick's snapshot, in order. Pass the stage and bundle whenever they may have changed."""
        old, stage, bundle = self.stage, stage or self.stage, bundle or self._bundle
        new_files = bundle is not self._bundle and bundle.files != self._bundle.files
        new_level = stage is not old and (stage.level, stage.floor, stage.seed) != (old.level, old.floor, old.seed)
        self.stage, self._bundle = stage, bundle
        if new_files:
            self.sprites = Sprites(bundle)
        if new_files or new_level:
            self._ground = Ground(stage.level, bundle)
        if new_level:
            self.sight = Sight(stage.level.width, stage.level.height)
            self.reset(snapshot)
            return
        last = self.snapshot
        self.playback.take(snapshot)
        if snapshot.edits != last.edits or (
            snapshot.props is not last.props and _blockers(snapshot) != _blockers(last)
        ):
            self.grid = snapshot_grid(stage.level, snapshot)

    def reset(self, snapshot: Snapshot) -> None:
        """Jump to a snapshot, with no effects left over and no gliding. What was explored stays so."""
        self.playback = Playback(snapshot)
        self.grid = snapshot_grid(self.stage.level, snapshot)

    def player_at(self, index: int, alpha: float = 1.0) -> Point:
        """Where a player is drawn, for the camera to follow. The map's centre if there is no such player."""
        if 0 <= index < len(self.snapshot.players):
            return self.playback.player_at(index, alpha)
        return self.stage.level.width / 2, self.stage.level.height / 2

    def enemy_at(self, index: int, alpha: float = 1.0) -> Point:
        x, y = self.playback.enemies_at(alpha)[:, index].tolist()
        return x, y

    def draw(self, surface: pygame.Surface, camera: Camera, alpha: float = 1.0) -> None:
        """Fill the camera's viewport. `alpha` runs from 0, the snapshot before the latest, to 1, the latest."""
        if not camera.viewport:
            return
        alpha = max(0.0, min(1.0, alpha))
        camera.jolt = shake(self.playback, self.playback.now(alpha))
        eyes = [self.player_at(index, alpha) for index, player in enumerate(self.snapshot.players) if player.present]
        sight = self.sight if eyes and not self.reveal else None
        if sight:
            sight.look(self.grid, eyes)
        moment = Moment(self.stage, self.playback, self.grid, self.sprites, sight, camera, alpha)
        outer = surface.get_clip()
        surface.set_clip(camera.viewport)
        surface.fill(theme.INK)
        self._ground.draw(surface, moment)
        cones = view_cones(moment)
        mark_floor(surface, moment, cones)
        if self.underlay:
            self.underlay(surface)
        draw_figures(surface, moment)
        self._lighting.draw(surface, moment, cones)
        # These give their own light.
        for layer in (draw_ward_rings, draw_windups, draw_rings, draw_shots, draw_lobs, draw_particles, draw_marks):
            layer(surface, moment)
        self._bubbles = place_bubbles(moment, scale_for(surface.size), self.covered)
        self.draw_callouts(surface)
        surface.set_clip(outer)

    def draw_callouts(self, surface: pygame.Surface) -> None:
        """Part of `draw`. Call it again after drawing over the world, to bring them back on top."""
        draw_bubbles(surface, self._bubbles)


def _blockers(snapshot: Snapshot) -> list[tuple[int, Point, str]]:
    return [(prop.id, prop.at, prop.state) for prop in snapshot.props if prop.type in ("door", "crate")]
