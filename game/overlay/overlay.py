"""Puts the overlay's parts together, and takes its keys and clicks."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.overlay.bars import BAR_HEIGHT, draw_layer_legend, draw_layer_switches
from game.overlay.context import TOTAL, Choices, Context, reported
from game.overlay.subject import Enemy, Subject
from game.overlay.tabs.breakpoints import Breakpoints
from game.overlay.tabs.naming import ask_for_name
from game.overlay.tabs.panel import (
    PANEL_WIDTH,
    draw_enemy,
    draw_footer,
    draw_frame,
    draw_nobody,
    save_changes,
    select_next,
)
from game.overlay.tabs.query_tab import first_query
from game.overlay.tabs.tree_tab import node_label
from game.overlay.tuning.tuner import Tuner
from game.overlay.world.layers import Layers, canvas_for, draw_selection
from game.overlay.world.points import draw_card, draw_points, point_under
from game.overlay.world.probe import Probe
from game.records.commands import Command
from game.records.frame import Frame
from game.runner.game import Game
from game.view import Camera, Renderer
from game.view.heads_up.notices import Toasts
from game.view.widgets import Ui, theme
from game.view.widgets.ui import scale_for

_BODY_REACH = 0.5  # Tiles from an enemy's centre at which a click selects it.
_PANEL_TICKS = 4


class Overlay:
    """`send` takes the sliders' commands, which otherwise go to the Subject's Game. It may raise BadInput."""

    def __init__(self, toasts: Toasts, send: Callable[[Command], object] | None = None) -> None:
        self.open = False
        self.has_mouse = True  # False while a click in the world is a shot: it still selects, but does not pin.
        self.explains = True  # False while the mouse is busy in the world, so that no card gets in its way.
        self.choices, self.tuner, self.probe = Choices(), Tuner(send), Probe()
        self.breakpoints, self.layers = Breakpoints(), Layers()
        self._toasts = toasts
        self._room, self._redraws = pygame.Rect(), 0
        self._last: tuple[Subject, Camera, Context | None] | None = None  # What was drawn, and so what a click means.

    @property
    def selected(self) -> str | None:
        return self.choices.selected

    def select(self, name: str | None) -> None:
        """With None, or a name that nobody has, it takes the enemy nearest the first player."""
        self.choices.selected = name

    def take(self, frame: Frame) -> bool:
        """Give it each tick's frame. True means that a breakpoint was hit, and the game should pause."""
        if not self.open:
            return False
        self.layers.noises.take(frame)
        if node := self.breakpoints.take(frame, self.selected):
            self.choices.tab = "Tree"
            self._toasts.add(f"Breakpoint: {node_label(node)} at {node.file}:{node.line}", theme.GOLD, seconds=5)
        return node is not None

    def forget(self) -> None:
        """After a jump in time."""
        self.layers.noises.clear()
        self.probe.clear()
        self.breakpoints.hit = None

    def viewport(self, room: pygame.Rect, window: tuple[int, int] | None = None) -> pygame.Rect:
        """What the overlay leaves of `room` for the world. Call it before `draw`. `window` is the surface's size."""
        self._room = room.copy()
        if not self.open:
            return room
        display = pygame.display.get_surface()
        scale = scale_for(window or (display.size if display else room.size))
        bar = round(BAR_HEIGHT * scale)
        return pygame.Rect(room.x, room.y + bar, max(0, room.width - round(PANEL_WIDTH * scale)), room.height - bar)

    def handle(self, event: pygame.event.Event) -> bool:
        """Take an event that no widget took. True means that nothing else should act on it."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.open, self._last, self.choices.new_name = not self.open, None, None
            return True
        if not self.open or self._last is None:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.click(event.pos)
            return self.has_mouse
        return event.type == pygame.KEYDOWN and self._key(event.key, getattr(event, "mod", 0), self._last[0])

    def draw(self, ui: Ui, subject: Subject, renderer: Renderer, camera: Camera, alpha: float = 1.0) -> None:
        """Between `ui.begin` and `ui.end`, over the world."""
        if not self.open:
            return
        room, sent = self._room, self.tuner.sent
        side = pygame.Rect(room.right - ui.px(PANEL_WIDTH), room.y, ui.px(PANEL_WIDTH), room.height)
        draw_layer_switches(ui, pygame.Rect(room.topleft, (side.x - room.x, ui.px(BAR_HEIGHT))), self.choices.layers)
        ui.cached("overlay.picture", side, self._panel_key(subject), lambda: self._draw_panel(ui, subject, side))

        # The world comes after the panel, so that it shows what a slider has just done.
        if self.tuner.sent != sent and subject.game and subject.game.frame.tick == subject.frame.tick:
            subject = replace(subject, frame=subject.game.peek())
        context = self._context(ui, subject)
        self._last = subject, camera, context
        with ui.clipped(camera.viewport):
            canvas = canvas_for(ui, subject, renderer, camera, alpha, context.enemy.row if context else None)
            self.layers.draw(canvas, self.choices.layers)
            if context:
                draw_points(context, camera)
            draw_selection(canvas)
            draw_layer_legend(ui, camera.viewport, self.choices.layers)
        if context:
            self._finish(context, camera)

    def _panel_key(self, subject: Subject) -> object:
        """While time runs, the panel is read at a glance, so it need not be drawn for every tick."""
        tick, game = subject.frame.tick, subject.game
        if subject.paused or self._last is None or not 0 < tick - self._last[0].frame.tick < _PANEL_TICKS:
            self._redraws += 1
        return self._redraws, tick // _PANEL_TICKS, self.selected, self.choices.tab, id(game and game.rules)

    def _draw_panel(self, ui: Ui, subject: Subject, side: pygame.Rect) -> None:
        area, footer = draw_frame(ui, side)
        if context := self._context(ui, subject):
            draw_enemy(context, area)
        else:
            draw_nobody(ui, area, subject)
        draw_footer(ui, footer, subject.game, self.tuner, self._toasts)

    def _context(self, ui: Ui, subject: Subject) -> Context | None:
        row, players, game = subject.row_of(self.selected), subject.frame.snapshot.players, subject.game
        if row is None:
            row = subject.nearest(players[0].at if players else (0.0, 0.0))
        if row is None:
            return None
        enemy = Enemy(subject, row)
        self.choices.selected = enemy.name
        query = self.choices.queries.get(enemy.kind)
        if query not in (game.rules.queries if game else enemy.legend.queries if enemy.legend else ()):
            query = first_query(enemy)
        if game and query and enemy.health > 0:
            self.probe.look(enemy, game, query)
        else:
            self.probe.clear()
        if (seen := self.probe.seen) and seen.points and self.choices.colour_by not in seen.points[0].scores:
            self.choices.colour_by = TOTAL
        return Context(ui, enemy, query, self.choices, self.tuner, self.probe, self.breakpoints, self._toasts)

    def _finish(self, context: Context, camera: Camera) -> None:
        ui = context.ui
        self.breakpoints.start_from(context.enemy.statuses)
        if context.game and context.query and ui.held is None:  # Marks wait, so that a drag stays smooth.
            self.probe.work(context.enemy, context.game, context.query)
        if self.choices.new_name is not None:
            ui.on_top(lambda: ask_for_name(context))
        elif self.explains and camera.viewport.collidepoint(ui.mouse) and not ui.wants_mouse:
            # While the mouse aims, the card waits for it to rest.
            index = point_under(context, camera, ui.mouse) if self.has_mouse or ui.still_frames > 10 else None
            if index is not None:
                ui.on_top(lambda: draw_card(context, camera, index, self._advice(context, camera, index)))

    def _advice(self, context: Context, camera: Camera, index: int) -> str:
        subject = context.enemy.subject
        row = subject.nearest(camera.to_world(context.ui.mouse), _BODY_REACH)
        if row is not None and row != context.enemy.row:
            return f"Click to select {subject.frame.snapshot.enemies.names[row]}."
        aim = "unpin it" if self.probe.pin and self.probe.pin.index == index else "make it stand here"
        return f"{'Click' if self.has_mouse else 'Pause and click'} to {aim}."

    def click(self, pixel: tuple[int, int]) -> None:
        """Select the enemy there, or pin the point."""
        if not self.open or self._last is None:
            return
        subject, camera, context = self._last
        row = subject.nearest(camera.to_world(pixel), _BODY_REACH)
        index = point_under(context, camera, pixel) if context and self.has_mouse else None
        if row is not None and (index is None or not context or row != context.enemy.row):
            self.select(subject.frame.snapshot.enemies.names[row])
        elif index is not None:
            self.probe.toggle_pin(index)
            self.choices.tab = "Query"

    def _key(self, key: int, mod: int, subject: Subject) -> bool:
        if key == pygame.K_n:
            select_next(self.choices, subject, -1 if mod & pygame.KMOD_SHIFT else 1)
            return True
        game = subject.game
        if not (game and mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)):
            return False
        with reported(self._toasts):
            if key == pygame.K_y or (key == pygame.K_z and mod & pygame.KMOD_SHIFT):
                self.tuner.redo(game)
            elif key == pygame.K_z:
                self.tuner.undo(game)
            elif key == pygame.K_s and (self.has_mouse or mod & pygame.KMOD_GUI):  # In play, Ctrl+S sneaks south.
                self.save(game)
            else:
                return False
        return True

    def save(self, game: Game) -> bool:
        """Write the changed values to their files, and say so. False if that failed."""
        return save_changes(game, self.tuner, self._toasts)
