from pathlib import Path

import pytest
import tomlkit

from game.ai.query import parse_query
from game.content.plugins import game_query_parts
from game.content.values.saved import saved_values
from game.content.values.upgrading import released_tables

SURROUND = "queries/surround.toml"


def released(file):
    return released_tables()[file]


def upgraded():
    """As a later release might have it: new defaults, and the tests in another order."""
    table = released(SURROUND)
    table["points"]["rings"], table["switch_margin"] = 7, 0.5
    table["tests"] = [{"test": "jitter"}, *table["tests"][::-1]]
    return table


def test_only_the_users_changes_are_taken_from_a_copy(installed, user_home):
    installed.ship(SURROUND, tomlkit.dumps(upgraded()))
    query, kind, player = released(SURROUND), released("enemies/listener.toml"), released("player.toml")
    query["tests"][1]["invert"], query["points"]["arc"] = True, 180.0
    kind |= {"sight": {"enabled": True}, "queries": {"search": "sniff"}}
    player["weapons"]["pistol"]["noise"] = 3
    text = "\ufeff# Why I did this\r\n" + tomlkit.dumps(query).replace("\n", "\r\n")
    copy = installed.keep(SURROUND, text)
    installed.keep("Enemies/Listener.toml", tomlkit.dumps(kind))
    installed.keep("player.toml", tomlkit.dumps(player))
    installed.keep("queries/sniff.toml", tomlkit.dumps(released("queries/search.toml")))
    rules = installed.start().rules
    assert not installed.warnings
    assert saved_values() == {
        "queries.surround.angle.invert": True,
        "queries.surround.points.arc": 180.0,
        "enemies.listener.sight.enabled": True,
        "enemies.listener.queries.search": "sniff",
        "player.weapons.pistol.noise": 3,
    }
    surround = rules.queries["surround"]
    assert (surround.generators[0].rings, dict(surround.tests)["angle"].invert) == (7, True)
    assert rules.kinds["listener"].query_for("search") == "sniff"
    assert not copy.exists() and (user_home / "tuning-0.1" / SURROUND).read_bytes() == text.encode()
    assert installed.start().rules.queries == rules.queries


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table["tests"].append({"test": "jitter"}),
        lambda table: table["tests"].pop(),
        lambda table: table["tests"].reverse(),
        lambda table: table.pop("switch_margin"),
        lambda table: table.update(points={"generator": "reachable"}),
        lambda table: table["tests"][2].update(radius=4.0),  # The later release has no such test.
        lambda table: table.update(upgraded(), tests=table["tests"][:2]),  # A copy of the later release's file.
    ],
)
def test_a_copy_that_values_cannot_stand_for_plays_as_it_was_made(installed, change):
    installed.ship(SURROUND, tomlkit.dumps(upgraded() | {"tests": released(SURROUND)["tests"][:2]}))
    change(table := released(SURROUND))
    copy = installed.keep(SURROUND, tomlkit.dumps(table))
    assert installed.start().rules.queries["surround"] == parse_query(table, game_query_parts())
    assert copy.exists() and not saved_values() and not installed.warnings


def test_released_files_with_parts_of_the_users_own_still_play_with_todays_trees(installed):
    for file, table in released_tables().items():
        if file.startswith("enemies/"):
            table.setdefault("actions", {})["mine"] = {"type": "melee"}
        elif file.startswith("queries/"):
            table.setdefault("tests", []).append({"test": "jitter", "name": "mine"})
        else:
            table["weapons"]["mine"] = {"ammo": 3}
        installed.keep(file, tomlkit.dumps(table))
    rules = installed.start().rules
    assert installed.warnings == [] and not saved_values()
    assert "mine" in rules.kinds["queen"].actions and "mine" in rules.gear.weapons


def test_a_copy_that_cannot_be_moved_is_played_whole(installed, monkeypatch):
    def refuse(*_):
        raise PermissionError

    installed.keep(SURROUND, tomlkit.dumps(table := released(SURROUND) | {"switch_margin": 2.0}))
    monkeypatch.setattr(Path, "rename", refuse)
    assert installed.start().rules.queries["surround"] == parse_query(table, game_query_parts())
