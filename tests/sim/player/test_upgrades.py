import pytest

from game.ai.rng import Rng
from game.content.scenarios.textmap import text_level
from game.records.commands import Join, Place
from game.records.input import SHOOT, make_input
from game.records.level import Thing
from game.records.setup import EnemyStart, Kit, PlayerStart, Setup
from game.runner.game import Game
from game.sim.player.upgrades import offer_of, upgrades_to_offer
from tests.staging import assets, events, play, room


def armed(kit, *enemies, rows=None):
    player = PlayerStart("p", (5.5, 5.5), kit=kit)
    return Game(assets(), Setup(1, text_level(rows or room(), "test"), 1, (player,), enemies, endless=True))


def take(game, item):
    game.apply(Place(Thing("pickup", game.frame.snapshot.players[0].at, kind=item)))
    return bool(events(play(game, 2, make_input((0, 1), (1, 0))), "pickup"))


@pytest.mark.parametrize(("upgrades", "most"), [((), 12), (("bandolier",), 24)])
def test_ammunition_stops_at_its_cap_and_the_rest_stays_on_the_floor(upgrades, most):
    game = armed(Kit(weapons={"rifle": most - 1}, upgrades=upgrades))
    assert [take(game, "ammo"), take(game, "ammo"), game.kit(0).weapons["rifle"]] == [True, False, most]


def test_what_a_saved_run_holds_past_the_caps_is_kept():
    game = armed(Kit(weapons={"rifle": 60}, decoys=9))
    assert not take(game, "ammo") and not take(game, "decoy")
    assert (game.kit(0).weapons["rifle"], game.kit(0).decoys) == (60, 9)


def test_a_prize_is_an_upgrade_that_continues_a_build():
    game = armed(Kit(upgrades=("tumbler", "bandolier")))
    assert take(game, "upgrade")
    assert game.frame.snapshot.players[0].upgrades[3:] == ("Brawler build",)


def test_three_of_a_build_give_its_bonus_and_the_card_says_so():
    gear, two = armed(Kit()).rules.gear, ["statue", "prowler"]
    assert [gear.perks([*two, third]).ward_speed for third in ("tumbler", "silencer")] == [1, 2]
    assert ["Completes Ghost" in offer_of(gear, two, third).text for third in ("tumbler", "silencer")] == [False, True]
    for seed in range(10):
        assert gear.upgrades[upgrades_to_offer(gear, two, Rng(seed))[0]].build == "ghost"


@pytest.mark.parametrize(
    ("upgrade", "floor", "distracted", "points"),
    [
        ("heavy_rounds", ".", False, 13.5),
        ("night_hunter", ".", False, 10),
        ("night_hunter", "%", False, 15),
        ("sucker_punch", ".", False, 10),
        ("sucker_punch", ".", True, 20),
    ],
)
def test_an_upgrade_adds_damage_when_its_card_says(upgrade, floor, distracted, points):
    game = armed(
        Kit(upgrades=(upgrade,)), EnemyStart("stalker", "a", (8.5, 5.5), frozen=True), rows=room().replace(".", floor)
    )
    if distracted:
        game.apply(Join(PlayerStart("friend", (11.5, 5.5))))
        play(game, 60)
    frames = play(game, 15, make_input((0, 0), (1, 0), buttons=SHOOT))
    assert events(frames, "damage")[0].amount == pytest.approx(points / 40, abs=0.001)


def test_a_kill_pays_health_and_a_quiet_one_a_decoy():
    game = armed(Kit(0.5, upgrades=("bloodlust", "pickpocket")), EnemyStart("stalker", "a", (8.5, 5.5), health=0.1))
    play(game, 15, make_input((0, 0), (1, 0), buttons=SHOOT))
    assert (game.kit(0).health, game.kit(0).decoys) == (0.53, 4)
