"""Starting a world, entering a floor, the stairs, and how a game ends."""

from msgspec.structs import replace

from game.ai.agents import Agents
from game.ai.agents.journal import Journal
from game.ai.budgets import Budgets
from game.ai.rng import Rng, mix
from game.ai.senses import Perception
from game.ai.space import distance
from game.records.input import Input
from game.records.level import Level, Thing
from game.records.setup import EnemyStart, Kit, Setup
from game.records.snapshot import Motion
from game.records.terrain import lamps_among, level_grid
from game.records.units import tick_at
from game.sim.level.arena import prepare_arena
from game.sim.level.mix import with_posts_filled
from game.sim.level.props import PROP_TYPES, new_prop
from game.sim.level.rewards import reward_floor
from game.sim.level.spawning import add_enemies, add_player, beside, level_start
from game.sim.level.wards import boss_rows, lock_stairs
from game.sim.player.input import light_up
from game.sim.player.upgrades import add_decoys, equip
from game.sim.rules import BOSS, FLOORS, Rules
from game.sim.sentry.placing import add_sentry
from game.sim.world import Floor, Player, World

_STAIRS_REACH = 0.7
_CHOOSING_TIME = 45.0  # Seconds that friends wait for one another.
_REVIVED_HEALTH = 0.3


def start_world(setup: Setup, rules: Rules) -> World:
    number = min(max(setup.floor, 1), FLOORS)
    level = setup.level or rules.make_floor(setup.seed, number, number == FLOORS)
    world = World(setup.seed, Rng(0), empty_floor(level, rules, number), setup.level is None, setup.endless)
    world.agents.budgets = setup.budgets
    for start in setup.players:
        add_player(world, rules, start)
    populate(world, rules)
    add_enemies(world, rules, setup.enemies)
    return world


def empty_floor(level: Level, rules: Rules, number: int, world: World | None = None) -> Floor:
    """With a `world`, it has room for that world's players, and carries on the numbering of its thoughts."""
    perception = Perception(rules.profiles, targets=len(world.players) if world else 1)
    journal = Journal(last_id=world.agents.journal.last_id if world else 0)
    budgets = world.agents.budgets if world else Budgets()
    return Floor(number, level, Agents(level_grid(level), perception, budgets=budgets, journal=journal))


def populate(world: World, rules: Rules) -> None:
    """Place the level's props and enemies."""
    floor = world.floor
    # Each floor has its own dice, so that a resumed run meets the same floor.
    world.rng = Rng(mix(world.seed, floor.number))
    boss = next((name for name, kind in rules.kinds.items() if kind.spawn.boss), "")
    things = [_with_weapon(world, rules, thing) for thing in floor.level.things if thing.type in PROP_TYPES]
    floor.props = tuple(new_prop(world, thing) for thing in things)
    floor.lamps = lamps_among(floor.props)
    starts = [
        EnemyStart(
            thing.kind or (boss if thing.name == BOSS else ""),
            thing.name,
            thing.at,
            thing.facing,
            route=thing.route,
            squad=thing.squad,
        )
        for thing in with_posts_filled(world, rules, floor.level.all("enemy"))
    ]
    if world.is_run:
        starts = [replace(start, name="") for start in starts]
    add_enemies(world, rules, starts)
    for thing in floor.level.all("sentry"):
        add_sentry(world, rules, thing.at, thing.facing)
    lock_stairs(world, rules)
    prepare_arena(world, rules)
    for player in world.players:
        light_up(world, player)


def kit_of(player: Player) -> Kit:
    return Kit(player.health, dict(player.weapons), player.weapon, player.decoys, player.upgrades, player.sentries)


def check_outcome(world: World, rules: Rules) -> None:
    """See whether the game has ended, or the stairs have been reached."""
    if world.endless or world.outcome or not world.players:
        return
    floor, standing = world.floor, [player for player in world.players if player.up]
    stairs = floor.props_of("exit")
    on_stairs = any(s.state == "open" and distance(s.at, p.at) < _STAIRS_REACH for s in stairs for p in standing)
    if not standing:
        world.outcome = "lost" if any(player.present for player in world.players) else None
    elif on_stairs and world.is_run and floor.number < FLOORS:
        _offer_upgrades(world, rules)
    elif on_stairs or (any(event.type == "death" for event in world.events) and _is_cleared(world, rules)):
        world.outcome = "won"
    if world.outcome:
        world.sound("win" if world.outcome == "won" else "lose", None, (standing or world.players)[0].at)


def choose_upgrades(world: World, rules: Rules, inputs: list[Input]) -> None:
    """The floor stands still until everyone has chosen."""
    shared = sum(player.present for player in world.players) > 1
    for player, given in zip(world.players, inputs, strict=True):
        choice = 1 if not player.present or (shared and world.tick >= world.floor.leave_at) else given.choice
        if 0 < choice <= len(player.offers):
            player.upgrades, player.offers = (*player.upgrades, player.offers[choice - 1]), ()
            world.sound("upgrade", player.name, player.at)
    if not any(player.offers for player in world.players):
        _descend(world, rules)


def _with_weapon(world: World, rules: Rules, thing: Thing) -> Thing:
    if thing.type != "pickup" or thing.kind != "weapon":
        return thing
    found = Rng(mix(world.seed, "weapons")).shuffled(
        [name for name, weapon in rules.gear.weapons.items() if weapon.ammo]
    )
    return replace(thing, kind=found[(world.floor.number - 1) % len(found)] if found else "ammo")


def _is_cleared(world: World, rules: Rules) -> bool:
    """Its boss is dead or, on a map with neither boss nor exit, every enemy is."""
    alive = world.agents.bodies.alive
    if bosses := boss_rows(world, rules):
        return not alive[bosses].any()
    return len(alive) > 0 and not alive.any() and not world.floor.props_of("exit")


def _offer_upgrades(world: World, rules: Rules) -> None:
    world.floor.leave_at = world.tick + tick_at(_CHOOSING_TIME)
    world.floor.missiles = []
    reward_floor(world, rules)
    for player in world.players:
        player.velocity, player.pose = (0.0, 0.0), "idle" if player.up else player.pose
    world.sound("stairs", None, next(player.at for player in world.players if player.up))


def _descend(world: World, rules: Rules) -> None:
    number = world.floor.number + 1
    level = rules.make_floor(world.seed, number, number == FLOORS)
    world.floor = floor = empty_floor(level, rules, number, world)
    for slot, player in enumerate(world.players):
        equip(player, rules)
        player.motion = Motion(beside(floor, level_start(floor), slot), player.motion.facing)
        player.health = min(max(round(player.health + rules.gear.body.floor_rest, 6), _REVIVED_HEALTH), 1.0)
        add_decoys(player, rules, int(player.perks.decoys))
        player.pose, player.revival = "idle", 0
    populate(world, rules)
