"""Each enemy's alert, target and branch, as bands along the timeline."""

import zlib

import pygame

from game.app.viewer.viewing import Viewing
from game.records.snapshot import ALERTS
from game.replay import BANDS, Band, Span
from game.view.widgets import Ui, theme
from game.view.widgets.theme import Colour

# An alert's height says the same as its colour, and the other bands carry their names, so none rests on hue alone.
ALERT_LOOKS: dict[str, tuple[Colour, float]] = {
    **dict(zip(ALERTS, zip((theme.FAINT, *theme.ALERTS[1:]), (0.2, 0.45, 1.0, 0.7), strict=True), strict=True)),
    "dead": (theme.EDGE, 0.0),
}
# Cool, so as not to be taken for an alert, and each lighter than the one before.
_BRANCHES = ((44, 62, 110), (30, 94, 112), (70, 104, 178), (88, 168, 150), (146, 178, 232), (196, 214, 222))
_DARK_BRANCHES = 3
_COMPACT = {"alert": (0.0, 0.55), "target": (0.55, 0.18), "branch": (0.73, 0.27)}  # Top and height, in shares of a row.
_QUIETER = (190, 190, 200)
_MOST_CACHED = 64


class Lanes:
    """Pictures of bands, drawn again only when they would differ."""

    def __init__(self) -> None:
        self._about: object = None
        self._cache: dict[tuple[str, Band | None], pygame.Surface] = {}

    def prepare(self, viewing: Viewing, track: pygame.Rect) -> None:
        """Once a frame."""
        reel, stretch = viewing.reel, viewing.stretch
        read = max(track.left, min(track.right, stretch.x_of(reel.read, track)))
        done = reel.read >= reel.last_tick
        about = id(reel), viewing.edited_at, stretch.first, stretch.ticks, track.size, read if done else read // 6, done
        if about != self._about or len(self._cache) > _MOST_CACHED:
            self._about, self._cache = about, {}

    def draw(self, ui: Ui, viewing: Viewing, rect: pygame.Rect, enemy: str, band: Band | None) -> None:
        """One band with its labels or, with None, all three in brief."""
        if (enemy, band) not in self._cache:
            image = self._cache[enemy, band] = pygame.Surface((max(0, rect.width), rect.height))
            image.fill(theme.WELL)
            screen, ui.surface = ui.surface, image
            for each in (band,) if band else BANDS:
                top, height = (0.0, 1.0) if band else _COMPACT[each]
                strip = pygame.Rect(0, round(top * rect.height), rect.width, max(1, round(height * rect.height)))
                _paint(ui, viewing, strip, enemy, each, labelled=band is not None)
            ui.surface = screen
            if band is None:
                image.fill(_QUIETER, special_flags=pygame.BLEND_RGB_MULT)
        ui.surface.blit(self._cache[enemy, band], rect)


def states_at(viewing: Viewing, enemy: str, tick: int) -> str:
    """All three bands at one tick, in words."""
    held = {band: [s.label for s in viewing.reel.spans(enemy, band, tick, tick) if s.end > tick] for band in BANDS}
    return "\n".join(f"{band}: {labels[-1]}" for band, labels in held.items() if labels)


def _paint(ui: Ui, viewing: Viewing, strip: pygame.Rect, enemy: str, band: Band, labelled: bool) -> None:
    stretch = viewing.stretch
    players = [player.name for player in viewing.show.frame.snapshot.players]
    for span in viewing.reel.spans(enemy, band, max(1, int(stretch.first)), int(stretch.last) + 1):
        left, right = (max(0, min(strip.right, stretch.x_of(tick, strip))) for tick in (span.start, span.end))
        colour, share = _look(band, span, players)
        height, gap = max(1, round(strip.height * share)), labelled and right - left > 3
        bar = pygame.Rect(left, strip.bottom - height, max(1, right - left - gap), height)
        ui.surface.fill(colour, bar)
        if labelled and bar.width > ui.px(36) and share == 1:
            room = bar.inflate(-ui.px(7), 0)
            ink = theme.BRIGHT if colour in _BRANCHES[:_DARK_BRANCHES] else theme.INK
            ui.text(_fitting(ui, span.label, room.width), room, ink, theme.SMALL)


def _look(band: Band, span: Span, players: list[str]) -> tuple[Colour, float]:
    if band == "alert":
        return ALERT_LOOKS.get(span.label, (theme.MUTED, 1.0))
    if band == "target":
        return theme.PLAYERS[players.index(span.label) % len(theme.PLAYERS) if span.label in players else 0], 1.0
    return _BRANCHES[zlib.crc32(span.label.encode(errors="replace")) % len(_BRANCHES)], 1.0


def _fitting(ui: Ui, label: str, room: int) -> str:
    """The end of a branch's name says the most."""
    parts = label.split(" > ")
    endings = (" › ".join(parts[start:]) for start in range(len(parts)))
    return next((words for words in endings if ui.text_width(words, theme.SMALL) <= room), parts[-1])
