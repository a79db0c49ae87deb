"""One tick of the game."""

from collections.abc import Sequence

from game.records.input import Input
from game.sim.combat.missiles import fly
from game.sim.enemy.abilities import perform
from game.sim.level.floors import choose_upgrades, judge
from game.sim.level.props import work_doors
from game.sim.movement import move
from game.sim.player.input import act
from game.sim.positioning import answer_queries
from game.sim.rules import Rules
from game.sim.sensing import sense
from game.sim.thinking import note_halts, think
from game.sim.world import World

_STILL = Input()


def step(world: World, rules: Rules, inputs: Sequence[Input]) -> None:
    """`inputs` has one entry for each player; those that it leaves out stand still."""
    world.tick += 1
    given = [*inputs, *[_STILL] * len(world.players)][: len(world.players)]
    if world.floor.leave_at:
        choose_upgrades(world, rules, given)
        return
    for slot, player_input in enumerate(given):
        act(world, rules, slot, player_input)
    fly(world, rules)
    work_doors(world)

    sense(world, rules)
    think(world, rules)
    answer_queries(world, rules)
    perform(world, rules)
    move(world)

    note_halts(world, rules)
    judge(world, rules)
