"""A replay on the screen."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from game.app.scene import Scene
from game.app.screens.menus import KEEP_KEY
from game.app.screens.upgrades import UpgradeCards
from game.app.viewer.clips.sharing import ExportMenu
from game.app.viewer.fork import fork_bar
from game.app.viewer.fork.forking import Forking
from game.app.viewer.fork.ghosts import draw_ghosts, point_out_first_change
from game.app.viewer.input import Hands
from game.app.viewer.keys import KeysScene
from game.app.viewer.transport import dock, lists
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.app.window import App
from game.replay import keep
from game.runner.replaying.frame_source import Recorded
from game.view import draw_crosshair
from game.view.heads_up.notices import draw_notice
from game.view.widgets import Ui, theme


class ViewerScene(Scene):
    def __init__(self, app: App, original: Recorded, tick: int = 1, assets: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self.viewing = Viewing(app, original, tick)
        self.forking, self.drawer = Forking(self.viewing, assets), lists.Drawer(self.viewing)
        self.note = original.replay.note
        self.keeper: Callable[[], Path] = lambda: keep(original.replay.path)
        self.ghosts = True
        self._dock, self._cards = dock.Dock(self.viewing), UpgradeCards(self.viewing.show, self.forking.hand_back)
        self._hands = Hands(self.viewing, self.forking, self._cards, self._shortcuts())
        app.toasts.clear()

    @property
    def steering(self) -> bool:
        return self.viewing.steering and not self.viewing.clock.paused

    def keep(self) -> None:
        path = self.viewing.original.replay.path = self.keeper()
        self.app.toasts.add(f"This replay is kept: {path}", theme.GOOD, seconds=6)

    def handle(self, event: pygame.event.Event) -> bool:
        return self._hands.handle(event)

    def update(self, seconds: float) -> None:
        viewing = self.viewing
        if not self.on_top:
            self._hands.let_go()
            return
        self._hands.update(seconds)
        viewing.overlay.has_mouse = viewing.clock.paused or not viewing.steering
        viewing.play(seconds, self.forking.advance)
        if viewing.clock.paused or not viewing.steering:
            self.app.controls.forget_presses()
        if viewing.steering:
            self._cards.update(seconds)
        self.forking.update(seconds)
        viewing.work(seconds)

    def draw(self) -> None:
        app, ui, viewing, show = self.app, self.app.ui, self.viewing, self.viewing.show
        with ui.as_tool():
            room, low, high, side = self._divide(ui)
        viewing.watch()
        show.aim_camera(viewing.alpha, viewport=room)
        show.draw_world(viewing.alpha)
        if self.ghosts:
            draw_ghosts(ui, viewing)
        viewing.overlay.draw(ui, viewing.subject, show.renderer, show.camera, viewing.alpha)
        point_out_first_change(ui, viewing)
        self._draw_notices(ui, room)
        with ui.as_tool():
            if self.drawer.open:
                self.drawer.draw(ui, side)
            if viewing.branch and high.height:
                fork_bar.draw_fork_bar(ui, high, viewing, self.forking, viewing.branch)
            self._dock.draw(ui, low, self._tools())
        if viewing.steering and self.on_top:
            self._cards.draw()
            if not ui.wants_mouse and (pixel := app.controls.crosshair(show.camera, show.focus(viewing.alpha))):
                draw_crosshair(ui, pixel)
                app.cursor = False

    def close(self) -> None:
        self.viewing.overlay.comparing.close()

    def may_leave(self, retry: Callable[[], None]) -> bool:
        branch = self.viewing.branch
        if branch and branch.unsaved:
            self.forking.end(retry)
        return not (branch and branch.unsaved)

    def _divide(self, ui: Ui) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect, pygame.Rect]:
        """The window, among the world, the dock, the fork's bar and the lists."""
        overlay, window = self.viewing.overlay, ui.surface.get_rect()
        # The lists share the overlay's column, so that opening one takes nothing from the world.
        overlay.side_taken = lists.SHARE if self.drawer.open else 0.0
        overlay.foot_taken = dock.height(ui) + ui.px(fork_bar.HEIGHT) * bool(self.viewing.branch)
        room = overlay.viewport(window.copy())
        low = _cut(room, "bottom", dock.height(ui))
        high = _cut(room, "top", ui.px(fork_bar.HEIGHT) * bool(self.viewing.branch))
        if overlay.open:
            return (
                room,
                low,
                high,
                pygame.Rect(overlay.side.bottomleft, (overlay.side.width, window.bottom - overlay.side.bottom)),
            )
        return room, low, high, _cut(room, "left", ui.px(lists.WIDTH) * bool(self.drawer.open))

    def _tools(self) -> list[dock.Tool]:
        reel, drawer = self.viewing.reel, self.drawer

        def listing(name: str, count: int, help: str) -> dock.Tool:
            return (
                name.lower(),
                f"{name} · {count}" if count else name,
                help,
                drawer.open == name,
                lambda: drawer.toggle(name),
            )

        return [
            listing(lists.FINDINGS, len(reel.findings), "Likely faults of the AI (L)"),
            listing(lists.BOOKMARKS, len(reel.bookmarks), "List them (M), or add one (B)"),
            ("fork", "Fork", "Go on from here another way (F). So does moving a slider.", False, self.forking.begin),
            ("export", "Export…", "This moment as a scenario, or a clip (E)", False, self._export),
            ("keys", "Keys", "H", False, lambda: self.app.push(KeysScene(self.app))),
            ("close", "Close", "Esc", False, lambda: self.app.leave(self)),
        ]

    def _export(self) -> None:
        self.viewing.clock.paused = True
        self.app.push(ExportMenu(self.viewing, self.keep))

    def _shortcuts(self) -> dict[int, Callable[[], object]]:
        return {
            pygame.K_l: lambda: self.drawer.toggle(lists.FINDINGS),
            pygame.K_m: lambda: self.drawer.toggle(lists.BOOKMARKS),
            pygame.K_b: self.drawer.start_bookmark,
            pygame.K_g: self._toggle_ghosts,
            pygame.K_e: self._export,
            pygame.K_h: lambda: self.app.push(KeysScene(self.app)),
            KEEP_KEY: self.keep,
            pygame.K_ESCAPE: self._escape,
        }

    def _toggle_ghosts(self) -> None:
        self.ghosts = not self.ghosts

    def _escape(self) -> None:
        if self.drawer.open:
            self.drawer.open = None
        else:
            self.app.leave(self)

    def _draw_notices(self, ui: Ui, view: pygame.Rect) -> None:
        viewing, show = self.viewing, self.viewing.show
        area = view.inflate(-ui.px(48), -ui.px(16))
        if viewing.steering or not viewing.overlay.open:
            show.hud.status = "You have the controls. Move to begin." if self.forking.waiting else ""
            show.draw_hud()
        else:
            self.app.toasts.draw(ui, area)
        notes = [self.note[:1].upper() + self.note[1:] + "."] if self.note else []
        if start := viewing.keyframe_to_fork_from:
            notes.append(f"This version plays it differently. A fork starts from the keyframe at {minutes(start)}.")
        elif viewing.obstacle:
            notes.append("View only: verifying, forking and per-point scores are unavailable.")
        if notes and not viewing.steering:
            area.top = view.bottom - ui.px(20 + 16.2 * len(notes))
            draw_notice(ui, area, "\n".join(notes), theme.GOLD, 12)


def _cut(room: pygame.Rect, side: str, depth: int) -> pygame.Rect:
    """Take a strip off one side of a rectangle, and return it."""
    strip = room.copy()
    if side == "left":
        strip.width = min(depth, room.width)
        room.update(strip.right, room.y, room.width - strip.width, room.height)
    else:
        strip.height = min(depth, room.height)
        room.height -= strip.height
        strip.top, room.top = (room.top, room.top + strip.height) if side == "top" else (room.bottom, room.top)
    return strip
