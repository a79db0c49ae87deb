"""What types cannot say about a record from outside, in a replay or from a host. What passes is safe to draw."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from game.ai.space.geometry import FURTHEST
from game.records import snapshot as seen
from game.records.level import TERRAIN, Level
from game.records.snapshot import Event, Look, PlayerView, Prop, SentryView, Shot
from game.records.units import MAX_MAP_SIDE, MILLI, Point

FAR = FURTHEST  # No place, length or amount is larger.
MOST_TICKS = 1 << 31
_MOST_FLOORS = 1000
_LARGEST_RADIUS = 16  # Tiles.
_LARGEST_SHARE = 100  # Times full.
_CROWD_LIMITS = {
    seen.X: (-FAR * MILLI, FAR * MILLI),
    seen.Y: (-FAR * MILLI, FAR * MILLI),
    seen.HEALTH: (0, MILLI),
    seen.ALERT: (0, len(seen.ALERTS) - 1),
    seen.AWARENESS: (0, MILLI),
    seen.POSE: (0, FAR),
}


class Damaged(Exception):
    """What is wrong with a record. Whoever read it adds where it came from."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Damaged(fault)


def is_place(at: Point | None) -> bool:
    return at is None or (abs(at[0]) <= FAR and abs(at[1]) <= FAR)  # Also false for NaN.


def within(low: float, high: float, numbers: Iterable[float]) -> bool:
    return all(low <= number <= high for number in numbers)


def columns_within(columns: NDArray[np.int32], limits: Mapping[int, tuple[float, float]]) -> bool:
    """`columns` is [column, enemy] or [tick, column, enemy]. `limits` has the lowest and highest of some columns."""
    return not columns.size or all(
        low <= columns[..., index, :].min() and columns[..., index, :].max() <= high
        for index, (low, high) in limits.items()
    )


def check_level(level: Level) -> None:
    rows = level.rows
    require(rows and 0 < len(rows[0]) <= MAX_MAP_SIDE and len(rows) <= MAX_MAP_SIDE, "a level has no usable size")
    require(all(len(row) == len(rows[0]) and not row.strip(TERRAIN) for row in rows), "a level's rows are not a map")
    require(level.hazards_fit, "a level's hazards are not a map")
    require(0 <= level.light <= 1, "a level's light is out of range")
    for thing in level.things:
        places = (thing.at, thing.facing, (thing.radius, thing.strength), *thing.route)
        require(all(map(is_place, places)), "a thing in a level is out of range")
    scenery = level.scenery  # It checks the rest itself.
    require(not scenery or (scenery.width, scenery.height) == (level.width, level.height), "scenery does not fit")


def check_floors(*numbers: int) -> None:
    require(within(1, _MOST_FLOORS, numbers), "a floor's number is out of range")


def check_looks(looks: Iterable[Look]) -> None:
    for look in looks:
        is_colour = re.fullmatch("#[0-9a-fA-F]{6}", look.colour)
        require(is_colour and 0 < look.radius <= _LARGEST_RADIUS, "a kind's look is unusable")
        require(all(0 <= reach <= FAR and 0 <= angle <= 360 for reach, angle in look.cones), "a cone is out of range")
        require(0 <= look.dark_share <= 1, "a cone is out of range")


def check_crowd(columns: NDArray[np.int32]) -> None:
    require(columns_within(columns, _CROWD_LIMITS), "an enemy is out of range")


def check_players(players: Iterable[PlayerView]) -> None:
    for player in players:
        places = is_place(player.at) and is_place(player.facing)
        shares = within(0, _LARGEST_SHARE, (player.health, player.light, player.revival, player.stamina))
        counts = 0 <= player.pose_since < MOST_TICKS and 0 <= player.colour <= FAR and abs(player.decoys) <= FAR
        counts &= 0 <= player.sentries <= FAR
        require(places and shares and counts, "a player is out of range")


def check_sentries(sentries: Iterable[SentryView]) -> None:
    for sentry in sentries:
        places = is_place(sentry.at) and is_place(sentry.facing)
        require(places and 0 <= sentry.health <= 1 and 0 <= sentry.pose_since < MOST_TICKS, "a sentry is out of range")


def check_things(props: Iterable[Prop], shots: Iterable[Shot], events: Iterable[Event]) -> None:
    pairs: list[Point | None] = []
    for prop in props:
        pairs += (prop.at, (prop.radius, prop.strength), (prop.health, 0))
    for shot in shots:
        pairs += (shot.at, shot.heading, shot.lands_at)
        require(0 <= shot.radius <= FAR and 0 <= shot.progress <= 1, "a lobbed shot is out of range")
    for event in events:
        pairs += (event.at, (event.amount or 0, event.radius or 0))
    require(all(map(is_place, pairs)), "a number is out of range")


def check_edits(edits: Iterable[tuple[int, int, str]], level: Level) -> None:
    for column, row, mark in edits:
        is_cell = 0 <= column < level.width and 0 <= row < level.height
        require(is_cell and len(mark) == 1 and mark in TERRAIN, "a painted cell is not on the map")
