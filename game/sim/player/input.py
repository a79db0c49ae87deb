"""Carrying out a player's input: moving, the noise it makes, and reviving friends."""

from game.ai.space import LOW, distance
from game.records.input import GAITS, RUN, SNEAK, USE, Input
from game.records.terrain import LOUD, WATER
from game.records.units import TICKS_PER_SECOND, tick_at
from game.sim.noise import make_noise
from game.sim.player.move import move_player
from game.sim.player.pickups import collect
from game.sim.player.weapons import STRIKE_TICKS, use_weapons
from game.sim.rules import Rules
from game.sim.world import Player, World

_FOOTSTEP = 1.6  # Tiles.
_LOUD_FOOTSTEP = 0.8  # Tiles. Short, so that nobody steps over a cell of loud floor.
_BUMP = 0.35  # A step cut to less than this share is a bump.
_REVIVE_REACH = 1.5
_REVIVED_HEALTH = 0.4


def act(world: World, rules: Rules, slot: int, given: Input) -> None:
    player = world.players[slot]
    if player.up:
        _move(world, rules, slot, given)
        if not player.motion.dodge:
            use_weapons(world, rules, slot, given)
        if player.velocity != (0, 0):
            collect(world, rules, player)
        _pose(world, player)
    elif player.present:
        _be_revived(world, rules, player)
    player.buttons = given.buttons
    light_up(world, player)


def light_up(world: World, player: Player) -> None:
    level = world.floor.light().item(world.floor.grid.index(*player.at)) * player.perks.light
    player.light = 1.0 if world.tick < player.flash_until else min(level, 1.0)


def is_hidden(world: World, player: Player) -> bool:
    if player.gait != SNEAK:
        return False
    x, y = player.at
    beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
    return any(world.floor.grid.has(*at, LOW) for at in beside)


def _move(world: World, rules: Rules, slot: int, given: Input) -> None:
    player, body, grid = world.players[slot], rules.gear.body, world.floor.grid
    start = player.at
    player.motion, wanted, player.gait = move_player(grid, player.motion, player.pace, given)
    end = player.at
    gone = distance(start, end) if wanted else 0.0
    scale = TICKS_PER_SECOND if gone > 1e-9 else 0
    player.velocity = (end[0] - start[0]) * scale + 0.0, (end[1] - start[1]) * scale + 0.0
    if player.motion.dodge == player.pace.dodge_ticks:
        world.sound("dodge", player.name, end)

    was_blocked, player.blocked = player.blocked, gone < wanted * _BUMP
    is_loud = grid.has(end[0], end[1], LOUD)
    if player.gait == SNEAK and not is_loud:
        return
    if player.blocked and not was_blocked and player.gait != SNEAK:
        world.sound("bump", player.name, player.at)
        make_noise(world, rules, "bump", player.at, body.bump_noise * player.perks.step_noise, slot)
    player.walked += gone
    if player.walked >= (_LOUD_FOOTSTEP if is_loud else _FOOTSTEP):
        player.walked = 0.0
        radius = max(body.run_noise if player.gait == RUN else body.walk_noise, body.loud_noise * is_loud)
        sound = "crunch" if is_loud else "splash" if world.floor.grid.has(*player.at, WATER) else "step"
        world.sound(sound, player.name, player.at)
        make_noise(world, rules, "steps", player.at, radius * player.perks.step_noise, slot)


def _pose(world: World, player: Player) -> None:
    if player.motion.dodge:
        pose = "dodge"
    elif world.tick < player.strike_at - STRIKE_TICKS // 3:
        pose = "strike"
    else:
        pose = GAITS[player.gait] if player.velocity != (0, 0) or player.gait == SNEAK else "idle"
    if pose != player.pose:
        player.pose, player.pose_since = pose, world.tick


def _be_revived(world: World, rules: Rules, player: Player) -> None:
    helpers = (f for f in world.players if f.up and f.buttons & USE and distance(f.at, player.at) <= _REVIVE_REACH)
    friend = next(helpers, None)
    player.revival = player.revival + 1 if friend else 0
    if friend and player.revival >= tick_at(rules.gear.body.revive_time):
        player.health, player.revival = _REVIVED_HEALTH, 0
        world.emit("heal", friend.name, player.name, "revive", player.at, _REVIVED_HEALTH)
        world.sound("revive", player.name, player.at)
