"""A game on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame

from game.ai.problems import Problem
from game.app.playing.addon import Addon
from game.app.playing.chronicle import Chronicle
from game.app.playing.clock import Clock
from game.app.playing.field_notes import FieldNotes
from game.app.playing.highlights import Highlights
from game.app.playing.hints import Hints
from game.app.playing.inspector import Inspector
from game.app.playing.recorder import Recorder
from game.app.playing.score import score_of
from game.app.playing.show import Show
from game.app.playing.source import Live, Source
from game.app.scene import Scene
from game.app.screens.bestiary import BestiaryScene
from game.app.screens.ending import EndScene, Score
from game.app.screens.menus import Choice, is_key, is_pad_button
from game.app.screens.pause import PauseScene
from game.app.screens.upgrades import UpgradeCards
from game.app.storage.saved_run import RunKeeper, is_plain_run
from game.app.viewer import watch_the_end
from game.app.window import App
from game.content.bestiary import read_lore
from game.content.disk import save_file
from game.records.frame import Frame
from game.records.input import Input
from game.view import draw_crosshair
from game.view.art.pictures import png_bytes
from game.view.widgets import theme


@dataclass(frozen=True)
class PlayOptions:
    overlay: bool = False  # Start with the overlay open.
    closes: bool = False  # Leave as soon as the game ends, with no menus.
    screenshot: Path | None = None  # Where the last frame goes.
    record: Path | None = None
    warn: Callable[[str], object] = lambda _message: None  # Also told of trees' faults.


_USUAL = PlayOptions()
_AFTERMATH = 1.2  # Seconds in which to see a death or a win play out, before its screen opens.


class PlayScene(Scene):
    def __init__(self, app: App, source: Source, options: PlayOptions = _USUAL) -> None:
        super().__init__(app)
        self.source, self.options = source, options
        self.clock, self.show = Clock(), Show(app, source.frame, source.bundle, source.me)
        self._seconds = 0.0  # Since the last picture.
        self._over_for = 0.0
        self.restarting = False  # True while `may_leave` is being asked for a restart.
        self.chronicle = Chronicle()
        self._lore, problems = read_lore(app.bundle | source.bundle)
        self.highlights = Highlights(self._lore)
        self.addons = self._make_addons()
        if problems:
            app.warn(problems[0])
        if source.session and source.session.launch.warnings:
            app.warn(_in_brief(source.session.launch.warnings))
        app.controls.forget_presses()
        app.speakers.ambient(True)

    @property
    def inspecting(self) -> bool:
        return any(addon.inspecting for addon in self.addons)

    @property
    def steering(self) -> bool:
        player = self.show.player
        return player is not None and player.health > 0 and not (self.clock.paused or self.source.driven)

    def refresh(self) -> None:
        """Show at once what commands have done to the game since its last tick."""
        if session := self.source.session:
            self.show.take(session.game.peek(), self.source.bundle)

    def restart(self, new_seed: bool = False) -> None:
        if restart := self.source.restart:
            self.restarting = True
            self.app.leave(self, lambda: self.app.push(self._with_edits(self.successor(restart(new_seed)))))
            self.restarting = False

    def successor(self, source: Source) -> "PlayScene":
        """The scene for a restart. It must not write over the file that this game was recorded to."""
        return PlayScene(self.app, source, replace(self.options, overlay=self.inspecting, record=None))

    def open_menu(self) -> None:
        title, note = ("Paused", f"Seed {self.show.frame.stage.seed}") if self.source.solo else ("Menu", "Play goes on")
        restart = [("Restart", self.restart)] if self.source.restart else []
        self.app.push(
            PauseScene(self.app, title, note, [("Bestiary", self._open_bestiary), *restart, *self.ways_out()])
        )

    def ways_out(self) -> list[Choice]:
        """The last entries of every menu."""
        back = [("Back to the title", lambda: self.app.leave(self))] if self.app.scenes[0] is not self else []
        return [*back, ("Quit", self.app.quit)]

    def end_choices(self) -> list[Choice]:
        """The entries of the menu at the game's end."""
        choices: list[Choice] = []
        if self.source.outcome == "timeout" and self.source.session and self.source.solo:
            choices.append(("Go on", self._go_on))
        if self.source.restart:
            choices += [("Restart (R)", self.restart), ("Restart with a new seed", lambda: self.restart(True))]
        recorder = next((addon for addon in self.addons if isinstance(addon, Recorder)), None)
        if recorder and (session := self.source.session):
            watch = partial(watch_the_end, self.app, recorder.recording, session.game.extensions, self.source.me or 0)
            choices.append(("Watch the last ten seconds", watch))
        return [*choices, self.ways_out()[0]]

    def handle(self, event: pygame.event.Event) -> bool:
        if any(addon.handle(event) for addon in self.addons):
            return True
        if self.source.solo and self.clock.handle(event):
            return True
        if is_key(event, pygame.K_ESCAPE) or is_pad_button(event, pygame.CONTROLLER_BUTTON_START):
            self.open_menu()
            return True
        if is_key(event, pygame.K_r) and self.show.player and self.show.player.health <= 0:
            self.restart()
            return True
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED) and self._needs_the_player():
            self.open_menu()
        return self.show.handle(event, wheel_zooms=self.clock.paused or self.source.driven or self.inspecting)

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self.show.me = self.source.me
        if self.on_top or not self.source.solo:
            self._run_ticks(seconds)
        if self.clock.paused or not self.on_top:
            self.app.controls.forget_presses()
        for addon in self.addons:
            addon.update(seconds)
        self._over_for = self._over_for + seconds if self.source.outcome else 0.0
        if self.source.outcome and self.options.closes:
            self.app.remove(self)
        elif (outcome := self.source.outcome) and self.on_top and not self._is_playing_out():
            choices, best = self.end_choices(), self.highlights.latest
            self.app.push(EndScene(self.show, self.chronicle, outcome, choices, self.restart, self._score(), best))

    def draw(self) -> None:
        self._draw_game()
        app, controls = self.app, self.app.controls
        aiming = self.on_top and not (self.source.driven or app.ui.wants_mouse)
        if aiming and (pixel := controls.crosshair(self.show.camera, self.show.focus(self.clock.alpha))):
            draw_crosshair(app.ui, pixel)
            app.cursor = False

    def may_leave(self, retry: Callable[[], None]) -> bool:
        return all(addon.may_leave(retry) for addon in self.addons)

    def close(self) -> None:
        try:
            if self.options.screenshot:
                self._save_screenshot(self.options.screenshot)
        finally:
            for addon in self.addons:
                addon.close()
            self.source.close()

    def _with_edits(self, successor: "PlayScene") -> "PlayScene":
        """Files that were edited in the game carry over a restart, so they must still count as unsaved."""
        for old, new in zip(self._inspectors(), successor._inspectors(), strict=False):
            new.overlay.tuner.drafts = old.overlay.tuner.drafts
        return successor

    def _inspectors(self) -> list[Inspector]:
        return [addon for addon in self.addons if isinstance(addon, Inspector)]

    def _make_addons(self) -> list[Addon]:
        source, session = self.source, self.source.session
        by_hand = not source.driven and not self.options.closes
        in_earnest = by_hand and not (session and session.game.setup.endless)
        addons: list[Addon] = [Hints(self.show, teaches=in_earnest)]
        if in_earnest:
            addons.append(FieldNotes(self.show, source, self._lore))
        if session and session.game.frame.tick == 0:
            addons.append(Recorder(self.app, session, self.options.record))
        if not source.driven:
            addons.append(UpgradeCards(self.show, self.open_menu, source, self.highlights))
        if isinstance(source, Live) and source.solo and by_hand and is_plain_run(source.session.launch):
            addons.append(RunKeeper(self.app, source.session, self.chronicle))
        return [*addons, Inspector(self, self.options.overlay)]

    def _open_bestiary(self) -> None:
        for addon in self.addons:
            if isinstance(addon, FieldNotes):
                addon.save()
        rules = self.source.session.game.rules if self.source.session else None
        self.app.push(BestiaryScene(self.app, self.app.bundle | self.source.bundle, rules))

    def _score(self) -> Score | None:
        """Only a run has one, and a guest does not know its difficulty."""
        session, stage = self.source.session, self.show.frame.stage
        if not session or stage.floors == 1:
            return None
        difficulty = session.launch.difficulty
        points = score_of(self.chronicle.tally, stage.floor, self.source.outcome == "won", difficulty.score)
        return Score(
            points, difficulty, next((each.place for each in self.addons if isinstance(each, RunKeeper)), None)
        )

    def _needs_the_player(self) -> bool:
        """Whether the game should stop when the player looks away. Editing a tree beside the overlay should not."""
        watching = self.source.driven or self.inspecting or self.options.closes
        return self.source.solo and not (watching or self.clock.paused or self.source.outcome)

    def _is_playing_out(self) -> bool:
        return not self.options.closes and self.source.outcome != "timeout" and self._over_for < _AFTERMATH

    def _go_on(self) -> None:
        if self.source.session:
            self.source.session.last_tick = None
        self.app.remove(self.app.scenes[-1])

    def _run_ticks(self, seconds: float) -> None:
        was_paused = self.clock.paused
        for _ in range(self.clock.due(seconds)):
            if self.clock.paused != was_paused or (self.source.outcome and not self._is_playing_out()):
                break
            given = self.app.controls.read(self.show.camera, self.show.focus()) if self.on_top else Input()
            for frame in self.source.advance(given):
                self._take(frame)

    def _take(self, frame: Frame) -> None:
        self.show.take(frame, self.source.bundle)
        if self.show.player:
            self.chronicle.take(frame, self.show.minds, self.show.player)
            self.highlights.take(frame, self.show.player)
        for event in frame.snapshot.events:
            if event.type == "fault" and event.name:
                self.options.warn(event.name)
                self.app.warn(event.name)
        for addon in self.addons:
            addon.take(frame)

    def _draw_game(self, alpha: float | None = None) -> None:
        app, show, room = self.app, self.show, self.app.screen.get_rect()
        alpha = self.clock.alpha if alpha is None else alpha
        for addon in self.addons:
            room = addon.viewport(room)
        leans = not (self.source.driven or self.inspecting)
        aim = app.controls.aim(show.camera, show.focus(alpha)) if leans else (0.0, 0.0)
        show.renderer.reveal = self.source.driven or self.inspecting or self.options.screenshot is not None
        show.aim_camera(alpha, aim, 0.0 if self.clock.paused or not self.on_top else self._seconds, room)
        show.hud.status, self._seconds = self.clock.label, 0.0
        show.draw_world(alpha)
        for addon in self.addons:
            addon.draw_world(alpha)
        show.draw_hud()
        for addon in self.addons:
            addon.draw()

    def _save_screenshot(self, path: Path) -> None:
        app = self.app
        app.toasts.clear()
        for _ in range(2):  # Panels lay themselves out by what they held on the frame before.
            app.screen.fill(theme.INK)
            app.ui.begin(app.screen)
            self._draw_game(1.0)
            app.ui.end()
        save_file(path, png_bytes(app.screen))


def _in_brief(warnings: Sequence[Problem]) -> str:
    first, others = replace(warnings[0], file=Path(warnings[0].file).name), len(warnings) - 1
    return f"{first} (and {others} more; `outflank check` lists them)" if others else str(first)
