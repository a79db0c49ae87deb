"""The title screen."""

from collections.abc import Callable

import pygame

from game.ai.problems import refuse
from game.app.playing.scene import PlayScene
from game.app.playing.source import Live, random_seed
from game.app.sandbox import open_sandbox
from game.app.scene import Scene
from game.app.screens.backdrop import Backdrop, wordmark
from game.app.screens.settings_menu import SettingsScene
from game.app.storage.saved_run import run_file
from game.app.viewer import ShelfScene, open_file
from game.app.window import App
from game.content.launch import Launch, WorldOptions, prepare
from game.view.widgets import Column, text_field, theme
from game.view.widgets.buttons import clicks

Entry = tuple[str, str, Callable[[], object]]  # A label, a line about it, and what picking it does.

_NEW_RUN = "New run"
_LEFT, _MENU_WIDTH, _ROW = 84, 260, 38
_SEED_DIGITS = 18


def title_menu(title: "TitleScene") -> list[Entry]:
    app, saved = title.app, title.saved
    entries: list[Entry] = [
        (_NEW_RUN, "Five floors, one life, and the queen at the bottom.", title.new_run),
        ("The Outpost", "One level to sneak or shoot your way through.", title.play_outpost),
        ("Co-op", "Host a game for up to four on your network, or join one.", title.open_coop),
        ("Sandbox", "Tune the enemies' minds while they hunt you. You cannot die.", lambda: open_sandbox(app)),
        ("Replays", "Watch a game again, ask why, and try other values.", lambda: app.push(ShelfScene(app))),
        ("Settings", "Volume, fullscreen, screen shake and keys.", lambda: app.push(SettingsScene(app))),
        ("Quit", "", app.quit),
    ]
    if saved:
        about = f"Floor {saved.floor}, seed {saved.seed}, with {saved.kit.health:.0%} health."
        entries.insert(0, ("Continue", about, lambda: title.play(saved.launch())))
    return entries


class TitleScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.on_drop = open_file
        self._run_file = run_file(app)
        self._backdrop: Backdrop | None = None  # Made when first seen: `play` keeps a title under its game.
        self._typed, self._random = "", 0
        self._was_covered = True
        self.saved = self._run_file.load()

    def play(self, launch: Launch) -> None:
        self.app.push(PlayScene(self.app, Live(launch)))

    def play_outpost(self) -> None:
        self.play(prepare(WorldOptions(tuning=True)))

    def open_coop(self) -> None:
        from game.app.coop.menu import CoopMenu  # Playing alone loads nothing of the network.

        self.app.push(CoopMenu(self.app))

    def new_run(self) -> None:
        typed = "".join(self._typed.split())
        digits = typed.removeprefix("-")
        if typed and not (digits.isdecimal() and len(digits) <= _SEED_DIGITS):
            raise refuse(f"A seed is a whole number of up to {_SEED_DIGITS} digits, not '{self._typed}'.")
        self.play(prepare(WorldOptions(run=True, seed=int(typed) if typed else self._random, tuning=True)))

    def update(self, seconds: float) -> None:
        if any(scene.opaque for scene in self.app.scenes[self.app.scenes.index(self) + 1 :]):
            self._was_covered = True
        elif self._backdrop:
            self._backdrop.update(seconds)

    def draw(self) -> None:
        app, ui = self.app, self.app.ui
        if self._was_covered:
            self._was_covered, self._random, self.saved = False, random_seed(), self._run_file.load()
            app.speakers.use(app.bundle)
            app.speakers.ambient(True)
        self._backdrop = self._backdrop or Backdrop()
        self._backdrop.draw(app.screen)
        entries = title_menu(self)
        area = ui.anchored("midleft", 520, 190 + len(entries) * (_ROW + theme.GAP) + 30).move(ui.px(_LEFT), 0)
        column = Column(ui, area)
        app.screen.blit(wordmark(ui.px(9)), column.row(84))
        with ui.pixel_art():
            ui.text("They see, hear and hunt you. Find out why.", column.row(24), theme.TEXT, 18)
            column.skip(50)
            if self.on_top:
                self._draw_menu(column, entries)
        app.toasts.draw(ui, ui.anchored("topright", 560, 400))

    def _draw_menu(self, column: Column, entries: list[Entry]) -> None:
        ui, picked, note = self.app.ui, None, ""
        ui.navigate()
        for label, about, action in entries:
            id, row = f"title.{label}", column.row(_ROW).move(-ui.px(14), 0)
            row.width = ui.px(_MENU_WIDTH)
            if clicks(ui, ui.claim(id, row, "button")):
                picked = action
            if lit := ui.focus == id:
                note = about
                ui.box(row, (*theme.ACCENT_DARK, 150), theme.ACCENT, 6)
                ui.icon("right", (row.right - ui.px(18), row.centery), theme.ACCENT_LIGHT, 12)
            ui.text(label, row.inflate(-ui.px(28), 0), theme.BRIGHT if lit else theme.TEXT, 21)
            if label == _NEW_RUN and self._draw_seed(row):
                picked = action
        if ui.focus == "title.seed":
            note = "Type a seed to meet the same floors again."
        column.skip(14)
        ui.text(note, column.row(20), theme.MUTED, 15)
        if picked:
            picked()

    def _draw_seed(self, beside: pygame.Rect) -> bool:
        """True when Enter is pressed in the field."""
        ui = self.app.ui
        label = ui.text("Seed", beside.move(beside.width + ui.px(16), 0), theme.MUTED)
        field = pygame.Rect(0, 0, ui.px(130), ui.px(26)).move_to(midleft=(label.right + ui.px(8), beside.centery))
        self._typed, entered = text_field(ui, "title.seed", field, self._typed, hint=str(self._random), limit=24)
        return entered
