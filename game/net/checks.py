"""What a guest checks beyond types: all that a replay's reader does, and what its prediction and its bot need."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.net.messages import Malformed, Own
from game.records import checking
from game.records import snapshot as seen
from game.records.checking import FAR, MOST_TICKS, Damaged, columns_within, within
from game.records.level import Level
from game.records.snapshot import Snapshot, Stage
from game.records.units import MAX_MAP_SIDE, MILLI, Point

_LONGEST_TEXT = 4000  # Characters.
_LONGEST_LIST = MAX_MAP_SIDE * MAX_MAP_SIDE
_MOST_CONES = 16
_MOST_CARRIED = 200  # Of weapons or of upgrades.
_MOST_OFFERS = 3
_LONGEST_STRIDE = 100  # Tiles a tick.
_LONGEST_WINDUP = 600  # Seconds.


def check_values(value: object) -> None:
    """Every number in a record is finite and modest, and every text is short enough to draw."""
    if isinstance(value, float):
        _need(abs(value) <= FAR, "a number")
    elif isinstance(value, int):
        _need(abs(value) <= MOST_TICKS, "a number")
    elif isinstance(value, str):
        _need(len(value) <= _LONGEST_TEXT and "\0" not in value, "a text")
    elif isinstance(value, tuple | Struct):
        parts = astuple(value) if isinstance(value, Struct) else value
        _need(len(parts) <= _LONGEST_LIST, "a list's length")
        for part in parts:
            if part is not None:
                check_values(part)


def check_stage(stage: Stage) -> None:
    with _from_the_host():
        checking.check_level(stage.level)
        checking.check_floors(stage.floor, stage.floors)
        checking.check_looks(stage.looks.values())
    check_values((replace(stage.level, scenery=None), tuple(stage.looks.items())))
    _need(all(len(look.cones) <= _MOST_CONES for look in stage.looks.values()), "an enemy's look")


def check_snapshot(snapshot: Snapshot, own: Own, level: Level) -> None:
    """For a snapshot whose parts have passed `check_values`."""
    crowd = snapshot.enemies
    with _from_the_host():
        checking.check_players(snapshot.players)
        checking.check_sentries(snapshot.sentries)
        checking.check_crowd(crowd.columns)
        checking.check_things(snapshot.props, snapshot.shots, snapshot.events)
        checking.check_edits(snapshot.edits, level)
    _need(own.slot < len(snapshot.players), "your player's number")
    _need(_is_on(level, own.motion.at), "your player's place")
    _need(within(-1.001, 1.001, (*own.motion.facing, *own.motion.roll)), "your player's heading")
    _need(within(0, _LONGEST_STRIDE, (*own.pace.strides, own.pace.dodge_stride)), "your player's speed")
    _need(within(0, 1, (own.pace.wading, own.motion.fatigue)), "your player's pace")
    for player in snapshot.players:
        carried = max(len(player.weapons), len(player.upgrades))
        _need(carried <= _MOST_CARRIED and len(player.offers) <= _MOST_OFFERS, "a player's kit")
    windups = (event.amount or 0 for event in snapshot.events if event.type == "windup")
    _need(within(0, _LONGEST_WINDUP, windups), "a wind-up's length")
    _need(len(crowd.kinds) == len(crowd.names), "the number of enemies' kinds")
    limits = {
        seen.FACING_X: (-MILLI, MILLI),
        seen.FACING_Y: (-MILLI, MILLI),
        seen.POSE: (0, len(crowd.poses) - 1),
        seen.POSE_SINCE: (0, snapshot.tick + 1),
    }
    _need(columns_within(crowd.columns, limits), "an enemy")


def _is_on(level: Level, at: Point) -> bool:
    return 0 <= at[0] <= level.width and 0 <= at[1] <= level.height


@contextmanager
def _from_the_host() -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise Malformed(str(error)) from None


def _need(holds: bool, what: str) -> None:
    if not holds:
        raise Malformed(f"{what} is out of range")
