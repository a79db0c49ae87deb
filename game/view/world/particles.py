"""Shots, sparks and screen shake. Each is a function of an effect's seed and age, so none has state to step."""

import math
import random
from typing import NamedTuple

import pygame

from game.records.units import Point
from game.view.art import stamps
from game.view.art.sprites import Blit, colour_of, turn_of
from game.view.playback import Effect, Playback
from game.view.widgets import theme
from game.view.widgets.theme import Colour
from game.view.world.moment import Moment


class _Burst(NamedTuple):
    specks: int
    reach: float  # Tiles.
    spread: float  # Turns, about the direction from the source.
    hop: float  # How high they are thrown; or, if negative, how far they float up.
    colour: Colour | None  # None: that of whoever it happened to.


_BURSTS = {
    "damage": _Burst(9, 1.2, 0.3, 0.35, None),
    "death": _Burst(22, 1.5, 1.0, 0.7, None),
    "impact": _Burst(6, 0.6, 1.0, 0.2, (255, 242, 176)),
    "blast": _Burst(36, 2.0, 1.0, 1.1, (255, 199, 72)),
    "break": _Burst(20, 1.4, 1.0, 0.8, (207, 161, 101)),
    "heal": _Burst(3, 0.5, 1.0, -1.0, (208, 236, 107)),
    "pickup": _Burst(8, 0.6, 1.0, -0.9, theme.GOLD),
}
_MOST_BURSTS = 12  # Of each type.
_chance = random.Random(1)
_ROLLS = [(_chance.random() - 0.5, _chance.random(), _chance.random()) for _ in range(509)]
_SHAKE_SECONDS, _MOST_SHAKE = 0.25, 0.2
_HOSTILE_GLOW, _FRIENDLY_GLOW = (170, 70, 40), (70, 70, 50)


def draw_particles(surface: pygame.Surface, moment: Moment) -> None:
    specks: list[Blit] = []
    bursts = [(*pair, burst) for type, burst in _BURSTS.items() for pair in moment.effects(type, _MOST_BURSTS)]
    for (effect, age, burst), seen in zip(bursts, moment.in_sight([b[0].at for b in bursts]), strict=True):
        if seen:
            specks += _specks(moment, effect, age / effect.lifetime, burst)
    surface.fblits(specks)
    for effect, age in moment.effects("shot", _MOST_BURSTS):
        if age < effect.lifetime / 2 and moment.look_of(effect.event.by) is None:
            _draw_muzzle_flash(surface, moment, effect)


def draw_shots(surface: pygame.Surface, moment: Moment) -> None:
    shots = [
        pair for pair in moment.playback.shots_at(moment.alpha) if moment.in_view(pair[1]) and not pair[0].lands_at
    ]
    size = moment.tile_px
    for (shot, at), seen in zip(shots, moment.in_sight([at for _, at in shots]), strict=True):
        if not seen:
            continue
        x, y = moment.to_screen(at)
        sheet = moment.sprites.thing(shot.sprite, 0.2 if shot.hostile else 0.1)
        image, left, top = sheet.frame("idle", moment.seconds, turn_of(shot.heading), size)
        for behind in (0.0, 0.2, 0.4):
            centre = x - shot.heading[0] * behind * size, y - shot.heading[1] * behind * size
            radius = (0.6 - behind) * size * (1.0 if shot.hostile else 0.5)
            stamps.add_glow(surface, centre, radius, _HOSTILE_GLOW if shot.hostile else _FRIENDLY_GLOW)
        surface.blit(image, (x + left, y + top))


def shake(playback: Playback, now: float) -> Point:
    """How far the camera is thrown, in tiles, by what players lately dealt and took."""
    players, strength = {player.name for player in playback.current.players}, 0.0
    for effect in reversed(playback.effects):
        if (age := effect.age(now)) > _SHAKE_SECONDS:
            break
        event, kick = effect.event, 0.0
        if event.type == "damage" and event.to in players:
            kick = 0.08 + 0.4 * (event.amount or 0.0)
        elif event.type == "blast":
            kick = 0.1
        elif event.by in players and age < effect.lifetime:
            kick = {"shot": 0.04, "death": 0.07, "break": 0.06}.get(event.type, 0.0)
        strength = max(strength, min(_MOST_SHAKE, kick) * (1 - age / _SHAKE_SECONDS))
    return strength * math.sin(now * 1.9), strength * math.cos(now * 1.3)


def _specks(moment: Moment, effect: Effect, progress: float, burst: _Burst) -> list[Blit]:
    look = moment.look_of(effect.event.to)
    is_sentry = any(sentry.name == effect.event.to for sentry in moment.sentries)
    spilt = look.colour if look else theme.GOLD if is_sentry else theme.BLOOD
    red, green, blue, _ = colour_of(burst.colour or spilt)
    heading = turn_of((effect.at[0] - effect.source[0], effect.at[1] - effect.source[1]))
    spread = burst.spread if effect.at != effect.source else 1.0
    (x, y), size, specks = moment.to_screen(effect.at), moment.tile_px, []
    for index in range(burst.specks):
        aside, speed, life = _ROLLS[(effect.seed * 23 + index) % len(_ROLLS)]
        if (own := progress / (0.5 + 0.5 * life)) < 1:
            angle, gone = (heading + aside * spread) * math.tau, burst.reach * (0.25 + 0.75 * speed) * own * (2 - own)
            height = burst.hop * life * 4 * own * (1 - own) + 0.25 * (1 - own) if burst.hop > 0 else -burst.hop * own
            image = stamps.speck(moment.dot * (1 + (speed < 0.6)), (red, green, blue), 255 if own < 0.7 else 140)
            specks.append(
                (image, (x + int(math.cos(angle) * gone * size), y + int((math.sin(angle) * gone - height) * size)))
            )
    return specks


def _draw_muzzle_flash(surface: pygame.Surface, moment: Moment, effect: Effect) -> None:
    for player, at in moment.players:
        if player.name == effect.event.by:
            ahead = pygame.Vector2(player.facing) * moment.tile_px
            muzzle = ahead * 0.55 + moment.to_screen((at[0], at[1] - 0.15))
            stamps.add_glow(surface, (muzzle.x, muzzle.y), moment.tile_px * 0.8, (200, 140, 50))
            side = ahead.rotate(90)
            for colour, scale in ((theme.GOLD, 1.0), (theme.BRIGHT, 0.55)):
                star = ((0, 0), (0.15, 0.22), (0.2, 0.08), (0.6, 0), (0.2, -0.08), (0.15, -0.22))
                pygame.draw.polygon(surface, colour, [muzzle + (ahead * a + side * b) * scale for a, b in star])
