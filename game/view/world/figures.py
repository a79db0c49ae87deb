"""Props, enemies and players, with their shadows. What lies flat goes first, and the rest from back to front."""

from operator import itemgetter

import pygame

from game.ai.space import BLOCKS_WALK, DOOR, Grid
from game.records.snapshot import Prop
from game.records.units import TICKS_PER_SECOND
from game.view.art import stamps
from game.view.art.sprites import Blit, turn_of
from game.view.world.moment import Moment, lift

_FLASH_SECONDS = 0.09
_PLAYER_RADIUS, _GHOST_OPACITY = 0.32, 130
_PROP_SHADOWS = {"hive": 0.7, "pickup": 0.22, "light": 0.22}
_OUT_OF_STEP = ("idle", "walk", "run")  # So that a crowd does not breathe and march as one.


def draw_figures(surface: pygame.Surface, moment: Moment) -> None:
    flat: list[Blit] = []
    shadows: list[Blit] = []
    upright: list[tuple[float, Blit]] = []
    size, ovals = moment.tile_px, _Shadows(moment)
    hit = {effect.event.to for effect, age in moment.effects("damage") if age < _FLASH_SECONDS}

    for prop in moment.props:
        x, y = moment.to_screen(prop.at)
        seconds = moment.seconds + prop.id * 0.37
        animation = _animation(prop, moment.grid, moment.stage.level.region)
        image, left, top = moment.sprites.thing(prop.type).frame(animation, seconds, 0.0, size)
        if prop.type == "exit" or prop.state == "dead":
            flat.append((image, (x + left, y + top)))
            continue
        upright.append((prop.at[1], (image, (x + left, y + top))))
        if prop.type in _PROP_SHADOWS:
            oval, left, top = ovals[_PROP_SHADOWS[prop.type]]
            shadows.append((oval, (x + left, y + top)))

    flashing = {moment.playback.enemy_index(name) for name in hit}
    for number, _, depth, x, y, turn, health, _, _, pose, seconds, look, sheet in moment.bodies:
        if pose in _OUT_OF_STEP:
            seconds += number * 0.37
        if health > 0:
            image, left, top = sheet.frame(pose, seconds, turn, size, number in flashing)
            top -= round(lift(pose, seconds) * size)
            upright.append((depth, (image, (x + left, y + top))))
            oval, left, top = ovals[look.radius]
            shadows.append((oval, (x + left, y + top)))
        else:
            image, left, top = sheet.remains(seconds, turn, size)
            flat.append((image, (x + left, y + top)))

    for sentry in moment.sentries:
        x, y = moment.to_screen(sentry.at)
        seconds = max(moment.now - sentry.pose_since, 0) / TICKS_PER_SECOND
        sheet = moment.sprites.thing("sentry")
        image, left, top = sheet.frame(sentry.pose, seconds, turn_of(sentry.facing), size, sentry.name in hit)
        upright.append((sentry.at[1] if sentry.health > 0 else -1.0, (image, (x + left, y + top))))
        oval, left, top = ovals[_PLAYER_RADIUS]
        shadows.append((oval, (x + left, y + top)))

    ghosts: list[Blit] = []  # So that a player shows through whoever stands in front.
    for player, at in moment.players:
        x, y = moment.to_screen(at)
        seconds = (moment.now - player.pose_since) / TICKS_PER_SECOND
        sheet = moment.sprites.player(player.colour)
        image, left, top = sheet.frame(player.pose, seconds, turn_of(player.facing), size, player.name in hit)
        upright.append((at[1] if player.health > 0 else -1.0, (image, (x + left, y + top))))
        ghost = image.copy()
        ghost.set_alpha(_GHOST_OPACITY)
        ghosts.append((ghost, (x + left, y + top)))
        oval, left, top = ovals[_PLAYER_RADIUS]
        shadows.append((oval, (x + left, y + top)))

    upright.sort(key=itemgetter(0))
    surface.fblits(flat + shadows + [blit for _, blit in upright] + ghosts)


class _Shadows(dict[float, tuple[pygame.Surface, int, int]]):
    """By a body's radius."""

    def __init__(self, moment: Moment) -> None:
        self._moment = moment

    def __missing__(self, radius: float) -> tuple[pygame.Surface, int, int]:
        dot = self._moment.dot
        oval = stamps.shadow(max(2, round(2.4 * radius * self._moment.tile_px / dot)), dot)
        self[radius] = oval, -oval.width // 2, dot - oval.height // 2
        return self[radius]


def _animation(prop: Prop, grid: Grid, region: str) -> str:
    if prop.type == "light":
        return region or "idle"
    if prop.type != "door":
        return prop.state or "idle"
    x, y = prop.at
    along, across = (
        sum(grid.has(x + dx * side, y + dy * side, BLOCKS_WALK | DOOR) for side in (-1, 1))
        for dx, dy in ((1, 0), (0, 1))
    )
    return f"{prop.state}_side" if across > along else prop.state
