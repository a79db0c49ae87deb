"""Saving the scene as a scenario, alone or with the expectation that an enemy picks a pinned point."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from game.content.disk import user_folder
from game.content.launch import WorldOptions, prepare
from game.records.units import Point
from game.runner.expectations import Judge
from game.runner.game import Game
from game.runner.session import Session
from game.runner.staging import Table, save_scenario, stage

_PIN_SECONDS, _PIN_WITHIN = 3, 0.3


def new_scenario_path(name: str) -> Path:
    """In the user's folder, under a name that is not taken."""
    paths = (user_folder() / "scenarios" / f"{name}_{number}.toml" for number in count(1))
    try:
        return next(path for path in paths if not path.exists())
    except OSError:  # Saving will say what is wrong with the folder.
        return next(paths)


def save_scene(path: Path, game: Game) -> None:
    save_scenario(path, stage(game.peek(), game.overrides, game), game.bundle)


def save_pin(path: Path, game: Game, row: int, query: str, at: Point, weights: Mapping[str, float]) -> bool:
    """`weights` are the overrides that make the point win. Returns whether the saved scenario passes."""
    table = stage(game.peek(), game.overrides | dict(weights), game)
    name = game.world.floor.names[row]
    table["seconds"] = _PIN_SECONDS
    table["expect"] = [
        {"who": name, "when": "ever", "goal_near": [round(part, 3) for part in at], "within": _PIN_WITHIN}
    ]
    for player in table.get("players", ()):
        player["invulnerable"] = True
    for staged in _stagings(table, game, row):
        save_scenario(path, staged, game.bundle)
        if _passes(path, game):
            return True
    save_scenario(path, table, game.bundle)
    return False


def _stagings(table: Table, game: Game, row: int) -> Iterator[Table]:
    yield table


def _passes(path: Path, game: Game) -> bool:
    launch = prepare(WorldOptions(scenario=path))
    assert launch.scenario
    session, judge = Session(launch), Judge(launch.scenario)
    while not session.outcome:
        judge(session.advance())
        if not judge.failures():
            return True
    return False
