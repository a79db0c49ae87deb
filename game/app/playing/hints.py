"""Brief prompts: the first floor's lessons, a card for each new kind of enemy, and reviving in co-op."""

import math

import numpy as np
import pygame

from game.ai.alerts import COMBAT
from game.app.playing.addon import Addon
from game.app.playing.lessons import LESSONS, Lesson, Seen, Situation
from game.app.playing.show import Show
from game.app.screens.keys import ACTIONS, move_keys
from game.app.screens.menus import split
from game.app.screens.portrait import draw_portrait
from game.records import snapshot as seen
from game.records.frame import Frame
from game.records.snapshot import Look, PlayerView
from game.records.units import MILLI, tick_at
from game.view.widgets import Column, paragraph, theme
from game.view.widgets.layout import paragraph_height

_SHORTEST, _LONGEST, _REST, _INTRODUCTION = tick_at(2.5), tick_at(7), tick_at(1), tick_at(8)
_ON_SCREEN = (14.0, 8.0)  # Tiles across and down from the player.
_GOALS = {"ward": "Head for the gold dot on the map.", "exit": "Find the stairs."}
_REVIVE_NEAR = 4.0
_CARD_WIDTH, _PORTRAIT = 320, 76


class Hints(Addon):
    """What has been taught is kept in `app.taught`, so that a restart does not repeat it."""

    def __init__(self, show: Show, teaches: bool) -> None:
        self._show, self._app, self._teaches = show, show.app, teaches
        self._lesson: Lesson | None = None
        self._since, self._done = -_REST, False
        self._meeting: tuple[str, int] | None = None  # A kind, and the tick at which its card goes.
        self._prompt = ""

    def take(self, frame: Frame) -> None:
        me = self._show.player
        if self._meeting and frame.tick >= self._meeting[1]:
            self._meeting = None
        if me is None or me.health <= 0 or me.offers or frame.snapshot.outcome or not self._app.settings.hints:
            self._lesson = self._meeting = None
        elif self._teaches and (frame.snapshot.events or frame.tick % 6 == 1):
            now = self._situation(frame, me)
            self._introduce(now, frame.tick)
            if frame.stage.floor == 1:
                self._teach(now, frame.tick)
        words = self._about_reviving(frame, me) if me else ""
        if self._lesson and not words:
            controls = self._app.controls
            keys = {action: f"[{controls.label(action)}]" for action in ACTIONS}
            keys["move"] = "".join(f"[{key}]" for key in move_keys(controls))
            present = {prop.type for prop in frame.snapshot.props}
            goal = next((words for wanted, words in _GOALS.items() if wanted in present), "")
            words = self._lesson.words.format(goal=goal, **keys).rstrip()
        if words != self._prompt:
            self._show.hud.prompt = self._prompt = words

    def draw(self) -> None:
        look = self._show.frame.stage.looks.get(self._meeting[0]) if self._meeting else None
        self._show.renderer.covered = []
        if self._meeting and look:
            with self._app.ui.pixel_art():
                self._draw_card(self._meeting[0], look)

    def _draw_card(self, kind: str, look: Look) -> None:
        ui, view = self._app.ui, self._show.camera.viewport
        words = paragraph_height(ui, look.about, ui.px(_CARD_WIDTH - _PORTRAIT - 30))
        card = pygame.Rect(0, 0, ui.px(_CARD_WIDTH), max(ui.px(_PORTRAIT), words + ui.px(22)) + ui.px(20))
        card.topright = view.right - ui.px(12), view.top + ui.px(156)
        self._show.renderer.covered = [card]
        ui.box(card, (*theme.INK, 215), theme.EDGE, 6)
        picture, room = split(ui, card.inflate(-ui.px(20), -ui.px(20)), _PORTRAIT, 10)
        picture.height = picture.width
        draw_portrait(ui, self._show.renderer.sprites.creature(look), picture)
        column = Column(ui, room)
        ui.text(kind.replace("_", " ").capitalize(), column.row(18), theme.GOLD, theme.LARGE)
        paragraph(ui, column, look.about)

    def _situation(self, frame: Frame, me: PlayerView) -> Situation:
        crowd, sight = frame.snapshot.enemies, self._show.renderer.sight
        x, y = crowd.columns[seen.X] / MILLI, crowd.columns[seen.Y] / MILLI
        across, down = x - me.at[0], y - me.at[1]
        near = (np.abs(across) < _ON_SCREEN[0]) & (np.abs(down) < _ON_SCREEN[1]) & (crowd.columns[seen.HEALTH] > 0)
        away = across * crowd.columns[seen.FACING_X] + down * crowd.columns[seen.FACING_Y] > 0
        enemies = [
            Seen(
                crowd.names[row],
                crowd.kinds[row],
                math.hypot(across[row], down[row]),
                bool(crowd.columns[seen.ALERT, row] == COMBAT),
                bool(away[row]),
            )
            for row in np.flatnonzero(near & sight.sees(x, y))[:32].tolist()
        ]
        exits = (prop.at for prop in frame.snapshot.props if prop.type == "exit" and prop.state == "open")
        stairs = [at for at in exits if sight.has_explored(at)]
        wards = [prop for prop in frame.snapshot.props if prop.state == "lit" and sight.has_explored(prop.at)]
        grid = self._show.renderer.grid
        return Situation(me, enemies, frame.snapshot.events, stairs, wards, grid.cells[grid.index(*me.at)])

    def _introduce(self, now: Situation, tick: int) -> None:
        for enemy in () if self._meeting else now.enemies:
            look = self._show.frame.stage.looks.get(enemy.kind)
            if look and look.about and f"kind {enemy.kind}" not in self._app.taught:
                self._app.taught.add(f"kind {enemy.kind}")
                self._meeting = enemy.kind, tick + _INTRODUCTION
                return

    def _teach(self, now: Situation, tick: int) -> None:
        taught, current, shown_for = self._app.taught, self._lesson, tick - self._since
        if current:
            self._done |= bool(current.done(now))
            if shown_for >= (_SHORTEST if self._done else _LONGEST):
                taught.add(current.name)
                self._lesson, self._since = None, tick
                return
        if shown_for < (_SHORTEST if current else _REST) and not any(enemy.fighting for enemy in now.enemies):
            return
        for lesson in LESSONS[: LESSONS.index(current) if current else None]:
            if lesson.name not in taught and lesson.due(now):
                if current and (self._done or shown_for >= _SHORTEST):
                    taught.add(current.name)
                self._lesson, self._since, self._done = lesson, tick, False
                return

    def _about_reviving(self, frame: Frame, me: PlayerView) -> str:
        friends = [player for player in frame.snapshot.players if player is not me and player.present]
        if frame.snapshot.outcome:
            return ""
        if me.health <= 0:
            return "You are down. A friend can revive you." if any(f.health > 0 for f in friends) else "You are down."
        fallen = next((f for f in friends if f.health <= 0 and math.dist(f.at, me.at) < _REVIVE_NEAR), None)
        return f"Stand close and hold [{self._app.controls.label('use')}] to revive {fallen.name}." if fallen else ""
