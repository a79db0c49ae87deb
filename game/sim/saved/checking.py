"""What types cannot say about a saved world: that its parts agree, and that its indices and numbers are in range."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from game.ai.columns import Columns
from game.ai.senses import ALERTS, NOBODY
from game.ai.state import BadState
from game.ai.state.records import fields_of
from game.ai.why import DETAILS
from game.records import checking
from game.records.input import GAITS
from game.records.units import MAX_BODIES
from game.sim.rules import Rules
from game.sim.world import World

_FURTHEST = 1e5  # Tiles, for either part of a point.
_LARGEST = 1e10  # Any other number in a column, such as a time long ago.
_FASTEST = 16.0  # Tiles a tick.
_MOST_SLOTS = 1024
_MOST_THINGS = 20_000  # Props, or shots in the air.


def check_plain(data: Any) -> None:
    """Points are everywhere, also on blackboards, so they are found by their form: a pair of floats."""
    pending = [data]
    while pending:
        value = pending.pop()
        if type(value) is dict:
            pending += value.values()
        elif type(value) is list:
            if len(value) == 2 and type(value[0]) is type(value[1]) is float:
                _require(checking.within(-_FURTHEST, _FURTHEST, value), "a point is out of range")
            pending += value
        elif type(value) is float:
            _require(not math.isnan(value), "a value is not a number")


def check_world(world: World, rules: Rules) -> None:
    """Raises BadState."""
    _check_sizes(world, rules)
    _check_enemies(world)
    _check_rows_and_slots(world)
    _check_players(world)
    _check_things(world)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise BadState(fault)


def _check_sizes(world: World, rules: Rules) -> None:
    floor, agents = world.floor, world.agents
    count = len(agents.names)
    _require(0 <= world.tick < checking.MOST_TICKS and 0 <= world.last_id < _LARGEST, "a counter is out of range")
    _require(0 <= agents.journal.last_id < _LARGEST and 1 <= floor.number < 1000, "a counter is out of range")
    _require(0 <= floor.ambient_light <= 1, "its ambient light is out of range")
    _require(floor.grid.flags.shape == (floor.level.height, floor.level.width), "its map is not the level's size")
    _require(len(floor.kinds) == len(agents.minds) == count, "its parts disagree on the number of enemies")
    _require(rules.kinds.keys() >= set(floor.kinds), "an enemy is of an unknown kind")
    _require(len(world.players) <= MAX_BODIES, "it has too many players")
    _require(max(len(world.players), 1) <= len(agents.beliefs.known) <= _MOST_SLOTS, "its beliefs lack a player")
    for columns in (agents.beliefs, *_columns_of(floor), *_columns_of(agents)):
        _require(columns.count == count, "its parts disagree on the number of enemies")
        for name, array in columns.arrays().items():
            most = _FURTHEST if name.split("_")[-1] in ("x", "y") else _LARGEST
            fits = ((-most <= array) & (array <= most)) | (array == columns.fills()[name])
            _require(fits.all(), f"{type(columns).__name__}.{name} is out of range")


def _columns_of(record: Any) -> Iterator[Columns]:
    values = (getattr(record, field.name) for field in fields_of(record.__class__))
    return (value for value in values if isinstance(value, Columns))


def _check_enemies(world: World) -> None:
    floor, agents = world.floor, world.agents
    bodies, beliefs = agents.bodies, agents.beliefs
    last_slot = len(beliefs.known) - 1
    for name, array, low, high in (
        ("place", bodies.x, -1, floor.level.width + 1),
        ("place", bodies.y, -1, floor.level.height + 1),
        ("facing", np.stack([bodies.facing_x, bodies.facing_y, bodies.look_x, bodies.look_y]), -2, 2),
        ("speed", np.stack([bodies.knockback_x, bodies.knockback_y, agents.orders.stride]), -_FASTEST, _FASTEST),
        ("health", bodies.health, 0, 1),
        ("awareness", beliefs.awareness, 0, 1),
        ("alert", beliefs.alert, 0, len(ALERTS) - 1),
        ("target", np.stack([beliefs.target, bodies.hunts, agents.orders.follows]), NOBODY, last_slot),
        ("level of detail", agents.schedule.lod, 0, len(DETAILS) - 1),
        ("pose", floor.animation.pose, 0, len(world.poses) - 1),
        ("pose", floor.animation.since, 0, checking.MOST_TICKS - 1),
        ("summoner", floor.traits.summoner, NOBODY, bodies.count - 1),
    ):
        _require(((low <= array) & (array <= high)).all(), f"an enemy's {name} is out of range")
    slots = {NOBODY, *range(len(world.players)), *agents.rivals.holders}
    _require(slots >= set(beliefs.target.tolist()), "an enemy's target is nobody's slot")


def _check_rows_and_slots(world: World) -> None:
    floor, agents = world.floor, world.agents
    claims, squads = agents.claims, floor.squads.by_name.values()
    requests = claims.scheduler.requests
    rows: list[Iterable[int]] = [floor.abilities, floor.sleepers, floor.squads.name_of, claims.chosen, claims.promised]
    rows += [agents.journal.halted, (request.querier for request in requests.values()), (key[0] for key in requests)]
    rows += [(shell.row for shell in floor.shells), *(search.members for search in agents.searches)]
    rows += [left.rows for left in agents.spreading]
    rows += [(*squad.members, *squad.fighters, *squad.roles, squad.leader) for squad in squads]
    _require(
        all(checking.within(0, len(agents.names) - 1, some) for some in rows), "it names an enemy that is not there"
    )
    slots = [*agents.rivals.holders, *(point.follows for point in claims.chosen.values())]
    slots += [squad.target for squad in squads]
    _require(checking.within(NOBODY, len(agents.beliefs.known) - 1, slots), "it names a target that is not there")
    _require(floor.squads.by_name.keys() >= set(floor.squads.name_of.values()), "it names a squad that is not there")
    _require(not agents.journal.thoughts and not world.events, "it was taken halfway through a tick")


def _check_players(world: World) -> None:
    level = world.floor.level
    for player in world.players:
        x, y = player.at
        _require(-1 <= x <= level.width + 1 and -1 <= y <= level.height + 1, "a player is off the map")
        headings = (*player.motion.facing, *player.motion.roll)
        _require(
            checking.within(-2, 2, headings) and 0 <= player.gait < len(GAITS), "a player's motion is out of range"
        )
        has_kit = player.weapon in player.weapons and 0 <= player.decoys <= checking.FAR
        _require(0 <= player.health <= 1 and has_kit, "a player's kit is out of range")
        _require(0 <= player.pose_since < checking.MOST_TICKS and player.colour >= 0, "a player's look is out of range")


def _check_things(world: World) -> None:
    floor = world.floor
    _require(len(floor.lamps) <= len(floor.props) <= _MOST_THINGS >= len(floor.missiles), "it has too many things")
    for missile in floor.missiles:
        reaches = checking.within(0, _FURTHEST, (missile.left, missile.noise)) and 0 <= missile.stride <= _FASTEST
        _require(reaches and checking.within(-2, 2, missile.heading), "a shot is out of range")
    for shell in floor.shells:
        in_the_air = 0 <= shell.thrown_on <= world.tick < shell.lands_on < checking.MOST_TICKS
        _require(in_the_air and 0 <= shell.radius <= _FURTHEST, "a lobbed shot is out of range")
    for left in world.agents.spreading:
        _require(checking.within(0, _FURTHEST, (left.radius, left.nearer)), "a noise is out of range")
    for search in world.agents.searches:
        timely = checking.within(-_LARGEST, _LARGEST, (search.sensed_at, search.pace, search.map.steps))
        fits = search.map.fits(floor.level.width, floor.level.height)
        _require(timely and fits and search.members, "a search is out of range")
    try:
        checking.check_things(floor.props, (), ())
        checking.check_edits(floor.edits, floor.level)
    except checking.Damaged as error:
        raise BadState(str(error)) from None
