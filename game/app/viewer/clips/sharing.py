"""Taking something out of the viewer: a scenario or a clip."""

import os
import time
from collections.abc import Callable, Generator
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import pygame

from game.ai.problems import BadInput
from game.app.screens.menus import MENU_ROW, Choice, MenuScene, offer
from game.app.viewer.clips.camerawork import Clip
from game.app.viewer.clips.export import write_clip
from game.app.viewer.transport.visible_range import minutes
from game.app.viewer.viewing import Viewing
from game.app.window import App
from game.content.disk import user_folder
from game.overlay import new_scenario_path
from game.records.units import tick_at
from game.replay import Finding, is_kept
from game.runner.scenario.regression import Exported, export_finding, finding_at
from game.runner.scenario.staging import save_scenario, stage
from game.view.widgets import Column, Ui, button, modal, theme

T = TypeVar("T")

_CLIP_SECONDS = 10
_WORK = 0.05  # Seconds in each frame.


def export_scenario(viewing: Viewing) -> Path:
    """The track alone puts everyone in place. The world, if there is one, adds routes and held points."""
    game, tick, path = viewing.need_game(), viewing.tick, new_scenario_path("moment")
    overrides = game.overrides if game else viewing.original.overrides_at(tick)
    save_scenario(path, stage(viewing.show.frame, overrides, game), game.bundle if game else viewing.show.bundle)
    viewing.app.toasts.add(f"This moment is saved as {path}", theme.GOOD, seconds=8)
    return path


class ExportMenu(MenuScene):
    def __init__(self, viewing: Viewing, keep: Callable[[], object]) -> None:
        super().__init__(viewing.app)
        self._viewing, ticks = viewing, tick_at(_CLIP_SECONDS)
        self._last = min(viewing.reel.last_tick, viewing.tick + ticks)
        self._first = max(1, self._last - ticks)
        span = f"{minutes(self._first, 0)} to {minutes(self._last, 0)}"
        finding = finding_at(viewing.reel.findings, viewing.tick, viewing.overlay.selected)
        self._choices: list[Choice] = [
            *([(f"This finding ({finding.fault}) as a test", lambda: self._test(finding))] if finding else []),
            ("This moment as a scenario", lambda: export_scenario(viewing)),
            (f"A GIF of {span}", lambda: self._clip(".gif")),
            (f"An MP4 of {span}", lambda: self._clip(".mp4")),
            *([] if is_kept(viewing.original.replay.path) else [("Keep this replay", keep)]),
            ("Cancel", lambda: None),
        ]

    def draw_menu(self, ui: Ui) -> None:
        inside, escaped = modal(ui, "export", 420, 54 + MENU_ROW * len(self._choices), "Export")
        offer(ui, "export", Column(ui, inside), [(label, self._after_closing(act)) for label, act in self._choices])
        if escaped:
            self.dismiss()

    def _after_closing(self, act: Callable[[], object]) -> Callable[[], object]:
        def picked() -> None:
            self.dismiss()
            act()

        return picked

    def _test(self, finding: Finding) -> None:
        viewing, path = self._viewing, new_scenario_path(f"{finding.enemy}_{finding.fault}")

        def tell(exported: Exported) -> None:
            colour = theme.GOOD if exported.recurs_at else theme.GOLD
            self.app.toasts.add(f"Saved {path}: {exported}.", colour, seconds=10)

        self.app.push(_Exporting(self.app, path, export_finding(viewing.original, viewing.reel, finding, path), tell))

    def _clip(self, suffix: str) -> None:
        viewing, overlay = self._viewing, self._viewing.overlay
        paths = (user_folder() / "clips" / f"clip_{number}{suffix}" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        clip = Clip(viewing.original, viewing.reel, self._first, self._last, overlay.open, overlay.selected)
        clip.copy_choices(overlay)

        def tell(_: None) -> None:
            self.app.toasts.add(f"The clip is saved as {path}", theme.GOOD, seconds=8)

        self.app.push(_Exporting(self.app, path, write_clip(clip, path), tell))


class _Exporting(MenuScene):
    def __init__(self, app: App, path: Path, work: Generator[float, None, T], tell: Callable[[T], None]) -> None:
        """`tell` is given what the work returns."""
        super().__init__(app)
        self._tell: Callable[[Any], None] = tell
        self._path, self._work, self._share = path, work, 0.0

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + _WORK
        try:
            while time.perf_counter() < deadline:
                self._share = next(self._work)
        except StopIteration as end:
            self.dismiss()
            self._tell(end.value)
        except BadInput:
            self.dismiss()
            raise

    def draw_menu(self, ui: Ui) -> None:
        inside, escaped = modal(ui, "exporting", 420, 116, f"Writing {self._path.name}")
        column = Column(ui, inside, gap=14)
        bar = column.row(10)
        ui.box(bar, theme.WELL)
        ui.box(pygame.Rect(bar.topleft, (bar.width * self._share, bar.height)), theme.ACCENT)
        if button(ui, "exporting.cancel", column.cells(3, 30)[-1], "Cancel") or escaped:
            self.dismiss()

    def close(self) -> None:
        self._work.close()
