"""The cards from which an upgrade is chosen between floors."""

from collections.abc import Callable

import pygame

from game.app.playing.addon import Addon
from game.app.playing.show import Show
from game.records.snapshot import Offer
from game.view.heads_up.objective import earnings
from game.view.heads_up.prompts import key_cap
from game.view.widgets import Column, Ui, text, theme
from game.view.widgets.buttons import clicks

_GRACE = 0.4  # Seconds in which a shot or a dodge that was meant for the floor picks nothing.
_FADE = 0.5
_DIGITS = {pygame.K_1: 1, pygame.K_2: 2, pygame.K_3: 3, pygame.K_KP1: 1, pygame.K_KP2: 2, pygame.K_KP3: 3}
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 260, 210, 20


class UpgradeCards(Addon):
    """`back` is what Escape does."""

    def __init__(self, show: Show, back: Callable[[], object]) -> None:
        self._show, self._back = show, back
        self._shown_for = self._darkness = 0.0
        self._earned: list[str] = []

    @property
    def _offers(self) -> tuple[Offer, ...]:
        return self._show.player.offers if self._show.player else ()

    def handle(self, event: pygame.event.Event) -> bool:
        if chosen := event.type == pygame.KEYDOWN and 0 < _DIGITS.get(event.key, 0) <= len(self._offers):
            self._show.app.controls.choose(_DIGITS[event.key])
        return chosen

    def update(self, seconds: float) -> None:
        me = self._show.player
        self._earned = self._earned or earnings(self._show.renderer, me.name) if me and me.offers else []
        self._shown_for = self._shown_for + seconds if self._offers else 0.0
        self._darkness = 1.0 if self._offers else max(0.0, self._darkness - min(seconds, _FADE / 8) / _FADE)

    def draw_world(self, alpha: float) -> None:
        """The next floor fades in."""
        if self._darkness and not self._offers:
            self._show.app.screen.fill([round(255 * (1 - self._darkness))] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def draw(self) -> None:
        app, offers = self._show.app, self._offers
        if not offers or not app.scenes or not app.scenes[-1].opaque:
            return
        ui, stage = app.ui, self._show.frame.stage
        ui.navigate()
        view = self._show.camera.viewport
        ui.claim("upgrades", view)
        ui.surface.fill((70, 66, 86), view, special_flags=pygame.BLEND_RGB_MULT)
        area = ui.anchored("center", len(offers) * (_CARD_WIDTH + _GAP) - _GAP, 340).move_to(center=view.center)
        column = Column(ui, area.clip(view), gap=_GAP)
        ui.text(f"Down to floor {stage.floor + 1}", column.row(36), theme.BRIGHT, 34, "centre")
        ui.text("Take one with you.", column.row(10), theme.MUTED, theme.LARGE, "centre")
        column.skip(10)
        for number, (offer, card) in enumerate(zip(offers, column.cells(len(offers), _CARD_HEIGHT), strict=True), 1):
            signals = ui.claim(f"upgrade.{number}", card, "button")
            if self._shown_for >= _GRACE and clicks(ui, signals):
                app.controls.choose(number)
            _draw_card(ui, offer, number, card)
        for number, line in enumerate(self._earned):
            row = pygame.Rect(view.x, area.bottom + ui.px(8 + 22 * number), view.width, ui.px(20))
            ui.text(line, row, theme.GOLD, 15, "centre")
        if ui.back:
            self._back()


def _draw_card(ui: Ui, offer: Offer, number: int, card: pygame.Rect) -> None:
    lit = ui.focus == f"upgrade.{number}"
    card = card.move(0, -ui.px(6) * lit)
    ui.box(card, (28, 44, 62) if lit else theme.PANEL, theme.ACCENT_LIGHT if lit else theme.HOVER, 10)
    column = Column(ui, card.inflate(-ui.px(36), -ui.px(44)))
    ui.text(offer.title, column.row(28), theme.GOLD if lit else theme.BRIGHT, 22, "centre")
    ui.box(column.row(2).inflate(-ui.px(170), 0).move(0, ui.px(4)), theme.ACCENT if lit else theme.HOVER, radius=1)
    column.skip(14)
    for line in text.wrap(offer.text, ui.px(15), column.area.width)[:4]:
        ui.text(line, column.row(17), theme.TEXT, 15, "centre")
    key_cap(ui, str(number), pygame.Rect(card.centerx - ui.px(12), card.bottom - ui.px(42), ui.px(23), ui.px(24)), 15)
