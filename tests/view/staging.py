"""Snapshots made to order, and a way to photograph them."""

from functools import cache

import numpy as np
import pygame
from msgspec.structs import replace

from game.content.disk import builtin_bundle
from game.records.level import Level
from game.records.snapshot import ALERTS, Crowd, Look, PlayerView, Snapshot, Stage
from game.view import Camera, Renderer

POSES = ("idle", "walk", "run", "windup", "attack", "hurt", "stunned", "die", "jump")
LOOKS = {
    "stalker": Look("stalker", "#bd3038", 0.35, ((4, 140), (9, 50))),
    "spitter": Look("spitter", "#7fb843", 0.35, ((8, 90),)),
    "brute": Look("brute", "#ee8b2b", 0.48, ((7, 80),)),
    "listener": Look("listener", "#d6cdb6", 0.35, ()),
    "queen": Look("queen", "#e0589a", 0.9, ((10, 160),), boss=True),
    "medic": Look("medic", "#2aa8bd", 0.35, ()),
}
TWO_ROOMS = (
    "#################",
    "#.......#.......#",
    "#.......#.......#",
    "#...............#",
    "#.......#.......#",
    "#.......#.......#",
    "#.......#.......#",
    "#################",
)

art = cache(builtin_bundle)


def stage(rows=TWO_ROOMS, light=1.0, **more):
    return Stage(Level("test", tuple(rows), light=light), LOOKS, **more)


def player(at=(3.5, 3.5), **more):
    plain = PlayerView("you", 0, at, (1.0, 0.0), 1.0, "idle", 0, 1.0, False, "pistol", -1, ("pistol",), 2)
    return replace(plain, **more)


def enemy(at, kind="listener", facing=(1, 0), health=1.0, alert="unaware", awareness=0.0, pose="idle", since=0):
    numbers = [round(1000 * part) for part in (*at, *facing, health)]
    return kind, [*numbers, ALERTS.index(alert), round(1000 * awareness), POSES.index(pose), since]


def snapshot(tick=1, players=None, enemies=(), **more):
    """Enemies are named e0, e1, ..."""
    columns = np.array([column for _, column in enemies], np.int32).reshape(-1, 9).T
    crowd = Crowd(tuple(f"e{i}" for i in range(len(enemies))), tuple(kind for kind, _ in enemies), POSES, columns)
    return Snapshot(tick, (player(),) if players is None else tuple(players), crowd, **more)


def camera():
    """Shows the whole of TWO_ROOMS with its corner at the window's, 20 pixels to a tile."""
    whole = Camera((340, 160))
    whole.frame(17, 8)
    return whole


def photo(renderer, alpha=1.0, through=None):
    """Pixels as [x, y, channel]."""
    surface = pygame.Surface((340, 160), depth=32)
    renderer.draw(surface, through or camera(), alpha)
    return pygame.surfarray.array3d(surface).astype(int)


def photo_of(shown, on=None, reveal=False, bundle=None):
    renderer = Renderer(on or stage(), bundle or art(), shown)
    renderer.reveal = reveal
    return photo(renderer)


def around(pixels, at, reach=0.5):
    x, y = (slice(round((part - reach) * 20), round((part + reach) * 20)) for part in at)
    return pixels[x, y]


def changed_area(before, after):
    """Left, top, right and bottom, in tiles, of the pixels that differ; None if none do."""
    xs, ys = np.nonzero((before != after).any(axis=2))
    return (xs.min() / 20, ys.min() / 20, xs.max() / 20, ys.max() / 20) if len(xs) else None
