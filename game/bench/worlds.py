"""The worlds that the benchmarks play in, and a timer."""

import sys
import time
from collections.abc import Callable

from game.ai.rng import Rng
from game.content.disk import builtin_bundle
from game.records.input import Input, make_input
from game.records.level import FLOOR, WALL, Level, Thing
from game.records.setup import EnemyStart, PlayerStart, Setup
from game.records.units import Point
from game.runner.game import Game

SIDE = 96
# Windows counts CPU time in steps of 16 ms, which is longer than what is timed here.
_clock = time.perf_counter if sys.platform == "win32" else time.process_time
_LEG_TICKS = 100
_LEGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def pillared(side: int = SIDE) -> Level:
    """A hall with a pillar of two by two cells in every eight by eight."""

    def mark(x: int, y: int) -> str:
        return WALL if x in (0, side - 1) or y in (0, side - 1) or (x % 8 in (3, 4) and y % 8 in (3, 4)) else FLOOR

    return Level("pillars", tuple("".join(mark(x, y) for x in range(side)) for y in range(side)))


def maze(side: int) -> Level:
    """Dug by a depth-first search, so there is one way between any two cells, and most are long."""
    rng, cells = Rng(1), [[WALL] * side for _ in range(side)]
    cells[1][1] = FLOOR
    trail = [(1, 1)]
    while trail:
        x, y = trail[-1]
        beyond = ((x + 2 * across, y + 2 * down) for across, down in _LEGS)
        undug = [(u, v) for u, v in beyond if 0 < u < side and 0 < v < side and cells[v][u] == WALL]
        if undug:
            u, v = rng.shuffled(undug)[0]
            cells[v][u] = cells[(y + v) // 2][(x + u) // 2] = FLOOR
            trail.append((u, v))
        else:
            trail.pop()
    return Level("maze", tuple(map("".join, cells)))


def hunt(count: int, kind: str = "", side: int = SIDE, spread: int = SIDE) -> Game:
    """Enemies, by default of mixed kinds, over a square in a corner. All hunt the player in its middle."""
    level, middle = pillared(side), spread // 16 * 8 + 0.5
    enemies = tuple(EnemyStart(kind, at=at, hunts="player") for at in _places(level, count, 1, spread - 1))
    player = PlayerStart(at=(middle, middle), invulnerable=True)
    return Game(builtin_bundle(), Setup(1, level, players=(player,), enemies=enemies, endless=True))


def ordinary() -> Game:
    """As busy as a floor of a run: 24 enemies over the hall, of whom 6 hunt the player."""
    level = pillared()
    places = enumerate(_places(level, 24, 1, SIDE - 1))
    enemies = tuple(EnemyStart(at=at, hunts="player" if index < 6 else None) for index, at in places)
    player = PlayerStart(at=(48.5, 48.5), invulnerable=True)
    return Game(builtin_bundle(), Setup(1, level, players=(player,), enemies=enemies, endless=True))


def lost_in_maze(count: int, side: int = 511, boxed_in: bool = False) -> Game:
    """Stalkers all over a maze, who hunt the player in its middle. `boxed_in` puts crates all round the player."""
    level, middle = maze(side), side // 2 | 1
    if boxed_in:
        beside = ((middle + across, middle + down) for across, down in _LEGS)
        crates = tuple(Thing("crate", (x + 0.5, y + 0.5)) for x, y in beside if level.rows[y][x] == FLOOR)
        level = Level(level.name, level.rows, things=crates)
    enemies = tuple(EnemyStart("stalker", at=at, hunts="player") for at in _places(level, count, 1, side - 1))
    player = PlayerStart(at=(middle + 0.5, middle + 0.5), invulnerable=True)
    return Game(builtin_bundle(), Setup(1, level, players=(player,), enemies=enemies, endless=True))


def pile(count: int) -> Game:
    """Stalkers on one spot."""
    enemies = (EnemyStart("stalker", at=(48.5, 48.5)),) * count
    player = PlayerStart(at=(1.5, 1.5))
    return Game(builtin_bundle(), Setup(1, pillared(), players=(player,), enemies=enemies, endless=True))


def asleep(count: int, beyond: int = 30) -> Game:
    """Unaware enemies, all `beyond` so many columns and rows from a player who stands in a corner."""
    level = pillared()
    enemies = tuple(EnemyStart(at=at) for at in _places(level, count, beyond, SIDE - 1))
    return Game(builtin_bundle(), Setup(1, level, players=(PlayerStart(at=(1.5, 1.5)),), enemies=enemies, endless=True))


def battle(count: int) -> Game:
    """Two factions of so many each, mingled round a player, and too tough to thin out."""
    level = pillared()
    places = enumerate(_places(level, 2 * count, 24, 72))
    enemies = tuple(EnemyStart(("stalker", "spitter")[index % 2], at=at, invulnerable=True) for index, at in places)
    player = PlayerStart(at=(48.5, 48.5), invulnerable=True)
    overrides = {"enemies.spitter.faction": "rogue"}
    return Game(builtin_bundle(), Setup(1, level, 1, (player,), enemies, endless=True, overrides=overrides))


def circling(game: Game, buttons: int = 0) -> list[Input]:
    """Input that walks the player round a square."""
    heading = _LEGS[game.world.tick // _LEG_TICKS % len(_LEGS)]
    return [make_input(heading, heading, buttons=buttons)]


def cpu_ms(work: Callable[[], object]) -> float:
    start = _clock()
    work()
    return (_clock() - start) * 1000


def _places(level: Level, count: int, low: int, high: int) -> list[Point]:
    cells = [(x + 0.5, y + 0.5) for y in range(low, high) for x in range(low, high) if level.rows[y][x] == FLOOR]
    return Rng(1).shuffled(cells)[:count]
