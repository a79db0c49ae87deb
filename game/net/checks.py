"""What a guest checks beyond types, so that nothing from a host can break the renderer, a bot or the prediction."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple, replace

from game.net.messages import Malformed, Own
from game.records.level import TERRAIN, Level
from game.records.snapshot import ALERTS, PlayerView, Snapshot, Stage
from game.records.units import MAX_MAP_SIDE, MILLI, Point

_LARGEST_WHOLE, _LARGEST_REAL = 1 << 31, 1e6
_LONGEST_TEXT, _LONGEST_LIST = 4000, MAX_MAP_SIDE * MAX_MAP_SIDE
_MOST_CARRIED = 200  # Of weapons or of upgrades.
_FARTHEST = 8 * MAX_MAP_SIDE
_MARKS = frozenset(TERRAIN)


def check_values(value: object) -> None:
    """Every number in a record is finite and modest, and every text is short enough to draw."""
    if isinstance(value, float):
        _need(abs(value) <= _LARGEST_REAL, "a number")
    elif isinstance(value, int):
        _need(abs(value) <= _LARGEST_WHOLE, "a number")
    elif isinstance(value, str):
        _need(len(value) <= _LONGEST_TEXT and "\0" not in value, "a text")
    elif isinstance(value, tuple | Struct):
        parts = astuple(value) if isinstance(value, Struct) else value
        _need(len(parts) <= _LONGEST_LIST, "a list's length")
        for part in parts:
            if part is not None:
                check_values(part)


def check_stage(stage: Stage) -> None:
    level, scenery = stage.level, stage.level.scenery  # A Scenery checks itself.
    _need(0 < level.height <= MAX_MAP_SIDE and 0 < level.width <= MAX_MAP_SIDE, "the map's size")
    _need(all(len(row) == level.width and _MARKS.issuperset(row) for row in level.rows), "a row of the map")
    _need(not scenery or (scenery.width, scenery.height) == (level.width, level.height), "the scenery's size")
    check_values((replace(level, scenery=None), tuple(stage.looks.items())))
    _need(0 <= level.light <= 1 and 0 < stage.floor < 1000 and 0 < stage.floors < 1000, "the floor")
    for look in stage.looks.values():
        cones = len(look.cones) <= 16 and all(reach >= 0 and 0 <= angle <= 360 for reach, angle in look.cones)
        _need(0 < look.radius <= 16 and cones, "an enemy's look")


def check_snapshot(snapshot: Snapshot, own: Own, level: Level) -> None:
    """For a snapshot whose parts have passed `check_values`."""
    _need(own.slot < len(snapshot.players), "your player's number")
    _need(_inside(own.motion.at, level) and _are_headings((own.motion.facing, own.motion.roll)), "your player's place")
    _need(all(0 <= stride <= 100 for stride in (*own.pace.strides, own.pace.dodge_stride)), "your player's speed")
    for player in snapshot.players:
        _check_player(player, level)
    _check_crowd(snapshot, level)
    for prop in snapshot.props:
        _need(_is_near(prop.at) and 0 <= prop.radius <= _FARTHEST and prop.health <= 1, "a prop")
    _need(all(_is_near(shot.at) for shot in snapshot.shots), "a shot's place")
    _need(_are_headings(shot.heading for shot in snapshot.shots), "a shot's heading")
    for event in snapshot.events:
        _need(_is_near(event.at or (0, 0)) and 0 <= (event.radius or 0) <= _FARTHEST, "an event")
        _need(event.type != "windup" or 0 <= (event.amount or 0) <= 600, "a wind-up's length")
    for column, row, mark in snapshot.edits:
        _need(0 <= column < level.width and 0 <= row < level.height and mark in _MARKS, "a painted cell")


def _check_player(player: PlayerView, level: Level) -> None:
    _need(_inside(player.at, level) and _are_headings([player.facing]), "a player's place")
    _need(0 <= player.health <= 1 and 0 <= player.light <= 1 and player.revival >= 0, "a player's state")
    carried = max(len(player.weapons), len(player.upgrades)) <= _MOST_CARRIED and len(player.offers) <= 3
    _need(carried and player.colour >= 0 and player.decoys >= 0, "a player's kit")


def _check_crowd(snapshot: Snapshot, level: Level) -> None:
    crowd = snapshot.enemies
    _need(len(crowd.kinds) == len(crowd.names), "the number of enemies' kinds")
    unit, share = (-MILLI, MILLI), (0, MILLI)
    places = (0, level.width * MILLI), (0, level.height * MILLI)
    indices = (0, len(ALERTS) - 1), (0, len(crowd.poses) - 1)
    limits = np.array((*places, unit, unit, share, indices[0], share, indices[1], (0, snapshot.tick + 1)))
    _need(bool(((crowd.columns >= limits[:, :1]) & (crowd.columns <= limits[:, 1:])).all()), "an enemy")


def _inside(at: Point, level: Level) -> bool:
    return 0 <= at[0] <= level.width and 0 <= at[1] <= level.height


def _is_near(at: Point) -> bool:
    return abs(at[0]) <= _FARTHEST and abs(at[1]) <= _FARTHEST


def _are_headings(headings: Iterable[Point]) -> bool:
    return all(abs(x) <= 1.001 and abs(y) <= 1.001 for x, y in headings)


def _need(holds: bool, what: str) -> None:
    if not holds:
        raise Malformed(f"{what} is out of range")
