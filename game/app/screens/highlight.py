"""The enemies' best moment, played again with no fog, and with the way that each of them took."""

import numpy as np
import pygame

from game.app.playing.clock import Clock
from game.app.playing.highlights import Highlight
from game.app.playing.show import Show
from game.app.scene import Scene
from game.app.screens.menus import is_key, is_pad_button
from game.overlay import Subject
from game.overlay.world.canvas import canvas_for
from game.overlay.world.squads import draw_roles, draw_route
from game.records.frame import Frame
from game.records.snapshot import HEALTH, X, Y
from game.records.units import MILLI, Point, tick_at
from game.view.heads_up.prompts import draw_prompt
from game.view.widgets import Column, theme

_BAND = 84  # The height of the title's band, at 1280×720.
_MARGIN = 2.5  # Tiles kept round the action.
_FURTHEST = 18.0  # Tiles from the player at which an enemy still belongs in the picture.
_THEIR_ROUTES = (255, 214, 60)
_MOST_ROUTES = 10
_ROUTE_EVERY = 8  # Ticks between a route's points.
_HOLD = tick_at(1.2)  # On the last picture, before it starts again.


def asks_for_highlight(event: pygame.event.Event) -> bool:
    return is_key(event, pygame.K_h) or is_pad_button(event, pygame.CONTROLLER_BUTTON_Y)


class HighlightScene(Scene):
    """It loops until any key or button closes it. `played` is the Show of the game itself."""

    def __init__(self, played: Show, highlight: Highlight) -> None:
        super().__init__(played.app)
        self.highlight, self._clock, self._position = highlight, Clock(), 0
        self.show = Show(played.app, highlight.frames[0], played.bundle, played.me)
        self.show.renderer.reveal = True
        self.show.renderer.underlay = self._draw_routes
        self._cast = _with_their_squads(highlight)
        self._action = self._bounds()

    def intercept(self, event: pygame.event.Event) -> bool:
        if closes := event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN):
            self.app.remove(self)
        return closes

    def update(self, seconds: float) -> None:
        frames = self.highlight.frames
        for _ in range(self._clock.due(seconds)):
            self._position = (self._position + 1) % (len(frames) + _HOLD)
            if self._position < len(frames):
                self.show.take(frames[self._position])

    def draw(self) -> None:
        ui, show, screen = self.app.ui, self.show, self.app.screen
        alpha = self._clock.alpha if self._position < len(self.highlight.frames) else 1.0
        view = screen.get_rect().move_to(top=ui.px(_BAND), height=screen.height - ui.px(_BAND))
        self._frame_the_action(view)
        show.draw_world(alpha)
        with ui.clipped(view):
            draw_roles(canvas_for(ui, Subject(show.frame, show.minds), show.renderer, show.camera, alpha, None))
            show.renderer.draw_callouts(screen)
        with ui.pixel_art():
            self._draw_band(pygame.Rect(0, 0, screen.width, view.top))
            draw_prompt(ui, view.inflate(0, -ui.px(20)), "Any key goes back", upward=True)

    def _frame_the_action(self, view: pygame.Rect) -> None:
        """A still camera, no closer than in play."""
        camera, action = self.show.camera, self._action
        camera.shakes = False
        camera.reset()
        camera.fit(self.app.screen.size, view)
        usual = camera.tile_px
        camera.frame(action.width, action.height)
        if camera.tile_px > usual:
            camera.reset()
        camera.centre = action.center

    def _draw_routes(self, surface: pygame.Surface) -> None:
        frames = self.highlight.frames[: self._position + 1]
        so_far = [*frames[::_ROUTE_EVERY], frames[-1]]
        camera, scale, me = self.show.camera, 1.4 * self.app.ui.scale, self.show.me or 0
        mine = [camera.to_screen(frame.snapshot.players[me].at) for frame in so_far]
        draw_route(surface, mine, theme.ACCENT_LIGHT, scale)
        for row in self._cast:
            pixels = [camera.to_screen(at) for frame in so_far if (at := _place(frame, row))]
            draw_route(surface, pixels, _THEIR_ROUTES, scale)

    def _draw_band(self, band: pygame.Rect) -> None:
        ui, highlight = self.app.ui, self.highlight
        ui.surface.fill(theme.INK, band)
        column = Column(ui, band.inflate(-ui.px(24), -ui.px(18)))
        ui.text(highlight.headline, column.row(36), theme.GOLD, 38, "centre")
        ui.text(highlight.caption, column.row(22), theme.TEXT, theme.LARGE, "centre")
        bar = pygame.Rect(0, band.bottom - ui.px(2), band.width, ui.px(2))
        ui.surface.fill(theme.EDGE, bar)
        ui.surface.fill(theme.GOLD, bar.move_to(width=bar.width * min(1, self._position / len(highlight.frames))))

    def _bounds(self) -> pygame.FRect:
        places = []
        for frame in self.highlight.frames[::_ROUTE_EVERY]:
            me = pygame.Vector2(frame.snapshot.players[self.show.me or 0].at)
            others = (at for row in self._cast if (at := _place(frame, row)))
            places += [(me.x, me.y), *(at for at in others if me.distance_to(at) < _FURTHEST)]
        box = pygame.FRect(np.min(places, axis=0).tolist(), np.ptp(places, axis=0).tolist())
        return box.inflate(2 * _MARGIN, 2 * _MARGIN)


def _with_their_squads(highlight: Highlight) -> list[int]:
    """The rows of those who took part, and of any who had a role beside them. A guest knows of no roles."""
    names = highlight.frames[-1].snapshot.enemies.names
    rows = [row for row, name in enumerate(names) if name in highlight.cast]
    for frame in highlight.frames[::_ROUTE_EVERY]:
        for squad in frame.thoughts.squads if frame.thoughts else ():
            if any(row in rows for row in squad.members):
                rows += [row for row, _ in squad.roles if row not in rows]
    return rows[:_MOST_ROUTES]


def _place(frame: Frame, row: int) -> Point | None:
    columns = frame.snapshot.enemies.columns
    is_alive = row < columns.shape[1] and columns[HEALTH, row] > 0
    return (columns.item(X, row) / MILLI, columns.item(Y, row) / MILLI) if is_alive else None
