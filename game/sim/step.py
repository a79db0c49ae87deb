"""One tick of the game."""

from collections.abc import Sequence

from game.ai.agents import move
from game.ai.agents.thinking import journal_halts
from game.ai.squad import sense_and_think
from game.records.input import Input
from game.sim.combat.lobs import land_shells
from game.sim.combat.missiles import fly
from game.sim.enemy.abilities import advance_abilities, rushing_rows
from game.sim.enemy.breaching import search_for_breaches
from game.sim.host import GameHost
from game.sim.level.arena import watch_arena
from game.sim.level.floors import check_outcome, choose_upgrades
from game.sim.level.hazards import sound_steps
from game.sim.level.props import work_doors
from game.sim.level.rewards import note_discovery
from game.sim.level.wards import work_wards
from game.sim.player.input import act
from game.sim.rules import Rules
from game.sim.sentry.firing import work_sentries
from game.sim.world import World

_STILL = Input()


def step(world: World, rules: Rules, inputs: Sequence[Input]) -> None:
    """`inputs` has one entry for each player; those that it leaves out stand still."""
    world.tick += 1
    given = [*inputs, *[_STILL] * len(world.players)][: len(world.players)]
    if world.floor.leave_at:
        choose_upgrades(world, rules, given)
        return

    # Enemies hear noises and feel hits here, as they happen.
    for slot, player_input in enumerate(given):
        act(world, rules, slot, player_input)
    host = GameHost(world, rules)
    work_sentries(host)
    fly(world, rules)
    land_shells(world, rules)
    work_doors(world)

    search_for_breaches(world.floor)
    sense_and_think(host)
    advance_abilities(host)
    walking = move(host, rushing_rows(world))

    world.floor.animation.follow_legs(world.tick, world.agents, walking)
    sound_steps(world, walking)
    journal_halts(host)
    work_wards(world, rules)
    watch_arena(world)
    note_discovery(world)
    check_outcome(world, rules)
