"""Puts the overlay's parts together, and takes its keys and clicks."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from game.overlay.bars import BAR_HEIGHT, draw_bar, draw_layer_legend, draw_layer_switches
from game.overlay.choosing import Following, enemy_in_view
from game.overlay.context import TOTAL, Choices, Context, reported
from game.overlay.editing import tree_edits
from game.overlay.graph.layout import title_of
from game.overlay.graph.pane import GraphPane
from game.overlay.graph.trees import Trees
from game.overlay.questions import Questions
from game.overlay.subject import Enemy, Subject
from game.overlay.tabs.panel import (
    draw_enemy,
    draw_footer,
    draw_frame,
    draw_nobody,
    panel_width,
    save_changes,
    select_next,
)
from game.overlay.tuning.comparing import Comparing
from game.overlay.tuning.comparison_card import draw_comparison
from game.overlay.tuning.tuner import Tuner
from game.overlay.world.canvas import canvas_for
from game.overlay.world.futures import Futures
from game.overlay.world.layers import Layers, draw_selection
from game.overlay.world.points import draw_card, draw_points, point_under
from game.overlay.world.probe import Probe
from game.overlay.world.trails import draw_trails
from game.records.commands import Command
from game.records.frame import Frame
from game.runner.game import Game
from game.view import Camera, Renderer
from game.view.heads_up.notices import Toasts
from game.view.widgets import Ui, theme
from game.view.widgets.ui import tool_scale_for

_BODY_REACH = 0.5  # Tiles from an enemy's centre at which a click selects it.
_PANEL_TICKS = 4
_LEAST_GRAPH = 110
_LEAST_WORLD = 170  # With the bars that others put under it.


class Overlay:
    """`send` takes the sliders' commands, which otherwise go to the Subject's Game. It may raise BadInput."""

    def __init__(self, toasts: Toasts, send: Callable[[Command], object] | None = None) -> None:
        self.open = False
        self.has_mouse = True  # False while a click in the world is a shot: it still selects, but does not pin.
        self.explains = True  # False while the mouse is busy in the world, so that no card gets in its way.
        self.choices, self.tuner, self.probe = Choices(), Tuner(send), Probe()
        self.trees, self.layers = Trees(), Layers()
        self.side_taken = 0.0  # A share of the panel's height that is left, at its foot, for a panel of yours.
        self.foot_taken = 0  # The pixels of height that you will take from the viewport.
        self.questions = Questions()
        self._toasts = toasts
        self.futures = Futures()
        self.comparing = Comparing()  # Close it when you are done.
        self._graph = GraphPane()
        self.side, self._pane, self._bar = pygame.Rect(), pygame.Rect(), pygame.Rect()
        self._redraws = 0
        self._just_opened = False
        self._stepped_back = False
        self._following = Following(self.choices)
        self._last: tuple[Subject, Camera, Context | None] | None = None  # What was drawn, and so what a click means.

    @property
    def selected(self) -> str | None:
        return self.choices.selected

    def select(self, name: str | None) -> None:
        """With None, or a name that nobody has, it takes an enemy that is in view."""
        self.choices.selected = name

    def take(self, frame: Frame) -> bool:
        """Give it each tick's frame. True means that a breakpoint was hit, and the game should pause."""
        self.questions.take(frame, self.open)
        node = self.trees.take(frame, self.selected if self.open else None)
        if not self.open:
            return False
        self.layers.noises.take(frame)
        if node and self.trees.hit:
            key, index = self.trees.hit
            self._following.show_node(key, index, of_squad=frame.legend is not None and key in frame.legend.squads)
            self._toasts.add(f"Breakpoint: {title_of(node)} at {node.file}:{node.line}", theme.GOLD, seconds=5)
        return node is not None

    def forget(self) -> None:
        """After a jump in time."""
        self.layers.noises.clear()
        self.futures.clear()
        self.questions.forget()
        self.probe.clear()
        self.trees.forget()

    def viewport(self, room: pygame.Rect, window: tuple[int, int] | None = None) -> pygame.Rect:
        """What the overlay leaves of `room` for the world. Call it before `draw`. `window` is the surface's size."""
        if not self.open:
            return room
        display = pygame.display.get_surface()
        size = window or (display.size if display else room.size)
        scale, side = tool_scale_for(size), panel_width(size)
        self.side = pygame.Rect(room.right - side, room.y, side, round(room.height * (1 - self.side_taken)))
        shared = room.height - self.foot_taken
        graph = min(max(self.choices.graph_share * shared, _LEAST_GRAPH * scale), shared - _LEAST_WORLD * scale)
        graph = max(0, round(graph)) if self.choices.tab == "Tree" else 0
        self._pane = pygame.Rect(room.topleft, (max(0, room.width - side), graph))
        self._bar = pygame.Rect(self._pane.bottomleft, (self._pane.width, round(BAR_HEIGHT * scale)))
        return pygame.Rect(self._bar.bottomleft, (self._bar.width, room.bottom - self._bar.bottom))

    def handle(self, event: pygame.event.Event) -> bool:
        """Take an event that no widget took. True means that nothing else should act on it."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            self.open = self._just_opened = not self.open
            if self._last:
                self._make_room(self._last[1])
            self._last = self.choices.dialog = None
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
        if self._just_opened or subject.row_of(self.selected) is None:
            row = enemy_in_view(subject, camera, renderer.grid, subject.row_of(self.selected))
            self.select(None if row is None else subject.frame.snapshot.enemies.names[row])
            self._just_opened = False
        self._make_room(camera)
        with ui.as_tool():
            self._draw(ui, subject, renderer, camera, alpha)
        if subject.game and self.choices.later:
            waiting, self.choices.later = self.choices.later, []
            for task in waiting:
                task(subject.game)

    def _make_room(self, camera: Camera) -> None:
        """The graph leaves the world a strip, so the camera steps back while it is on show."""
        if (shows_graph := self.open and self.choices.tab == "Tree") != self._stepped_back:
            self._stepped_back = shows_graph
            camera.zoom(-1 if shows_graph else 1)

    def _draw(self, ui: Ui, subject: Subject, renderer: Renderer, camera: Camera, alpha: float) -> None:
        sent, key = self.tuner.sent, self._panel_key(subject)
        draw_layer_switches(ui, self._bar, self.choices.layers)
        ui.cached("overlay.picture", self.side, key, lambda: self._draw_panel(ui, subject, self.side))
        if self._pane.height:  # After the panel, so that a click here first ends the typing there.
            ui.cached("overlay.graph", self._pane, key, lambda: self._draw_graph(ui, subject))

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
            if not (subject.paused and "Futures" in self.choices.layers):
                self.futures.clear()
            elif subject.game:
                self.futures.work(subject.game, dragging=ui.held is not None)
                draw_trails(canvas, self.futures)
            draw_selection(canvas)
            renderer.draw_callouts(ui.surface)
            draw_layer_legend(ui, camera.viewport, self.choices.layers)
        if self.comparing.run:
            ui.on_top(lambda: draw_comparison(ui, camera.viewport, self.comparing, subject.game))
        if context:
            self._finish(context, camera)

    def _panel_key(self, subject: Subject) -> object:
        """While time runs, the panel is read at a glance, so it need not be drawn for every tick."""
        tick, game = subject.frame.tick, subject.game
        if subject.paused or self._last is None or not 0 < tick - self._last[0].frame.tick < _PANEL_TICKS:
            self._redraws += 1
        choices = self.selected, self.choices.tab, self.choices.node
        return self._redraws, tick // _PANEL_TICKS, choices, id(game and game.rules)

    def _draw_graph(self, ui: Ui, subject: Subject) -> None:
        context = self._context(ui, subject)
        if context and context.tree:
            self._graph.draw(context, context.tree, self._pane, ui.surface.height - self.foot_taken)
        else:
            draw_bar(ui, "graph", self._pane)

    def _draw_panel(self, ui: Ui, subject: Subject, side: pygame.Rect) -> None:
        area, footer = draw_frame(ui, side)
        if context := self._context(ui, subject):
            draw_enemy(context, area)
        else:
            draw_nobody(ui, area, subject)
        draw_footer(ui, footer, subject.game, self.tuner, self.comparing, self._toasts)

    def _context(self, ui: Ui, subject: Subject) -> Context | None:
        row, game = subject.row_of(self.selected), subject.game
        if row is None:
            return None
        enemy = Enemy(subject, row)
        self.questions.watch(enemy)
        in_hand = self.probe.pin or ui.held or self.choices.dialog or self.side.collidepoint(ui.mouse)
        query = self._following.query(enemy, holds_still=bool(in_hand))
        if game and query and enemy.health > 0:
            self.probe.look(enemy, game, query)
        else:
            self.probe.clear()
        if (seen := self.probe.seen) and seen.points and self.choices.colour_by not in seen.points[0].scores:
            self.choices.colour_by = TOTAL
        tree = self._following.tree(enemy, self.trees)
        return Context(
            ui, enemy, query, self.choices, self.tuner, self.probe, self.trees, self._toasts, self.questions, tree
        )

    def _draw_dialog(self, context: Context) -> None:
        if self.choices.dialog and self.choices.dialog(context):
            self.choices.dialog = None

    def _finish(self, context: Context, camera: Camera) -> None:
        ui = context.ui
        # Marks wait, so that a drag stays smooth and its trails come first.
        if context.game and context.query and ui.held is None and not self.futures.is_catching_up:
            self.probe.work(context.enemy, context.game, context.query)
        if self.choices.dialog:
            ui.on_top(lambda: self._draw_dialog(context))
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
        game, context = subject.game, self._last and self._last[2]
        if key == pygame.K_DELETE and context and context.tree and self.choices.node is not None:
            tree_edits.remove(context, self.choices.node)
            return True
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
