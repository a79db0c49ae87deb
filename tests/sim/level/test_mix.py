from msgspec.structs import replace

from game.content.scenarios.textmap import text_level
from game.records.bundle import Bundle
from game.records.level import Thing
from game.records.setup import Setup
from game.runner.game import Game
from tests.staging import assets, room


def kinds_for(posts, seed=0, files=None, overrides=None):
    things = tuple(Thing("enemy", (2.5 + x, 2.5), squad="s", post=post) for x, post in enumerate(posts))
    level = replace(text_level(room(), "mix"), things=things)
    return Game(
        assets() | Bundle(files or {}), Setup(seed, level, overrides=overrides or {})
    ).frame.snapshot.enemies.kinds


def test_each_post_takes_a_kind_that_is_fit_for_it_and_specialists_differ():
    for seed in range(8):
        front, rear, *specialists = kinds_for(("front", "rear", "special", "special"), seed)
        assert front == "stalker" and rear in ("spitter", "lobber")
        assert len({front, rear, *specialists}) == 4


def test_the_files_alone_decide():
    swapped = {
        "enemies.lobber.spawn.weight": 0,
        "enemies.stalker.spawn.posts": ["rear"],
        "enemies.spitter.spawn.posts": ["front"],
    }
    assert kinds_for(("front", "rear"), overrides=swapped) == ("spitter", "stalker")


def test_a_kind_that_names_no_posts_fills_any_but_a_rivals():
    text = (
        assets().read("enemies/stalker.toml").replace(b"posts =", b"# posts =").replace(b"weight = 10", b"weight = 99")
    )
    drawn = kinds_for(("rear",) * 6 + ("rival",) * 6, files={"enemies/mine.toml": text})
    assert "mine" in drawn[:6] and "mine" not in drawn[6:]


def test_a_camp_has_both_clockwork_kinds_and_a_squad_is_of_one_faction():
    assert set(kinds_for(("rival", "rival"))) == {"halberdier", "arbalest"}
    for seed in range(6):
        assert "brute" not in kinds_for(("front", *["special"] * 3), seed, overrides={"enemies.brute.faction": "rogue"})
