"""What types cannot say about a replay's own records. `game.records.checking` has those that a guest gets too."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from game.records import thoughts as thought
from game.records.checking import (
    FAR,
    check_crowd,
    check_edits,
    check_floors,
    check_level,
    check_looks,
    check_players,
    check_sentries,
    check_things,
    columns_within,
    is_place,
    require,
    within,
)
from game.records.commands import Command, LoadLevel, Reload, SetValue, SetValues
from game.records.level import Level
from game.records.setup import Setup
from game.records.snapshot import Snapshot
from game.records.thoughts import Legend, SquadView
from game.records.units import MAX_BODIES, MAX_ENEMIES
from game.replay.format.columns import Columns
from game.replay.format.stored import Cast, Outlines, Run, Scene, Tick

_MOST_COLUMNS = 256
_MOST_BODIES = 16 * MAX_ENEMIES  # The dead stay listed.


def check_outlines(outlines: Outlines) -> None:
    for outline in outlines.values():
        is_tree = all(-1 <= node.parent < index and 0 <= node.depth <= index for index, node in enumerate(outline))
        require(is_tree, "an outline is not a tree")


def check_scene(scene: Scene) -> None:
    check_looks(scene.looks.values())
    require(0 <= (scene.ambient or 0) <= 1, "the ambient light is out of range")
    check_outlines(scene.legend.squads)
    for kind in scene.legend.kinds.values():
        require(len(kind.weights) == len(scene.legend.detectors), "a kind's weights do not match the detectors")
        require(within(-FAR, FAR, (*kind.weights, kind.switch_margin)), "a kind's weights are out of range")
    check_floors(scene.floor, scene.floors)


def check_size(run: Run) -> None:
    sizes = (run.crowd_columns, run.mind_columns, run.players, run.detectors)
    require(run.ticks and run.enemies <= _MOST_BODIES and max(sizes) <= _MOST_COLUMNS, "a chunk's size is unusable")
    require(run.crowd_columns >= 9 and run.mind_columns >= 7, "a chunk lacks columns that every replay has")


def check_columns(columns: Columns) -> None:
    check_crowd(columns.crowd)
    limits = {thought.TARGET: (-1, FAR), thought.DETAIL: (0, len(thought.DETAILS) - 1)}
    require(columns_within(columns.minds, limits), "an enemy's mind is out of range")
    require(columns.minds[:, thought.FIRST_RIVAL :].min(initial=0) >= 0, "an enemy's rival is out of range")


def highest_numbers(columns: Columns) -> list[tuple[int, int]]:
    """For each tick: the highest number of anyone's target, and of anyone's rival. -1 where there is none."""
    targets = columns.minds[:, thought.TARGET].max(axis=1, initial=-1)
    rivals = columns.minds[:, thought.FIRST_RIVAL : thought.MIND_COLUMNS].max(axis=(1, 2), initial=0) - 1
    return list(zip(targets.tolist(), rivals.tolist(), strict=True))


def check_targets(snapshot: Snapshot, run: Run, target: int, rival: int) -> None:
    """`target` and `rival` are the highest that the tick's minds name."""
    extra = run.players - len(snapshot.players)
    require(extra == thought.RIVALS_SHOWN or (extra == 0 and rival < 0), "a tick's parts disagree")
    everyone = len(snapshot.players) + run.enemies + len(snapshot.sentries)
    require(max(target, rival) < everyone, "an enemy's mind is out of range")


def check_cast(cast: Cast, legend: Legend, run: Run) -> None:
    require(len(cast.names) == len(cast.kinds) == run.enemies, "the enemies' names do not match their columns")
    require(legend.kinds.keys() >= set(cast.kinds), "an enemy is of an unknown kind")
    require(len(legend.detectors) == run.detectors, "the detectors do not match their columns")


def check_squads(squads: Iterable[SquadView], legend: Legend, run: Run) -> None:
    for squad in squads:
        rows = (*squad.members, squad.leader, *(row for row, _ in squad.roles))
        require(min(rows) >= 0 and max(rows) < run.enemies, "a squad's member is out of range")
        require(squad.tree in legend.squads, "a squad's tree is unknown")
        require(len(squad.statuses) in (0, len(legend.squads[squad.tree])), "a squad's statuses do not match its tree")
        require(all(is_place(point) for _, route in squad.routes for point in route), "a squad's route is out of range")


def check_ticks(ticks: Sequence[Tick], level: Level) -> None:
    check_players(player for tick in ticks for player in tick.players or ())
    check_sentries(sentry for tick in ticks for sentry in tick.sentries or ())
    check_things(
        (prop for tick in ticks for prop in tick.props or ()),
        (shot for tick in ticks for shot in tick.shots),
        (event for tick in ticks for event in tick.events),
    )
    check_edits((edit for tick in ticks for edit in tick.edits or ()), level)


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
    check_floors(setup.floor)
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
