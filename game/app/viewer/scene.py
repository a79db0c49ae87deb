"""A replay on the screen."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from game.app.menus import KEEP_KEY, is_key, is_pad_button
from game.app.scene import Scene
from game.app.upgrades import UpgradeCards
from game.app.viewer import dock, fork_bar, lists
from game.app.viewer.forking import Forking
from game.app.viewer.ghosts import draw_ghosts, point_out_first_change
from game.app.viewer.keys import KeysScene
from game.app.viewer.reel import Recorded
from game.app.viewer.sharing import ExportMenu
from game.app.viewer.viewing import Viewing
from game.app.window import App
from game.records.units import TICKS_PER_SECOND
from game.replay import keep
from game.view import draw_crosshair
from game.view.notices import draw_notice
from game.view.widgets import Ui, theme

_STEPS = {pygame.K_LEFT: -1, pygame.K_COMMA: -1, pygame.K_RIGHT: 1, pygame.K_PERIOD: 1}
_PAD_KEYS = {
    pygame.CONTROLLER_BUTTON_A: pygame.K_SPACE,
    pygame.CONTROLLER_BUTTON_B: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_START: pygame.K_ESCAPE,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: pygame.K_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: pygame.K_RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: pygame.K_UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: pygame.K_DOWN,
}
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 1 / 30  # Seconds, for a step key that is held.


class ViewerScene(Scene):
    def __init__(self, app: App, original: Recorded, tick: int = 1, assets: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self.viewing = Viewing(app, original, tick)
        self.forking, self.drawer = Forking(self.viewing, assets), lists.Drawer(self.viewing)
        self.note = original.replay.note
        self.keeper: Callable[[], Path] = lambda: keep(original.replay.path)
        self.ghosts = True
        self._dock, self._cards = dock.Dock(self.viewing), UpgradeCards(self.viewing.show, self.forking.hand_back)
        self._held: tuple[int, int] | None = None  # A key, and how many ticks it steps.
        self._repeat_in = 0.0
        self._ready = False  # The player is taken over, and the game waits for their first move.
        app.toasts.clear()

    def keep(self) -> None:
        path = self.viewing.original.replay.path = self.keeper()
        self.app.toasts.add(f"This replay is kept: {path}", theme.GOOD, seconds=6)

    def handle(self, event: pygame.event.Event) -> bool:
        viewing, overlay = self.viewing, self.viewing.overlay
        if event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.KEYUP and self._held and self._held[0] == event.key
        ):
            self._held = None
        selected = overlay.selected
        if overlay.handle(event):
            viewing.watching |= overlay.selected != selected
            if is_key(event, pygame.K_F1):
                viewing.seek(viewing.tick)  # A closed overlay has not heard the latest noises.
            return True
        if viewing.steering:
            return self._steer(event)
        if event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _PAD_KEYS:
            taken, self._held = self._key(_PAD_KEYS[event.button], 0), None
            return taken
        if event.type == pygame.KEYDOWN and self._key(event.key, getattr(event, "mod", 0)):
            return True
        viewing.watching &= not is_key(event, pygame.K_HOME)
        return viewing.clock.handle(event) or viewing.show.handle(event)

    def update(self, seconds: float) -> None:
        viewing = self.viewing
        if not self.on_top:
            self._held = None
            return
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            viewing.step(self._held[1])
        self._ready &= viewing.steering and viewing.clock.paused
        viewing.overlay.has_mouse = viewing.clock.paused or not viewing.steering
        viewing.play(seconds, self.forking.advance)
        if viewing.clock.paused or not viewing.steering:
            self.app.controls.forget_presses()
        if viewing.steering:
            self._cards.update(seconds)
        self.forking.update(seconds)
        viewing.work()

    def draw(self) -> None:
        app, ui, viewing, show = self.app, self.app.ui, self.viewing, self.viewing.show
        room = viewing.overlay.viewport(app.screen.get_rect())
        low = _cut(room, "bottom", ui.px(dock.HEIGHT))
        high = _cut(room, "top", ui.px(fork_bar.HEIGHT) * bool(viewing.branch))
        side = _cut(room, "left", ui.px(lists.WIDTH) * bool(self.drawer.open))
        viewing.watch()
        show.aim_camera(viewing.alpha, viewport=room)
        show.draw_world(viewing.alpha)
        if self.ghosts:
            draw_ghosts(ui, viewing)
        viewing.overlay.draw(ui, viewing.subject, show.renderer, show.camera, viewing.alpha)
        point_out_first_change(ui, viewing)
        self._draw_notices(ui, room)
        if self.drawer.open:
            self.drawer.draw(ui, side)
        if viewing.branch and high.height:
            was_steering = viewing.steering
            fork_bar.draw_fork_bar(ui, high, viewing, self.forking, viewing.branch)
            self._ready |= viewing.steering and not was_steering
        self._dock.draw(ui, low, self._tools())
        if viewing.steering and self.on_top:
            self._cards.draw()
            if not ui.wants_mouse and (pixel := app.controls.crosshair(show.camera, show.focus(viewing.alpha))):
                draw_crosshair(ui, pixel)
                app.cursor = False

    def may_leave(self, retry: Callable[[], None]) -> bool:
        branch = self.viewing.branch
        if branch and branch.unsaved:
            self.forking.end(retry)
        return not (branch and branch.unsaved)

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

    def _take_over(self) -> None:
        self.forking.take_over()
        self._ready = True

    def _escape(self) -> None:
        if self.drawer.open:
            self.drawer.open = None
        else:
            self.app.leave(self)

    def _key(self, key: int, mod: int) -> bool:
        viewing, shift = self.viewing, bool(mod & pygame.KMOD_SHIFT)
        if key in _STEPS:
            self._held, self._repeat_in = (key, _STEPS[key] * (TICKS_PER_SECOND if shift else 1)), _REPEAT_AFTER
            viewing.step(self._held[1])
            return True
        actions: dict[int, Callable[[], object]] = {
            pygame.K_SPACE: viewing.toggle_play,
            pygame.K_p: viewing.toggle_play,
            pygame.K_UP: lambda: viewing.jump_to_mark(-1, shift),
            pygame.K_DOWN: lambda: viewing.jump_to_mark(1, shift),
            pygame.K_0: lambda: viewing.seek(1),
            pygame.K_END: lambda: viewing.go_to(viewing.reel.last_tick),
            pygame.K_z: lambda: viewing.stretch.zoom(2, viewing.tick),
            pygame.K_x: lambda: viewing.stretch.zoom(0.5, viewing.tick),
            pygame.K_y: lambda: setattr(viewing.overlay.choices, "tab", "Why"),
            pygame.K_l: lambda: self.drawer.toggle(lists.FINDINGS),
            pygame.K_m: lambda: self.drawer.toggle(lists.BOOKMARKS),
            pygame.K_b: self.drawer.start_bookmark,
            pygame.K_f: self.forking.begin,
            pygame.K_t: self._take_over,
            pygame.K_g: lambda: setattr(self, "ghosts", not self.ghosts),
            pygame.K_o: self.forking.end,
            pygame.K_e: self._export,
            pygame.K_h: lambda: self.app.push(KeysScene(self.app)),
            KEEP_KEY: self.keep,
            pygame.K_ESCAPE: self._escape,
        }
        if takes := key in actions and not mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            actions[key]()
        return takes

    def _steer(self, event: pygame.event.Event) -> bool:
        """The player's controls get all but the clock's keys and the way out."""
        viewing = self.viewing
        if is_key(event, pygame.K_ESCAPE) or is_pad_button(event, pygame.CONTROLLER_BUTTON_START):
            self.forking.hand_back()
            return True
        if self._cards.handle(event) or viewing.clock.handle(event) or viewing.show.handle(event, viewing.clock.paused):
            return True
        if event.type == pygame.WINDOWFOCUSLOST:
            viewing.clock.paused = self._ready = True
        elif self._ready and event.type in (pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN):
            viewing.clock.paused = False
        return False

    def _draw_notices(self, ui: Ui, view: pygame.Rect) -> None:
        viewing, show = self.viewing, self.viewing.show
        area = view.inflate(-ui.px(48), -ui.px(16))
        if viewing.steering or not viewing.overlay.open:
            show.hud.status = "You have the controls. Move to begin." if self._ready else ""
            show.draw_hud()
        else:
            self.app.toasts.draw(ui, area)
        obstacle = viewing.original.again.obstacle if viewing.tick > viewing.reel.simulated else None
        notes = [self.note[:1].upper() + self.note[1:] + "."] if self.note else []
        notes += ["View only: verifying, forking and per-point scores are unavailable."] if obstacle else []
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
