"""The worst single steps: long ways, a shot that thousands hear, and thousands on one spot."""

from collections import deque
from collections.abc import Callable

import numpy as np

from game.bench.crowds import memory_kb
from game.bench.timing import in_yardsticks
from game.bench.worlds import asleep, circling, hunt, lost_in_maze, pile
from game.content.scenarios.format import Order
from game.records.commands import MakeNoise
from game.records.units import TICKS_PER_SECOND
from game.runner.bots import make_bot
from game.runner.game import Game
from game.runner.scenario.script import Script

_TIMED = 240  # Ticks, from the first.
_SHOT = MakeNoise((48.5, 48.5), 80)
_AFTER_SHOT = 60  # Ticks.
_PILED = 20  # Ticks.


def measure() -> dict[str, float]:
    """Times are in yardsticks, and waits in seconds."""
    figures: dict[str, float] = {}
    worlds: dict[str, Callable[[], Game]] = {
        "maze": lambda: lost_in_maze(20),
        "crates": lambda: lost_in_maze(20, boxed_in=True),
        "hall": lambda: hunt(200, side=512, spread=512),
    }
    for name, world in worlds.items():
        figures[f"worst_step_{name}"], figures[f"path_wait_{name}"] = _long_ways(world())
    figures["worst_step_script"] = _scripted(lost_in_maze(20))
    figures["worst_step_bot"] = _with_bot(lost_in_maze(20))
    figures["worst_step_shot"], figures["shot_reaction"] = _shot(asleep(5000, beyond=16))
    for count in (500, 2000, 5000):
        game = pile(count)
        if count != 2000:
            figures[f"pile_memory_kb_{count}"] = memory_kb(game)
        times = in_yardsticks(game.step, _PILED)
        figures[f"pile_step_{count}"] = float(np.mean(times))
        figures[f"worst_step_pile_{count}"] = max(times)
    return figures


def _long_ways(game: Game) -> tuple[float, float]:
    """The worst step, and the longest time on end for which someone was waiting for a long search."""
    searching = [0]

    def watch() -> None:
        searches = game.world.agents.long_paths, game.world.floor.breach_searches
        is_wanted = any(path.wanted_at for each in searches for path in each.by_goal.values())
        searching.append(searching[-1] + 1 if is_wanted else 0)

    times = in_yardsticks(lambda: game.step(circling(game)), _TIMED, every=60, between=watch)
    return max(times), max(searching) / TICKS_PER_SECOND


def _scripted(game: Game) -> float:
    """The worst step while a script walks the player to a corner. Finding its way counts."""
    script, world = Script([Order(time=0, move=(1.5, 1.5))]), game.world

    def step() -> None:
        game.step([script.input(world.tick + 1, world.players[0], world.floor.grid)])

    return max(in_yardsticks(step, _TIMED, every=60))


def _with_bot(game: Game) -> float:
    """The same, with a bot that hunts the enemies."""
    bot = make_bot("fighter", 1)

    def step() -> None:
        game.step([bot.decide(game.frame.stage, game.frame.snapshot, 0)])

    return max(in_yardsticks(step, _TIMED, every=60))


def _shot(game: Game) -> tuple[float, float]:
    """The worst step from the shot on, and how long it is until the last of them has heard it and thought."""
    for _ in range(_AFTER_SHOT):
        game.step()
    agents, commands = game.world.agents, deque([_SHOT])
    yet_to_react = [agents.minds]

    def step() -> None:
        while commands:
            game.apply(commands.pop())
        game.step()

    def watch() -> None:
        yet_to_react.append([mind for mind in yet_to_react[-1] if mind.brain.blackboard.get("alert") != "suspicious"])

    times = in_yardsticks(step, _AFTER_SHOT, every=20, between=watch)
    return max(times), sum(map(bool, yet_to_react[1:])) / TICKS_PER_SECOND
