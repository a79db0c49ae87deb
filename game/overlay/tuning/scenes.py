"""Saving the scene as a scenario, alone or with the expectation that an enemy picks a pinned point."""

import math
import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from game.ai.query import weights_to_win
from game.content.disk import user_folder
from game.content.launch import WorldOptions, prepare
from game.content.values.knobs import query_prefix
from game.records.units import Point
from game.runner.game import Game
from game.runner.scenario.expectations import Judge
from game.runner.scenario.staging import Table, save_scenario, stage
from game.runner.session import Session

# By then every enemy has run its query again, so a point that it merely started with does not count.
_SETTLED, _PIN_SECONDS = 1.0, 2
_PIN_WITHIN, _MOST_TRIES = 0.2, 5


def new_scenario_path(name: str) -> Path:
    """In the user's folder, under a name that is not taken. `name` may come from someone else's replay."""
    name = re.sub(r"\W+", "_", name)[:80]
    paths = (user_folder() / "scenarios" / f"{name}_{number}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def save_scene(path: Path, game: Game) -> None:
    save_scenario(path, stage(game.peek(), game.overrides, game), game.bundle)


def save_pin(path: Path, game: Game, row: int, query: str, at: Point, weights: Mapping[str, float]) -> bool:
    """`weights` are the overrides that make the point win. Returns whether the saved scenario passes."""
    table, name = stage(game.peek(), game.overrides | dict(weights), game), game.world.agents.names[row]
    place = [round(part, 3) for part in at]
    table["seconds"] = _PIN_SECONDS
    table["expect"] = [{"who": name, "when": "ever", "after": _SETTLED, "goal_near": place, "within": _PIN_WITHIN}]
    for player in table.get("players", ()):
        player["invulnerable"] = True
    for enemy in table.get("enemies", ()):
        if enemy["name"] == name and "players" in table:  # The points were scored as if it had a target.
            enemy.setdefault("hunts", table["players"][0]["name"])
    attempt: Table | None = table
    for _ in range(_MOST_TRIES):
        if attempt is None:
            break
        save_scenario(path, attempt, game.bundle)
        if (ended := _play(path, game)) is None:
            return True
        attempt = _mended(attempt, ended, name, query, at)
    save_scenario(path, table, game.bundle)
    return False


def _play(path: Path, game: Game) -> Game | None:
    """The scenario's game at its end, or None if it passed."""
    launch = prepare(WorldOptions(scenario=path), game.extensions)
    assert launch.scenario
    session, judge = Session(launch), Judge(launch.scenario)
    while not session.outcome:
        judge(session.advance())
        if not judge.failures():
            return None
    return session.game


def _mended(table: Table, ended: Game, name: str, query: str, at: Point) -> Table | None:
    """New weights move the rest of the pack too, which can spoil the offer. Make it again from where they settled.

    An ally that took the pinned point for itself is left out of the scene.
    """
    seen = ended.explain(ended.row_of(name), query)
    index = next((i for i, point in enumerate(seen.points) if math.dist(point.at, at) <= _PIN_WITHIN), None)
    if index is None:
        return None
    if (holder := seen.points[index].holder) is not None:
        rival = ended.frame.snapshot.enemies.names[holder]
        return table | {"enemies": [enemy for enemy in table["enemies"] if enemy["name"] != rival]}
    weights = weights_to_win(seen, index)
    return table | {"set": table.get("set", {}) | weight_keys(query, weights)} if weights else None


def weight_keys(query: str, weights: Mapping[str, float]) -> dict[str, float]:
    """Weights by test, as overrides."""
    return {f"{query_prefix(query)}{test}.weight": weight for test, weight in weights.items()}
