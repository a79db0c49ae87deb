"""What a player needs to know at a glance."""

import math
from collections import Counter
from functools import lru_cache

import numpy as np
import pygame

from game.ai.alerts import COMBAT
from game.ai.params import normalise_key
from game.records.regions import REGIONS
from game.records.snapshot import ALERT, HEALTH, PlayerView, Stage
from game.records.units import MILLI, Point
from game.view.art import stamps
from game.view.camera import ART_PX
from game.view.heads_up.minimap import draw_minimap
from game.view.heads_up.notices import Toasts, draw_notice, why_noticed
from game.view.heads_up.objective import draw_objective, news
from game.view.heads_up.prompts import draw_prompt
from game.view.heads_up.upgrades import upgrade_icon
from game.view.renderer import Renderer
from game.view.widgets import Column, Ui, theme

_PLATE = (*theme.INK, 200)
_LIT, _DIM = 0.6, 0.3
_LOW_HEALTH = 0.3
_SIDE, _MAP_HEIGHT = 216, 132
_MOST_UPGRADES = 8


class Hud:
    """Draw it between `ui.begin` and `ui.end`. It takes no clicks."""

    def __init__(self) -> None:
        self.prompt = ""  # Shown low in the middle for as long as it is set. `[Space]` becomes a key cap.
        self.status = ""  # The same, at the top.
        self.toasts = Toasts()
        self._bosses: tuple[object, object, list[int]] = (None, None, [])

    def draw(self, ui: Ui, renderer: Renderer, player: int | None = 0, viewport: pygame.Rect | None = None) -> None:
        """`player` is whose health and weapon to show; None for an onlooker."""
        with ui.pixel_art():
            self._draw(ui, renderer, player, viewport or ui.surface.get_rect())

    def _draw(self, ui: Ui, renderer: Renderer, player: int | None, view: pygame.Rect) -> None:
        area, players = view.inflate(-ui.px(24), -ui.px(24)), renderer.snapshot.players
        me = players[player] if player is not None and player < len(players) else None
        side = min(ui.px(_SIDE), area.width // 2 - ui.px(4))
        if me:
            _draw_hurt(ui, renderer, me, view)
            _draw_vitals(ui, me, pygame.Rect(area.x, area.bottom - ui.px(62), side, ui.px(62)))
            _draw_arms(ui, renderer, me, pygame.Rect(area.right - side, area.bottom - ui.px(62), side, ui.px(62)))
        left = Column(ui, pygame.Rect(area.topleft, (side, area.height)))
        _draw_progress(ui, renderer, me, left)
        chart = pygame.Rect(0, 0, min(side, ui.px(176)), ui.px(_MAP_HEIGHT)).move_to(topright=area.topright)
        draw_minimap(ui, chart, renderer, renderer.player_at(player or 0))

        middle = area.inflate(-2 * side - ui.px(16), 0)
        if middle.width < ui.px(300):  # A narrow view has no room between the corners.
            middle = pygame.Rect(area.x, chart.bottom + ui.px(8), area.width, area.height - chart.height - ui.px(78))
        bottom = middle.copy()
        if self.status:
            middle.top = draw_prompt(ui, middle, self.status).bottom + ui.px(4)
        middle.top += self._draw_boss(ui, renderer, middle)
        if me and (reason := why_noticed(renderer, me.name)):
            middle.top = draw_notice(ui, middle, reason, theme.BAD, theme.LARGE).bottom + ui.px(4)
        if me and not me.offers and (line := news(renderer, me.name)):
            middle.top = draw_notice(ui, middle, line, theme.GOLD, theme.LARGE).bottom + ui.px(4)
        self.toasts.draw(ui, middle)
        if self.prompt:
            draw_prompt(ui, bottom, self.prompt, upward=True)

    def _draw_boss(self, ui: Ui, renderer: Renderer, area: pygame.Rect) -> int:
        """The health of a boss that is roused or wounded. Returns the height used."""
        crowd, looks = renderer.snapshot.enemies, renderer.stage.looks
        if self._bosses[0] is not crowd.kinds or self._bosses[1] is not looks:
            bosses = {kind for kind, look in looks.items() if look.boss}
            self._bosses = crowd.kinds, looks, [i for i, kind in enumerate(crowd.kinds) if kind in bosses]
        for index in self._bosses[2]:
            health = crowd.columns[HEALTH, index] / MILLI
            if health > 0 and (health < 1 or crowd.columns[ALERT, index] >= COMBAT):
                column = Column(ui, area.inflate(min(0, ui.px(440) - area.width), 0), gap=2)
                title = crowd.kinds[index].replace("_", " ").upper()
                ui.text(title, column.row(18), theme.BRIGHT, 15, "centre", outlined=True)
                _draw_bar(ui, column.row(12), health, (224, 88, 154))
                return ui.px(42)
        return 0


def draw_crosshair(ui: Ui, at: Point) -> None:
    image = stamps.glyph("crosshair", max(1, ui.px(2)), theme.BRIGHT, 99)
    ui.surface.blit(image, image.get_rect(center=at))


def _draw_bar(ui: Ui, rect: pygame.Rect, share: float, colour: theme.Colour) -> None:
    ui.box(rect.inflate(ui.px(2), ui.px(2)), theme.RAISED, theme.INK, 3)
    filled = rect.inflate(-ui.px(2), -ui.px(2))
    filled.width = math.ceil(filled.width * max(0.0, min(1.0, share)))
    ui.surface.fill(colour, filled)
    if filled.height >= ui.px(8):
        ui.surface.fill(pygame.Color(colour).lerp(theme.BRIGHT, 0.4), (filled.topleft, (filled.width, ui.px(2))))


def _draw_vitals(ui: Ui, me: PlayerView, rect: pygame.Rect) -> None:
    ui.box(rect, _PLATE, theme.EDGE, 6)
    column = Column(ui, rect.inflate(-ui.px(20), -ui.px(18)), gap=8)
    number, bar = column.cells((1, 2.3), 20)
    colour = theme.BAD if me.health <= _LOW_HEALTH else theme.GOOD
    ui.text(str(math.ceil(round(me.health * 100, 3))), number, theme.BRIGHT, 20)
    _draw_bar(ui, bar.inflate(0, -ui.px(4)), me.health, colour)
    if me.stamina < 1:
        stamina = pygame.Rect(bar.x, bar.bottom - ui.px(1), bar.width, ui.px(6))
        _draw_bar(ui, stamina, me.stamina, theme.BAD if me.winded else theme.BRIGHT)
    label, meter = column.cells((1, 2.3), 16)
    words, shade = light_level(me)
    ui.text(words, label, shade)
    _draw_bar(ui, meter.inflate(0, -ui.px(8)), 0.0 if me.hidden else me.light, shade)


def light_level(player: PlayerView) -> tuple[str, theme.Colour]:
    if player.hidden:
        return "Hidden", theme.ACCENT_LIGHT
    if player.light >= _LIT:
        return "Lit", theme.GOLD
    return ("Dim", (207, 161, 101)) if player.light >= _DIM else ("Dark", theme.VIOLET)


def _draw_arms(ui: Ui, renderer: Renderer, me: PlayerView, rect: pygame.Rect) -> None:
    ui.box(rect, _PLATE, theme.EDGE, 6)
    column = Column(ui, rect.inflate(-ui.px(20), -ui.px(18)), gap=8)
    picture, name, ammo = column.cells((1, 1.9, 1), 20)
    _draw_item(ui, renderer, me.weapon, picture.center, 2)
    ui.text(me.weapon.replace("_", " ").capitalize(), name, theme.BRIGHT, 15)
    if me.ammo < 0:
        ui.icon("endless", (ammo.right - ui.px(12), ammo.centery), theme.TEXT, 24)
    else:
        ui.text(str(me.ammo), ammo, theme.GOLD if me.ammo else theme.BAD, 20, "right")
    slots, decoys = column.cells((1, 1), 16)
    for index, weapon in enumerate(me.weapons[:8] if len(me.weapons) > 1 else ()):
        shade = theme.BRIGHT if weapon == me.weapon else theme.HOVER
        ui.icon("dot", (slots.x + ui.px(5 + 11 * index), slots.centery), shade, 7)
    count = f"{me.decoys} decoy{'s' * (me.decoys != 1)}"
    words = ui.text(count, decoys, theme.TEXT if me.decoys else theme.FAINT, align="right")
    _draw_item(ui, renderer, "decoy", (words.x - ui.px(12), words.centery), 1)
    if me.sentries:
        plate = pygame.Rect(0, 0, ui.px(116), ui.px(36))
        plate.bottomright = rect.right, rect.top - ui.px(6)
        ui.box(plate, _PLATE, theme.EDGE, 6)
        _draw_item(ui, renderer, "sentry", (plate.x + ui.px(22), plate.centery), 2)
        count = f"{me.sentries} {'sentry' if me.sentries == 1 else 'sentries'}"
        ui.text(count, plate.inflate(-ui.px(20), 0), theme.TEXT, align="right")


def _draw_item(ui: Ui, renderer: Renderer, name: str, centre: tuple[int, int], scale: int) -> None:
    if (sheet := renderer.sprites.find("pickup")) and sheet.has(name):
        image = sheet.frame(name, 0.0, 0.0, ART_PX * max(1, int(scale * ui.scale)))[0]
        ui.surface.blit(image, image.get_rect(center=centre))


def place_name(stage: Stage) -> str:
    name = stage.level.name.replace("_", " ")
    return f"Floor {stage.floor} of {stage.floors}" if stage.floors > 1 else name[:1].upper() + name[1:]


def _draw_progress(ui: Ui, renderer: Renderer, me: PlayerView | None, column: Column) -> None:
    stage = renderer.stage
    ui.text(place_name(stage), column.row(18), theme.BRIGHT, theme.LARGE, outlined=True)
    region = f"{REGIONS[stage.level.region].title}  ·  " if stage.level.region in REGIONS else ""
    ui.text(f"{region}Seed {stage.seed}", column.row(12), theme.MUTED, 12, outlined=True)
    draw_objective(ui, renderer.snapshot, column)
    column.skip()
    for mate in renderer.snapshot.players:
        if mate is not me:
            name, bar = column.cells((1, 1), 16)
            colour = theme.PLAYERS[mate.colour % len(theme.PLAYERS)] if mate.present else theme.FAINT
            ui.text(mate.name, name, colour, outlined=True)
            if mate.present and mate.health > 0:
                _draw_bar(ui, bar.inflate(0, -ui.px(7)), mate.health, colour)
            else:
                ui.text("down" if mate.present else "left", bar, theme.BAD if mate.present else colour, outlined=True)
    column.skip()
    for upgrade, count in Counter(me.upgrades if me else ()).most_common(_MOST_UPGRADES):
        words = upgrade.replace("_", " ").capitalize() + (f" ×{count}" if count > 1 else "")
        row = column.row(14)
        if icon := upgrade_icon(
            renderer.sprites, normalise_key(upgrade.removesuffix(" build")), "", max(1, int(ui.scale))
        ):
            ui.surface.blit(icon, icon.get_rect(center=(row.x + ui.px(8), row.centery)))
        ui.text(words, row.move(ui.px(20), 0), theme.TEXT, 12, outlined=True)


def _draw_hurt(ui: Ui, renderer: Renderer, me: PlayerView, view: pygame.Rect) -> None:
    """The view's edges redden for a moment after a hit."""
    hits = (e for e in reversed(renderer.playback.effects) if e.event.type == "damage" and e.event.to == me.name)
    if (hit := next(hits, None)) and (left := 1 - hit.age(renderer.snapshot.tick) / hit.lifetime) > 0:
        ui.surface.blit(_red_edges(view.size, math.ceil(left * 3)), view, special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=3)
def _red_edges(size: tuple[int, int], strength: int) -> pygame.Surface:
    across, down = np.linspace(-1, 1, 64)[:, None], np.linspace(-1, 1, 36)
    image = pygame.Surface((64, 36), depth=32)
    level = np.minimum(1.2, across**8 + down**8)[..., None]
    pygame.surfarray.blit_array(image, (level * strength * (22, 3, 4)).astype(np.uint8))
    return pygame.transform.smoothscale(image, size)
