import pytest

from game.records.commands import Hurt, Join, Paint, SetValue, Spawn
from game.records.setup import EnemyStart, PlayerStart
from tests.replay.games import hall_session, record


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """A replay's path and its live frames. Players, enemies, the map and the rules all change on the way."""
    folder = tmp_path_factory.mktemp("recorded")
    commands = {
        30: [SetValue("enemies.stalker.sight.range", 9), SetValue("enemies.stalker.sight.weight", 2.0)],
        101: [Spawn(EnemyStart("spitter", "c", (15.5, 1.5)))],
        130: [Join(PlayerStart("friend")), Paint(8, 4, "#")],
        200: [Hurt("a", 5.0, "hero")],
    }
    return folder / "hall.replay", record(hall_session(folder), folder / "hall.replay", commands)
