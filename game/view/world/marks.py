"""What floats over heads: awareness, health and names."""

import math

import pygame

from game.ai.alerts import COMBAT, SEARCHING, SUSPICIOUS
from game.view.art import stamps
from game.view.art.sprites import Blit
from game.view.widgets import text, theme
from game.view.world.moment import Moment, lift

_FAINTEST_AWARENESS = 0.04
_STARTLED_SECONDS = 0.7
_BAR = 14  # Pixels of the art.


def draw_marks(surface: pygame.Surface, moment: Moment) -> None:
    dot, size = moment.dot, moment.tile_px
    blits: list[Blit] = []
    noticed = moment.effects("noticed", anywhere=True)
    startled = {moment.playback.enemy_index(effect.event.by) for effect, age in noticed if age < _STARTLED_SECONDS}
    fighting, shouting = (stamps.glyph("!", scale, theme.BAD) for scale in (dot, 2 * dot))
    for number, _, _, x, y, _, health, alert, awareness, pose, seconds, look, sheet in moment.bodies:
        if health <= 0:
            continue
        y -= round((sheet.height + lift(pose, seconds)) * size) + dot
        if health < 1 and not look.boss:
            y -= 3 * dot
            blits.append(_bar(x, y, health, dot, theme.BAD))
        if alert == COMBAT:
            sign = shouting if number in startled else fighting
        elif alert == SEARCHING:
            sign = stamps.glyph("search", dot, theme.VIOLET)
            x += round(2 * dot * math.sin(moment.seconds * 4 + number))
        elif alert == SUSPICIOUS or awareness > _FAINTEST_AWARENESS:
            sign = stamps.glyph("?", dot, theme.GOLD if awareness < 0.75 else theme.ORANGE, math.ceil(awareness * 8))
        else:
            continue
        blits.append((sign, (x - sign.width // 2, y - sign.height)))
    surface.fblits(blits + _prop_marks(moment) + _player_marks(moment))


def _bar(x: int, y: int, share: float, dot: int, colour: theme.Colour) -> Blit:
    image = stamps.bar(_BAR, math.ceil(share * _BAR), dot, colour)
    return image, (x - image.width // 2, y)


def _label(words: str, x: int, bottom: int, moment: Moment, colour: theme.Colour) -> Blit:
    image = text.render(words[:24], max(11, 6 * moment.dot), colour, outlined=True, pixel=True)
    return image, (x - image.width // 2, bottom - image.height)


def _prop_marks(moment: Moment) -> list[Blit]:
    blits = []
    for prop in moment.props:
        if prop.type == "hive" and 0 < prop.health < 1:
            x, y = moment.to_screen((prop.at[0], prop.at[1] - moment.sprites.thing("hive").height - 0.2))
            blits.append(_bar(x, y, prop.health, moment.dot, theme.BAD))
    for sentry in moment.sentries:
        if 0 < sentry.health < 1:
            x, y = moment.to_screen((sentry.at[0], sentry.at[1] - moment.sprites.thing("sentry").height - 0.2))
            blits.append(_bar(x, y, sentry.health, moment.dot, theme.GOOD))
    for effect, age in moment.effects("pickup", 4):
        x, y = moment.to_screen((effect.at[0], effect.at[1] - 1.3 - 0.5 * age))
        blits.append(_label(f"+ {effect.event.name or 'item'}", x, y, moment, theme.GOLD))
    return blits


def _player_marks(moment: Moment) -> list[Blit]:
    blits = []
    for player, (x, y) in moment.players if len(moment.playback.current.players) > 1 else ():
        left, top = moment.to_screen((x, y - moment.sprites.player(player.colour).height - 0.1))
        blits.append(_label(player.name, left, top, moment, theme.PLAYERS[player.colour % len(theme.PLAYERS)]))
        if player.health <= 0 < player.revival:
            blits.append(_bar(left, top, player.revival, moment.dot, theme.GOOD))
    return blits
