"""The cards from which an upgrade is chosen between floors."""

from collections.abc import Callable

import pygame

from game.app.playing.addon import Addon
from game.app.playing.highlights import Highlights
from game.app.playing.show import Show
from game.app.playing.source import Source
from game.app.screens.highlight import HighlightScene, asks_for_highlight
from game.records.snapshot import Offer
from game.view.heads_up.notices import draw_notice
from game.view.heads_up.objective import earnings, news
from game.view.heads_up.prompts import draw_prompt, key_cap
from game.view.heads_up.upgrades import build_colour, upgrade_icon
from game.view.widgets import Column, Ui, theme
from game.view.widgets.buttons import clicks

_GRACE = 0.4  # Seconds in which a shot or a dodge that was meant for the floor picks nothing.
_FADE = 0.5
_DIGITS = {pygame.K_1: 1, pygame.K_2: 2, pygame.K_3: 3, pygame.K_KP1: 1, pygame.K_KP2: 2, pygame.K_KP3: 3}
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 280, 340, 20


class UpgradeCards(Addon):
    """`back` is what Escape does."""

    def __init__(
        self, show: Show, back: Callable[[], object], source: Source | None = None, highlights: Highlights | None = None
    ) -> None:
        self._show, self._source, self._highlights, self._back = show, source, highlights, back
        self._shown_for = self._darkness = 0.0
        self._earned: list[str] = []

    @property
    def _offers(self) -> tuple[Offer, ...]:
        return self._show.player.offers if self._show.player else ()

    def handle(self, event: pygame.event.Event) -> bool:
        if self._offers and self._highlights and asks_for_highlight(event):
            self._watch()
            return True
        if chosen := event.type == pygame.KEYDOWN and 0 < _DIGITS.get(event.key, 0) <= len(self._offers):
            self._show.app.controls.choose(_DIGITS[event.key])
        return chosen

    def update(self, seconds: float) -> None:
        me = self._show.player
        self._earned = self._earned or earnings(self._show.renderer, me.name) if me and me.offers else []
        self._shown_for = self._shown_for + seconds if self._offers else 0.0
        self._darkness = 1.0 if self._offers else max(0.0, self._darkness - min(seconds, _FADE / 8) / _FADE)

    def draw_world(self, alpha: float) -> None:
        """The next floor fades in. Toasts wait, to be drawn over the cards' shade."""
        self._show.app.toasts.hidden |= bool(self._offers)
        if self._darkness and not self._offers:
            self._show.app.screen.fill([round(255 * (1 - self._darkness))] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def draw(self) -> None:
        app = self._show.app
        if self._offers and app.scenes and app.scenes[-1].opaque:
            with app.ui.pixel_art():
                self._draw_cards(app.ui, self._offers)
                self._draw_news(app.ui)

    def _draw_news(self, ui: Ui) -> None:
        show, room = self._show, self._show.camera.viewport.inflate(-ui.px(480), -ui.px(24))
        if show.player and (line := news(show.renderer, show.player.name)):
            room.top = draw_notice(ui, room, line, theme.GOLD, theme.LARGE).bottom + ui.px(4)
        show.app.toasts.hidden = False
        show.app.toasts.draw(ui, room)

    def _watch(self) -> None:
        if highlight := self._highlights and self._highlights.on_this_floor:
            self._show.app.push(HighlightScene(self._show, highlight))

    def _draw_cards(self, ui: Ui, offers: tuple[Offer, ...]) -> None:
        controls, view = self._show.app.controls, self._show.camera.viewport
        ui.navigate()
        ui.claim("upgrades", view)
        ui.surface.fill((70, 66, 86), view, special_flags=pygame.BLEND_RGB_MULT)
        area = ui.anchored("center", len(offers) * (_CARD_WIDTH + _GAP) - _GAP, _CARD_HEIGHT + 170)
        column = Column(ui, area.move_to(center=view.center).clip(view), gap=_GAP)
        ui.text(f"Down to floor {self._show.frame.stage.floor + 1}", column.row(36), theme.BRIGHT, 36, "centre")
        ui.text("Take one with you.", column.row(10), theme.MUTED, theme.LARGE, "centre")
        column.skip(10)
        for number, (offer, card) in enumerate(zip(offers, column.cells(len(offers), _CARD_HEIGHT), strict=True), 1):
            signals = ui.claim(f"upgrade.{number}", card, "button")
            if self._shown_for >= _GRACE and clicks(ui, signals):
                controls.choose(number)
            self._draw_card(ui, offer, number, card)
        if highlight := self._highlights and self._highlights.on_this_floor:
            key = "Y" if controls.using_gamepad else "H"
            draw_prompt(ui, column.rest(), f"[{key}] Watch their best moment: {highlight.headline}")
        if ui.back:
            self._back()

    def _draw_card(self, ui: Ui, offer: Offer, number: int, card: pygame.Rect) -> None:
        lit, colour = ui.focus == f"upgrade.{number}", build_colour(offer.build)
        card = card.move(0, -ui.px(6) * lit)
        ui.box(card, theme.RAISED if lit else theme.PANEL, colour if lit else theme.HOVER, 10)
        column = Column(ui, card.inflate(-ui.px(32), -ui.px(28)))
        self._draw_build(ui, offer, column.row(20))
        well = column.row(112)
        ui.box(well, theme.WELL, radius=6)
        if icon := upgrade_icon(self._show.renderer.sprites, offer.name, offer.build, max(1, ui.px(6))):
            ui.surface.blit(icon, icon.get_rect(center=well.center))
        ui.text(offer.title, column.row(36), theme.GOLD if lit else theme.BRIGHT, theme.TITLE, "centre")
        room = column.area.width
        size = theme.LARGE if len(ui.wrap(offer.text, room, theme.LARGE)) <= 4 else theme.BODY
        for line in ui.wrap(offer.text, room, size)[:6]:
            ui.text(line, column.row(size + 1), theme.TEXT, size, "centre")
        key_cap(
            ui, str(number), pygame.Rect(card.centerx - ui.px(12), card.bottom - ui.px(36), ui.px(23), ui.px(24)), 15
        )

    def _draw_build(self, ui: Ui, offer: Offer, row: pygame.Rect) -> None:
        """A pip for each upgrade that the build needs: those owned, this one, and those to come. A guest sees none."""
        colour, session, me = build_colour(offer.build), self._source and self._source.session, self._show.me
        ui.text(offer.build.replace("_", " ").upper(), row, colour, theme.LARGE)
        if not session or me is None or not (build := session.game.rules.gear.builds.get(offer.build)):
            return
        owned = session.game.rules.gear.build_counts(session.game.kit(me).upgrades)[offer.build]
        for place in range(build.needs):
            right = row.right - ui.px(18) * (build.needs - 1 - place)
            pip = pygame.Rect(0, 0, ui.px(14), ui.px(14)).move_to(midright=(right, row.centery))
            ui.box(pip, colour if place < owned else theme.WELL, colour if place <= owned else theme.HOVER)
            if place == owned:
                ui.box(pip.inflate(-ui.px(8), -ui.px(8)), theme.BRIGHT, radius=0)
