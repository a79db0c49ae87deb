"""The title screen."""

from collections.abc import Callable
from contextlib import suppress

import pygame

from game.ai.problems import BadInput, refuse
from game.app.playing.scene import PlayScene
from game.app.playing.score import daily_seed, today
from game.app.playing.source import Live, random_seed
from game.app.sandbox import open_sandbox
from game.app.scene import Scene
from game.app.screens.backdrop import Backdrop, wordmark
from game.app.screens.best_runs import BestRunsScene
from game.app.screens.bestiary import BestiaryScene
from game.app.screens.settings_menu import SettingsScene
from game.app.storage.best_runs import BestRuns, best_file
from game.app.storage.saved_run import run_file
from game.app.viewer import ShelfScene, open_file
from game.app.window import App
from game.content.compiler import compile_rules
from game.content.difficulties import NORMAL, Difficulty, read_difficulties
from game.content.disk import builtin_bundle
from game.content.launch import Launch, WorldOptions, prepare
from game.view.widgets import Column, choice, text_field, theme
from game.view.widgets.buttons import clicks

Entry = tuple[str, str, Callable[[], object]]  # A label, a line about it, and what picking it does.

_NEW_RUN = "New run"
_DAILY_RUN = "Daily run"
_LEFT, _MENU_WIDTH, _ROW = 84, 240, 34
_SEED_DIGITS = 18


def title_menu(title: "TitleScene") -> list[Entry]:
    app, saved = title.app, title.saved
    best = title.best.daily_score(today())
    daily = f"The same floors for everyone on {today()}." + (f" Your best is {best:,}." if best is not None else "")
    entries: list[Entry] = [
        (_NEW_RUN, "Five floors, one life, and the queen at the bottom.", title.new_run),
        (_DAILY_RUN, daily, lambda: title.start_run(daily_seed(today()))),
        ("The Outpost", "One level to sneak or shoot your way through.", title.play_outpost),
        ("Co-op", "Host a game for up to four on your network, or join one.", title.open_coop),
        ("Sandbox", "Tune the enemies' minds while they hunt you. You cannot die.", lambda: open_sandbox(app)),
        ("Replays", "Watch a game again, ask why, and try other values.", lambda: app.push(ShelfScene(app))),
        ("Bestiary", "The enemies, patterns and tactics that you have met.", title.open_bestiary),
        ("Best runs", "Your ten highest scores.", lambda: app.push(BestRunsScene(app))),
        ("Settings", "Volume, music, fullscreen, screen shake and keys.", lambda: app.push(SettingsScene(app))),
        ("Quit", "", app.quit),
    ]
    if saved:
        about = f"Floor {saved.floor}, seed {saved.seed}, on {saved.difficulty}, with {saved.kit.health:.0%} health."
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
        self.best = BestRuns()
        self._difficulties = {NORMAL: Difficulty()}
        with suppress(BadInput):  # Starting a run says why.
            self._difficulties = read_difficulties(builtin_bundle())

    @property
    def difficulty(self) -> Difficulty:
        return self._difficulties.get(self.app.settings.difficulty, self._difficulties[NORMAL])

    def start_run(self, seed: int) -> None:
        self.play(prepare(WorldOptions(run=True, seed=seed, tuning=True, difficulty=self.difficulty.name)))

    def open_bestiary(self) -> None:
        bundle = prepare(WorldOptions(tuning=True)).bundle
        self.app.push(BestiaryScene(self.app, self.app.bundle | bundle, compile_rules(bundle)))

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
        self.start_run(int(typed) if typed else self._random)

    def update(self, seconds: float) -> None:
        if any(scene.opaque for scene in self.app.scenes[self.app.scenes.index(self) + 1 :]):
            self._was_covered = True
        elif self._backdrop:
            self._backdrop.update(seconds)

    def draw(self) -> None:
        app, ui = self.app, self.app.ui
        if self._was_covered:
            self._was_covered, self._random, self.saved = False, random_seed(), self._run_file.load()
            self.best = best_file(app.report).load() or BestRuns()
            app.speakers.use(app.bundle)
            app.speakers.ambient(True)
        self._backdrop = self._backdrop or Backdrop()
        self._backdrop.draw(app.screen)
        entries = title_menu(self)
        area = ui.anchored("midleft", 760, 150 + len(entries) * (_ROW + theme.GAP) + 40).move(ui.px(_LEFT), 0)
        column = Column(ui, area)
        app.screen.blit(wordmark(ui.px(9)), column.row(84))
        with ui.pixel_art():
            ui.text("They see, hear and hunt you. Find out why.", column.row(24), theme.TEXT, 18)
            column.skip(26)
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
            if label == _DAILY_RUN:
                self._draw_difficulty(row)
        if ui.focus == "title.difficulty":
            note = self.difficulty.about
        if ui.focus == "title.seed":
            note = "Type a seed to meet the same floors again."
        column.skip(14)
        ui.text(note, column.row(20), theme.MUTED, theme.LARGE, outlined=True)
        if picked:
            picked()

    def _draw_seed(self, beside: pygame.Rect) -> bool:
        """True when Enter is pressed in the field."""
        ui = self.app.ui
        field = self._labelled_field("Seed", beside)
        self._typed, entered = text_field(ui, "title.seed", field, self._typed, hint=str(self._random), limit=24)
        return entered

    def _draw_difficulty(self, beside: pygame.Rect) -> None:
        names = {name.replace("_", " ").capitalize(): name for name in self._difficulties}
        was = next(label for label, name in names.items() if name == self.difficulty.name)
        picked = choice(
            self.app.ui, "title.difficulty", self._labelled_field("Difficulty", beside), "", list(names), was
        )
        if picked != was:
            self.app.settings.difficulty = names[picked]
            self.app.save_settings()

    def _labelled_field(self, label: str, beside: pygame.Rect) -> pygame.Rect:
        ui = self.app.ui
        room = ui.text(label, beside.move(beside.width + ui.px(16), 0), theme.MUTED)
        return pygame.Rect(0, 0, ui.px(130), ui.px(26)).move_to(midleft=(room.x + ui.px(72), beside.centery))
