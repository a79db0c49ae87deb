"""Hot reload: files that are saved in an editor reach the running game as commands."""

from pathlib import Path

import pygame

from game.ai.problems import BadInput
from game.content.launch import Launch
from game.content.values.watching import MapFiles, RuleFiles, outdated_keys
from game.overlay.tuning.tuner import Tuner
from game.records.bundle import Bundle
from game.records.commands import LoadLevel, Reload
from game.runner.game import Game
from game.view.heads_up.notices import Toasts
from game.view.widgets import Column, Ui, paragraph, theme
from game.view.widgets.layout import paragraph_height

_MOST_PROBLEMS, _WIDTH, _ABOVE_HUD = 3, 640, 82


class Reloader:
    """With `maps`, it follows the launch's Tiled map as well as the kinds, trees and queries.

    A file that `tuner` has edited stays as it is, until that very file changes on disk.
    """

    def __init__(self, launch: Launch, toasts: Toasts, maps: bool = False, tuner: Tuner | None = None) -> None:
        self._tuner = tuner or Tuner()
        self.errors: dict[str, BadInput] = {}  # Each stays until its files load.
        self._toasts, self._rules = toasts, RuleFiles(launch)
        self._map = MapFiles(launch) if maps else None

    def update(self, game: Game, seconds: float) -> bool:
        """Call once a frame. True if the game changed."""
        changed = False
        watched = [("rules", self._rules.watch, self._reload_rules)]
        for what, watch, reload in watched + ([("map", self._map.watch, self._reload_map)] if self._map else []):
            if watch.changed(seconds):
                try:
                    changed |= reload(game)
                    self.errors.pop(what, None)
                except BadInput as error:
                    self.errors[what] = error
        return changed

    def draw(self, ui: Ui, view: pygame.Rect) -> None:
        problems = list(dict.fromkeys(str(problem) for error in self.errors.values() for problem in error.problems))
        if problems:
            words, rim = "\n".join(problem[:400] for problem in problems[:_MOST_PROBLEMS]), ui.px(10)
            width = min(ui.px(_WIDTH), view.width - 2 * rim)
            box = pygame.Rect(0, 0, width, paragraph_height(ui, words, width - 2 * rim) + 2 * rim + ui.px(22))
            box.midbottom = view.centerx, view.bottom - ui.px(_ABOVE_HUD)
            ui.box(box, theme.WELL, theme.BAD, 6)
            ui.mark("overlay.error", box)
            column = Column(ui, box.inflate(-2 * rim, -2 * rim))
            ui.text("Not reloaded. The last good version is still running.", column.row(18), theme.BAD)
            paragraph(ui, column, words, theme.BRIGHT)

    def _reload_rules(self, game: Game) -> bool:
        drafts = self._tuner.drafts
        originals = {file: data for file, data in drafts.originals.items() if data is not None}
        newer = self._rules.newer_than(game.bundle | Bundle(originals))
        if not newer.files:
            return False
        overwritten = [Path(file).name for file in drafts.unsaved(game.bundle) if file in newer.files]
        outdated = outdated_keys(game.bundle, newer, game.overrides, game.extensions)
        self._tuner.reload(game, Reload(dict(newer.files), tuple(outdated)))
        game.note_origins(newer.origins)
        self._toasts.add(f"Reloaded {', '.join(Path(key).name for key in newer.files)}", theme.GOOD)
        if overwritten:
            self._toasts.add(
                f"That replaced your edit of {', '.join(overwritten)}. Undo brings it back.", theme.GOLD, 8
            )
        return True

    def _reload_map(self, game: Game) -> bool:
        assert self._map
        files, level, warnings = self._map.read(game.bundle, game.rules.kinds)
        game.apply(LoadLevel(level))
        game.apply(Reload({key: data for key, data in files.files.items() if game.bundle.files.get(key) != data}))
        game.note_origins(files.origins)
        self._toasts.add(f"Reloaded the map {level.name}", theme.GOOD)
        for warning in warnings[:2]:
            self._toasts.add(str(warning), theme.GOLD, seconds=10)
        return True
