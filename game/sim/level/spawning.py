"""Bringing enemies and players into the world."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from game.ai.agents.bodies import WALL_RADIUS
from game.ai.agents.population import Mind
from game.ai.agents.sensing import assign_lod, make_room_for_player
from game.ai.behavior import Brain
from game.ai.problems import refuse, suggestion
from game.ai.query import Bearing, Reservation
from game.ai.rng import mix
from game.ai.senses import NOBODY
from game.ai.space import direction, keep_off_walls, length, nearest_floor, regions, unit_vector
from game.ai.squad.membership import enlist
from game.records.setup import EnemyStart, HeldPoint, PlayerStart
from game.records.snapshot import Motion
from game.records.units import MAX_BODIES, MAX_ENEMIES, MAX_PLAYERS, Point
from game.sim.enemy.kinds import Projectile
from game.sim.host import GameHost
from game.sim.level.mix import draw_kind
from game.sim.player.move import PLAYER_RADIUS, pace_of
from game.sim.rules import Rules
from game.sim.world import Floor, Player, World

_ELBOW_ROOM = (6.0, 2.0, 0.0)  # Tiles kept clear round the players when scattering, as far as the floor allows.


def add_enemies(world: World, rules: Rules, starts: Sequence[EnemyStart]) -> range:
    floor = world.floor
    bodies = floor.agents.bodies
    if bodies.count + len(starts) > MAX_ENEMIES:
        raise refuse(f"{bodies.count + len(starts):,} enemies is more than the limit of {MAX_ENEMIES:,}")
    for start in starts:
        if start.kind and start.kind not in rules.kinds:
            raise refuse(f"unknown kind of enemy '{start.kind}'{suggestion(start.kind, rules.kinds)}")
    kinds = [start.kind or draw_kind(world, rules) for start in starts]
    rows = floor.agents.add_rows(list(_names(world, starts, kinds)))
    floor.kinds += tuple(kinds)
    floor.traits.grow(len(starts))
    floor.animation.grow(len(starts))
    scattered = _scatter(world, sum(start.at is None for start in starts))
    slots = {player.name: slot for slot, player in enumerate(world.players)}
    for row, start, kind in zip(rows, starts, kinds, strict=True):
        at = next(scattered) if start.at is None else standing_room(floor, start.at, WALL_RADIUS)
        facing = start.facing or ((1.0, 0.0) if start.at else unit_vector(world.rng.below(24) * 15))
        bodies.place(row, at)
        bodies.set_facing(row, facing)
        bodies.health[row] = start.health
        bodies.frozen[row] = start.frozen
        floor.traits.invulnerable[row] = start.invulnerable
        bodies.hunts[row] = slots.get(start.hunts or "", NOBODY)
        brain: Brain[object] = Brain(rules.kinds[kind].tree, mix(world.seed, world.new_id()))
        floor.agents.minds.append(Mind(brain, rules.kinds[kind].tree_key, start.at and at, start.route))
        if start.holds and start.holds.query in rules.queries and start.hunts in slots and world.tick == 0:
            spacing = rules.queries[start.holds.query].settings.claim_spacing
            floor.agents.claims.promise(row, _hold(start.holds, world.players[slots[start.hunts]].at), spacing)
    fit_bodies(floor, rules, rows)
    host = GameHost(world, rules)
    assign_lod(host)
    for row, start in zip(rows, starts, strict=True):
        if start.squad:
            enlist(host, row, start.squad)
    return rows


def fit_bodies(floor: Floor, rules: Rules, rows: range) -> None:
    bodies, profiles = floor.agents.bodies, {name: index for index, name in enumerate(rules.kinds)}
    factions = sorted({kind.faction for kind in rules.kinds.values()})
    for row in rows:
        kind = rules.kinds[floor.kinds[row]]
        body = kind.body
        shoots = any(isinstance(action, Projectile) for action in kind.actions.values())
        bodies.fit(row, radius=body.radius, mass=body.mass, walk=body.walk, run=body.run, turn=body.turn, shoots=shoots)
        bodies.faction[row] = factions.index(kind.faction)
        floor.agents.beliefs.profile[row] = profiles[floor.kinds[row]]


def standing_room(floor: Floor, at: Point, radius: float) -> Point:
    place = nearest_floor(floor.grid, at)
    if place is None:
        raise refuse("the map has no floor to stand on", floor.level.name)
    return keep_off_walls(floor.grid, place, radius)


def level_start(floor: Floor) -> Point:
    """The map's own start, or else the middle of its largest stretch of floor."""
    if starts := floor.level.all("player"):
        return standing_room(floor, starts[0].at, PLAYER_RADIUS)
    labels = regions(floor.grid)
    sizes = np.bincount(labels, minlength=2)[1:]
    rows, columns = np.divmod(np.flatnonzero(labels == sizes.argmax() + 1), floor.grid.stride)
    if not len(rows):
        raise refuse("the map has no floor to stand on", floor.level.name)
    middle = np.abs(rows - rows.sum() // len(rows)) + np.abs(columns - columns.sum() // len(rows))
    return columns[middle.argmin()].item() - 0.5, rows[middle.argmin()].item() - 0.5


def beside(floor: Floor, at: Point, slot: int) -> Point:
    """A place of this player's own near a point."""
    x, y = unit_vector(slot * 90) if slot else (0.0, 0.0)
    return keep_off_walls(floor.grid, nearest_floor(floor.grid, (at[0] + x, at[1] + y), at) or at, PLAYER_RADIUS)


def add_player(world: World, rules: Rules, start: PlayerStart) -> None:
    floor, gear, kit, slot = world.floor, rules.gear, start.kit, len(world.players)
    if slot >= MAX_BODIES:
        raise refuse(f"a game has room for {MAX_BODIES} players")
    friend = next((player.at for player in world.players if player.up), None)
    at = (
        standing_room(floor, start.at, PLAYER_RADIUS) if start.at else beside(floor, friend or level_start(floor), slot)
    )
    upgrades = tuple(name for name in kit.upgrades if name in gear.upgrades)
    weapons = {name: -1 for name, weapon in gear.weapons.items() if weapon.ammo is None}
    weapons |= {
        name: max(ammo, 0) for name, ammo in kit.weapons.items() if name in gear.weapons and name not in weapons
    }
    perks = gear.perks(upgrades)
    make_room_for_player(GameHost(world, rules))
    world.players.append(
        Player(
            start.name,
            Motion(at, direction((0, 0), start.facing, (1.0, 0.0))),
            pace_of(gear.body, perks),
            perks,
            weapons,
            weapon=kit.weapon if kit.weapon in weapons else next(iter(weapons)),
            decoys=gear.body.decoys if kit.decoys is None else kit.decoys,
            upgrades=upgrades,
            health=kit.health,
            invulnerable=start.invulnerable,
            colour=free_colour(world, slot),
            sentries=max(kit.sentries, 0),
        )
    )


def free_colour(world: World, wanted: int) -> int:
    """The first colour from `wanted` on that nobody present wears, if there is one."""
    worn = [player.colour for player in world.players if player.present]
    colours = [(wanted + shift) % MAX_PLAYERS for shift in range(MAX_PLAYERS)]
    return min(colours, key=worn.count)


def _hold(held: HeldPoint, target: Point) -> Reservation:
    (x, y), (from_x, from_y) = held.at, held.chosen_from
    bearing = Bearing(from_x, from_y, from_x - target[0], from_y - target[1])
    anchor, offset = ("target", (x - target[0], y - target[1])) if held.follows else ("", held.at)
    return Reservation(held.query, anchor, offset, None, bearing, held.room)


def _names(world: World, starts: Sequence[EnemyStart], kinds: Sequence[str]) -> Iterator[str]:
    taken = {*world.agents.names, *(player.name for player in world.players)}
    taken |= {sentry.entity.name for sentry in world.floor.sentries}
    asked = {start.name for start in starts}
    counts: Counter[str] = Counter()
    for start, kind in zip(starts, kinds, strict=True):
        name, stem = start.name, start.name or kind
        while not name or name in taken or (name != start.name and name in asked):
            counts[stem] += 1
            name = f"{stem}{counts[stem]}"
        taken.add(name)
        yield name


def _scatter(world: World, count: int) -> Iterator[Point]:
    """Cells that the first player can reach, each used once before any is used again."""
    floor, labels = world.floor, regions(world.floor.grid)
    places = [player.at for player in world.players] or [level_start(floor)]
    cells = np.flatnonzero(labels == labels[floor.grid.index(*places[0])])
    y, x = (part - 0.5 for part in np.divmod(cells, floor.grid.stride))
    gaps = np.min([length(x - at[0], y - at[1]) for at in places], axis=0)
    room = next((room for room in _ELBOW_ROOM if np.count_nonzero(gaps >= room) >= count), 0.0)
    pool = np.flatnonzero(gaps >= room)
    for taken in range(count):
        first = taken % len(pool)
        pick = first + world.rng.below(len(pool) - first)
        pool[first], pool[pick] = pool[pick], pool[first]
        shift_x, shift_y = (world.rng.between(-0.2, 0.2) if taken >= len(pool) else 0.0 for _ in "xy")
        yield x.item(pool[first]) + shift_x, y.item(pool[first]) + shift_y
