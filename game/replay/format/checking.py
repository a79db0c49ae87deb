"""What types cannot say about stored records. Whatever passes here is safe to index and to draw."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from game.records import snapshot as seen
from game.records import thoughts as thought
from game.records.commands import Command, LoadLevel, Reload, SetValue, SetValues
from game.records.level import TERRAIN, Level
from game.records.setup import Setup
from game.records.thoughts import Legend
from game.records.units import MAX_BODIES, MAX_ENEMIES, MAX_MAP_SIDE, MILLI, Point
from game.replay.format.blocks import Damaged
from game.replay.format.columns import Columns
from game.replay.format.stored import Cast, Outlines, Run, Scene, Tick

FAR = 1e6  # No place, length or amount is larger.
_MOST_TICKS = 1 << 31
_MOST_COLUMNS = 256
_MOST_BODIES = 16 * MAX_ENEMIES  # The dead stay listed.


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Damaged(fault)


def is_place(at: Point | None) -> bool:
    return at is None or (abs(at[0]) <= FAR and abs(at[1]) <= FAR)  # Also false for NaN.


def _within(low: float, high: float, numbers: Iterable[float]) -> bool:
    return all(low <= number <= high for number in numbers)


def check_level(level: Level) -> None:
    rows = level.rows
    require(rows and 0 < len(rows[0]) <= MAX_MAP_SIDE and len(rows) <= MAX_MAP_SIDE, "a level has no usable size")
    require(all(len(row) == len(rows[0]) and not row.strip(TERRAIN) for row in rows), "a level's rows are not a map")
    require(0 <= level.light <= 1, "a level's light is out of range")
    for thing in level.things:
        places = (thing.at, thing.facing, (thing.radius, thing.strength), *thing.route)
        require(all(map(is_place, places)), "a thing in a level is out of range")
    scenery = level.scenery
    require(not scenery or (scenery.width, scenery.height) == (level.width, level.height), "scenery does not fit")


def check_outlines(outlines: Outlines) -> None:
    for outline in outlines.values():
        is_tree = all(-1 <= node.parent < index and 0 <= node.depth <= index for index, node in enumerate(outline))
        require(is_tree, "an outline is not a tree")


def check_scene(scene: Scene) -> None:
    for look in scene.looks.values():
        require(re.fullmatch("#[0-9a-fA-F]{6}", look.colour) and 0 < look.radius <= 8, "a kind's look is unusable")
        require(all(0 <= reach <= FAR and 0 <= angle <= 360 for reach, angle in look.cones), "a cone is out of range")
    for kind in scene.legend.kinds.values():
        require(len(kind.weights) == len(scene.legend.detectors), "a kind's weights do not match the detectors")
        require(_within(-FAR, FAR, (*kind.weights, kind.switch_margin)), "a kind's weights are out of range")
    require(_within(1, 1000, (scene.floor, scene.floors)), "a floor's number is out of range")


def check_size(run: Run) -> None:
    sizes = (run.crowd_columns, run.mind_columns, run.players, run.detectors)
    require(run.ticks and run.enemies <= _MOST_BODIES and max(sizes) <= _MOST_COLUMNS, "a chunk's size is unusable")
    require(run.crowd_columns >= 9 and run.mind_columns >= 7, "a chunk lacks columns that every replay has")


def check_columns(columns: Columns, players: int) -> None:
    crowd, minds = columns.crowd, columns.minds
    limits = (
        (crowd[:, seen.X : seen.Y + 1], -FAR * MILLI, FAR * MILLI),
        (crowd[:, seen.HEALTH], 0, MILLI),
        (crowd[:, seen.AWARENESS], 0, MILLI),
        (crowd[:, seen.ALERT], 0, len(seen.ALERTS) - 1),
        (crowd[:, seen.POSE], 0, FAR),
        (minds[:, thought.TARGET], -1, players - 1),
        (minds[:, thought.DETAIL], 0, len(thought.DETAILS) - 1),
    )
    require(not crowd.size or all(low <= c.min() and c.max() <= high for c, low, high in limits), "a column is wrong")


def check_cast(cast: Cast, legend: Legend, run: Run) -> None:
    require(len(cast.names) == len(cast.kinds) == run.enemies, "the enemies' names do not match their columns")
    require(legend.kinds.keys() >= set(cast.kinds), "an enemy is of an unknown kind")
    require(len(legend.detectors) == run.detectors, "the detectors do not match their columns")


def check_ticks(ticks: Sequence[Tick], level: Level) -> None:
    places: list[Point | None] = []
    shares: list[float] = []
    for tick in ticks:
        for player in tick.players or ():
            places += (player.at, player.facing, (player.colour, player.decoys))
            shares += (player.health, player.light, player.revival)
            require(0 <= player.pose_since < _MOST_TICKS and player.colour >= 0, "a player is out of range")
        for shot in tick.shots:
            places += (shot.at, shot.heading)
        for event in tick.events:
            places += (event.at, (event.amount or 0, event.radius or 0))
        for prop in tick.props or ():
            places += (prop.at, (prop.radius, prop.strength), (prop.health, 0))
        for column, row, mark in tick.edits or ():
            is_cell = 0 <= column < level.width and 0 <= row < level.height
            require(is_cell and len(mark) == 1 and mark in TERRAIN, "a painted cell is not on the map")
    require(all(map(is_place, places)) and _within(0, 100, shares), "a number is out of range")


def check_keys(files: Iterable[str]) -> None:
    """Saving a fork's values or a scenario turns these keys into paths."""
    for key in files:
        parts = re.split(r"[/\\]", key)
        is_inside = "" not in parts and ".." not in parts and "\0" not in key and not re.match("[A-Za-z]:", key)
        require(is_inside, f"the file name {key[:60]!r} leads out of its folder")


def check_setup(setup: Setup) -> None:
    if setup.level:
        check_level(setup.level)
    require(len(setup.players) <= MAX_BODIES and len(setup.enemies) <= _MOST_BODIES, "it has too many bodies")
    require(1 <= setup.floor <= 1000, "its floor is out of range")
    require(_is_bounded((setup.players, setup.enemies)), "a number is out of range")


def check_command(command: Command) -> None:
    if isinstance(command, LoadLevel):
        check_level(command.level)
    elif isinstance(command, Reload):
        check_keys(command.files)
    elif not isinstance(command, SetValue | SetValues):  # Compiling checks their values.
        require(_is_bounded(command), "a number is out of range")


def _is_bounded(value: object) -> bool:
    if isinstance(value, Struct):
        return _is_bounded(astuple(value))
    if isinstance(value, tuple):
        return all(map(_is_bounded, value))
    return not isinstance(value, int | float) or abs(value) <= FAR
