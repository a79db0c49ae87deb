"""Commands that change the world from outside, and taking on new rules."""

import numpy as np
from msgspec.structs import replace

from game.ai.agents.bodies import WALL_RADIUS
from game.ai.agents.sensing import assign_lod, forget_rival, reconsider_targets
from game.ai.agents.thinking import replace_tree
from game.ai.problems import refuse, suggestion
from game.ai.senses import NOBODY
from game.ai.space import BLOCKS_WALK, direction
from game.ai.squad.thinking import adopt_squad_trees
from game.records import commands
from game.records.level import FLOOR, TERRAIN, Level, Thing
from game.records.setup import PlayerStart
from game.records.units import Point, cell_of
from game.sim.combat.damage import hurt_enemy, hurt_player, hurt_sentry, kill_enemy, place_of
from game.sim.combat.victims import entity_named
from game.sim.host import GameHost
from game.sim.level.floors import empty_floor, populate
from game.sim.level.props import PROP_TYPES, new_prop, refresh_cell, swap_prop
from game.sim.level.spawning import (
    add_enemies,
    add_player,
    beside,
    fit_bodies,
    free_colour,
    level_start,
    standing_room,
)
from game.sim.noise import make_noise
from game.sim.player.input import light_up
from game.sim.player.move import PLAYER_RADIUS
from game.sim.player.upgrades import equip
from game.sim.rules import Rules
from game.sim.sentry.placing import add_sentry
from game.sim.sentry.state import SENTRY, SENTRY_RADIUS
from game.sim.world import World


def apply(world: World, rules: Rules, command: commands.Command) -> None:
    """Raises BadInput, with nothing changed, for a command that makes no sense here."""
    match command:
        case commands.Spawn(enemy):
            add_enemies(world, rules, [enemy])
        case commands.Join(player):
            _join(world, rules, player)
        case commands.Remove(name, unnoticed):
            _remove(world, rules, name, unnoticed)
        case commands.Move(name, at, facing):
            _move(world, name, at, facing)
            assign_lod(GameHost(world, rules))
        case commands.Paint(column, row, mark):
            _paint(world, column, row, mark)
        case commands.Place(thing) if thing.type == SENTRY:
            add_sentry(world, rules, thing.at, direction((0, 0), thing.facing, (1.0, 0.0)))
        case commands.Place(thing):
            _place(world, thing)
        case commands.SetLight(level):
            _set_light(world, level)
        case commands.SetRoute(name, route):
            _set_route(world, rules, name, route)
        case commands.MakeNoise(at, radius, by):
            make_noise(world, rules, "noise", at, radius, _slot(world, by))
        case commands.Hurt(name, amount, by):
            _hurt(world, rules, name, amount, by)
        case commands.LoadLevel(level):
            _load_level(world, rules, replace(level))  # A new object is how frames show that a floor began.


def adopt_rules(world: World, old: Rules, new: Rules) -> None:
    """Carry on under new rules. Enemies keep the state of every node that an edit did not touch."""
    floor = world.floor
    if missing := sorted(set(floor.kinds) - set(new.kinds)):
        raise refuse(f"the kind '{missing[0]}' is still in use")
    for row, mind in enumerate(floor.agents.minds):
        kind = new.kinds[floor.kinds[row]]
        if kind.tree_key != mind.tree_key:
            renamed = kind.queries != old.kinds[kind.name].queries
            replace_tree(GameHost(world, old), row, kind.tree, kind.tree_key, rerun_queries=renamed)
    if any(old.kinds[name].faction != new.kinds[name].faction for name in dict.fromkeys(floor.kinds)):
        for slot in list(floor.agents.rivals.holders):
            forget_rival(GameHost(world, old), slot)
    floor.agents.perception.profiles = new.profiles
    fit_bodies(floor, new, range(floor.agents.bodies.count))
    for player in world.players:
        equip(player, new)
    adopt_squad_trees(GameHost(world, new))
    if old.queries != new.queries:
        floor.agents.claims.rerun_all()


def _slot(world: World, name: str | None) -> int:
    return next((slot for slot, player in enumerate(world.players) if player.name == name), NOBODY)


def _row(world: World, name: str) -> int:
    if name not in world.agents.names:
        known = [*world.agents.names, *(player.name for player in world.players)]
        raise refuse(f"nobody is called '{name}'{suggestion(name, known)}")
    return world.agents.names.index(name)


def _join(world: World, rules: Rules, start: PlayerStart) -> None:
    slot = _slot(world, start.name)
    if entity_named(world, start.name) and (slot == NOBODY or world.players[slot].present):
        raise refuse(f"the name '{start.name}' is taken")
    if slot == NOBODY:
        add_player(world, rules, start)
    else:
        player, friend = world.players[slot], next((friend for friend in world.players if friend.up), None)
        if friend and player.health > 0:
            player.motion = replace(player.motion, at=beside(world.floor, friend.at, slot))
        player.colour = free_colour(world, player.colour)
        player.present = True
    light_up(world, world.players[slot])


def _remove(world: World, rules: Rules, name: str, unnoticed: bool) -> None:
    if (slot := _slot(world, name)) != NOBODY:
        world.players[slot].present, world.players[slot].velocity = False, (0.0, 0.0)
        reconsider_targets(GameHost(world, rules))
    elif (victim := entity_named(world, name)) and victim.type == SENTRY:
        hurt_sentry(world, rules, victim.index, 1.0, None, "")
    elif world.agents.bodies.alive[row := _row(world, name)]:
        kill_enemy(world, rules, row, unnoticed=unnoticed)


def _move(world: World, name: str, at: Point, facing: Point | None) -> None:
    floor = world.floor
    if (slot := _slot(world, name)) != NOBODY:
        player = world.players[slot]
        heading = direction((0, 0), facing or (0, 0), player.motion.facing)
        player.motion = replace(player.motion, at=standing_room(floor, at, PLAYER_RADIUS), facing=heading)
        light_up(world, player)
    else:
        row = _row(world, name)
        home = floor.agents.minds[row].home = standing_room(floor, at, WALL_RADIUS)
        floor.agents.bodies.place(row, home)
        floor.agents.orders.replan(row)
        floor.agents.schedule.mark_dirty(row)
        if facing:
            floor.agents.bodies.set_facing(row, facing)


def _paint(world: World, column: int, row: int, mark: str) -> None:
    floor = world.floor
    if len(mark) != 1 or mark not in TERRAIN or not floor.grid.index(column, row):
        raise refuse(f"cannot paint '{mark}' at column {column}, row {row}")
    if mark != FLOOR:
        _keep_some_floor(world, (column, row))
    kept = tuple(edit for edit in floor.edits if edit[:2] != (column, row))
    floor.edits = kept if floor.level.rows[row][column] == mark else (*kept, (column, row, mark))
    for prop in [prop for prop in floor.props if cell_of(prop.at) == (column, row)]:
        swap_prop(world, prop, None)
    refresh_cell(floor, column, row)
    _make_way(world)


def _place(world: World, thing: Thing) -> None:
    if thing.type not in PROP_TYPES or world.floor.grid.has(*thing.at, BLOCKS_WALK):
        raise refuse(f"cannot place a {thing.type} there")
    if thing.type == "crate":
        _keep_some_floor(world, cell_of(thing.at))
    swap_prop(world, None, new_prop(world, thing))
    _make_way(world)


def _set_light(world: World, level: float) -> None:
    if not 0 <= level <= 1:
        raise refuse("the ambient light is from 0 to 1")
    world.floor.ambient = level + 0.0
    for player in world.players:
        light_up(world, player)
    world.agents.claims.rerun_all()


def _set_route(world: World, rules: Rules, name: str, route: tuple[Point, ...]) -> None:
    row, level = _row(world, name), world.floor.level
    for x, y in route:
        if not (0 <= x < level.width and 0 <= y < level.height) or world.floor.grid.has(x, y, BLOCKS_WALK):
            raise refuse("a route's points must be on the floor")
    world.agents.minds[row].route = route
    if world.agents.bodies.alive[row] and world.agents.beliefs.target[row] == NOBODY:
        GameHost(world, rules).agent(row).halt()  # Or it would first finish its wandering.
        world.agents.schedule.interrupt(row)


def _keep_some_floor(world: World, filled: tuple[int, int]) -> None:
    grid = world.floor.grid
    if np.count_nonzero((grid.flags & BLOCKS_WALK) == 0) == 1 and not grid.has(*filled, BLOCKS_WALK):
        raise refuse("that is the last floor cell")


def _make_way(world: World) -> None:
    """After the ground has changed: nobody is left inside a wall, and every plan is made again."""
    floor = world.floor
    bodies = floor.agents.bodies
    for row in np.flatnonzero(floor.grid.has_many(bodies.x, bodies.y, BLOCKS_WALK)).tolist():
        bodies.place(row, standing_room(floor, bodies.at(row), WALL_RADIUS))
    for player in world.players:
        player.motion = replace(player.motion, at=standing_room(floor, player.at, PLAYER_RADIUS))
    for sentry in floor.sentries:
        sentry.at = standing_room(floor, sentry.at, SENTRY_RADIUS)
    floor.agents.orders.replan(slice(None))
    floor.agents.claims.rerun_all()


def _hurt(world: World, rules: Rules, name: str, amount: float, by: str | None) -> None:
    if (slot := _slot(world, name)) != NOBODY:
        hurt_player(world, rules, slot, amount, by, "damage")
        return
    if (victim := entity_named(world, name)) and victim.type == SENTRY:
        hurt_sentry(world, rules, victim.index, amount, by, "damage")
        return
    row, source = _row(world, name), entity_named(world, by)
    hurt_enemy(world, rules, row, amount, by, "damage", source, place_of(world, source) if source else None)


def _load_level(world: World, rules: Rules, level: Level) -> None:
    floor = empty_floor(level, rules, world.floor.number, world)
    start, trial = level_start(floor), world.copy()
    trial.floor = floor.copy()
    populate(trial, rules)  # Refuses a level that cannot be used, while the old one is still whole.
    world.floor = floor
    for slot, player in enumerate(world.players):
        at = beside(floor, start, slot) if floor.grid.has(*player.at, BLOCKS_WALK) else player.at
        player.motion = replace(player.motion, at=standing_room(floor, at, PLAYER_RADIUS))
    populate(world, rules)
