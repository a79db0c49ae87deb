"""Shows frames, wherever they come from: picture, sound, HUD and camera."""

import math

import pygame

from game.ai.problems import Problem
from game.app.window import App
from game.records.bundle import Bundle
from game.records.frame import Frame
from game.records.minds import Minds
from game.records.snapshot import PlayerView
from game.records.units import Point
from game.view import Camera, Hud, Renderer

_ZOOM_KEYS = {pygame.K_EQUALS: 1, pygame.K_PLUS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}


class Show:
    """`me` is the player whom the camera, the HUD and the speakers follow; None for an onlooker."""

    def __init__(self, app: App, frame: Frame, bundle: Bundle, me: int | None = 0) -> None:
        self.app, self.frame, self.bundle, self.me = app, frame, bundle, me
        self.renderer, self.camera, self.hud = Renderer(frame.stage, bundle, frame.snapshot), Camera(), Hud()
        self.hud.toasts = app.toasts
        self.minds = Minds()
        self.minds.take(frame)
        self._panning = False
        self._grip: Point = (0, 0)
        self._told: set[Problem] = set()
        self.aim_camera()

    @property
    def player(self) -> PlayerView | None:
        players = self.frame.snapshot.players
        return players[self.me] if self.me is not None and self.me < len(players) else None

    def focus(self, alpha: float = 1.0) -> Point:
        return self.renderer.player_at(self.me or 0, alpha)

    def take(self, frame: Frame, bundle: Bundle | None = None, audible: bool = True) -> None:
        """Take each tick's frame in order. The same tick again shows an edit, silently."""
        is_new, self.frame, self.bundle = frame.tick != self.frame.tick, frame, bundle or self.bundle
        self.renderer.take(frame.snapshot, frame.stage, self.bundle)
        self.minds.take(frame)
        if audible and is_new:
            self.app.speakers.music.follow(frame.snapshot, self.focus())
        if audible and is_new and frame.snapshot.events:
            self.app.speakers.use(self.bundle)
            self.app.speakers.hear(frame.snapshot.events, self.focus())

    def handle(self, event: pygame.event.Event, wheel_zooms: bool = True) -> bool:
        """The middle button pans, + and - or the wheel zoom, and Home goes back to following."""
        camera = self.camera
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_MIDDLE:
            self._panning = event.type == pygame.MOUSEBUTTONDOWN
            self._grip = event.pos
        elif event.type == pygame.MOUSEMOTION and self._panning:
            camera.pan((event.pos[0] - self._grip[0], event.pos[1] - self._grip[1]))
            self._grip = event.pos
            return False
        elif event.type == pygame.MOUSEWHEEL and (wheel_zooms or camera.free):
            camera.zoom(event.y, self.app.ui.mouse)
        elif event.type == pygame.KEYDOWN and event.key in _ZOOM_KEYS:
            camera.zoom(_ZOOM_KEYS[event.key])
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_HOME:
            camera.reset()
        else:
            return False
        return True

    def aim_camera(
        self, alpha: float = 1.0, aim: Point = (0, 0), seconds: float = math.inf, viewport: pygame.Rect | None = None
    ) -> None:
        """Once a frame, before drawing. The camera leans toward `aim`."""
        self.camera.shakes = self.app.settings.shake
        self.camera.fit(self.app.screen.size, viewport)
        self.camera.follow(self.focus(alpha), aim, seconds)
        if self.renderer.reveal:  # In fog, the map's edge is as dark as the void, and the player stays in the middle.
            self.camera.confine(self.frame.stage.level.width, self.frame.stage.level.height)

    def draw_world(self, alpha: float = 1.0) -> None:
        self.renderer.draw(self.app.screen, self.camera, alpha)

    def draw_hud(self) -> None:
        for problem in (*self.renderer.problems, *self.app.speakers.problems):
            if problem not in self._told:
                self._told.add(problem)
                self.app.warn(problem)
        self.hud.draw(self.app.ui, self.renderer, self.me, self.camera.viewport)
