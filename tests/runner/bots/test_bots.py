"""What every bot does, and what the fighter does besides."""

import pytest

from game.records.input import Input
from game.records.snapshot import HEALTH
from game.runner.bots import BOTS, make_bot
from tests.runner.bots.staging import all_dead, at_exit, happens

BOTH = pytest.mark.parametrize("bot", ["fighter", "sneaker"])
EVERY = pytest.mark.parametrize("bot", [bot for bot in BOTS if bot != "idle"])


@BOTH
def test_with_nothing_to_do_it_stands_still(staged, bot):
    session = staged(bot, "##### #.@.# #####")
    assert not happens(session, lambda snapshot: snapshot.players[0].at != (2.5, 1.5), seconds=1)


@EVERY
def test_it_gets_through_doors_and_crates_to_the_exit(staged, bot):
    assert happens(staged(bot, "########### #@.#..#..># #..+..x...# ###########"), at_exit)


@EVERY
def test_with_no_exit_it_hunts_an_enemy_out_of_sight(staged, bot):
    assert happens(staged(bot, "########## #@..#..S.# #...#....# #........# ##########"), all_dead)


@EVERY
def test_it_finds_a_line_to_an_enemy_out_of_reach(staged, bot):
    session = staged(bot, "########### #@.#..~..S# #..#..~...# #.....~...# ###########", enemy="frozen = true")
    assert happens(session, all_dead)


@EVERY
def test_a_walled_in_enemy_does_not_keep_it_from_the_exit(staged, bot):
    assert happens(staged(bot, "######### #S#@...># #########"), at_exit)


@BOTH
def test_it_revives_a_friend(staged, bot):
    friend = '[[players]]\nname = "f"\nat = [7.5, 1.5]\n[[events]]\ntime = 0\ndamage = "f"\namount = 1'
    session = staged(bot, "######### #@......# #########", more=friend)
    assert session.advance().snapshot.players[1].health == 0
    assert happens(session, lambda snapshot: snapshot.players[1].health > 0)


@BOTH
def test_it_takes_health_when_hurt(staged, bot):
    session = staged(bot, "######## #!.@..># ########", player="health = 0.4")
    assert happens(session, lambda snapshot: snapshot.players[0].health > 0.4)


@EVERY
def test_it_fights_the_boss(staged, bot):
    session = staged(bot, "############ #@.....Q...# #..........# ############", "invulnerable = true", "health = 0.1")
    assert happens(session, lambda snapshot: snapshot.enemies.columns[HEALTH, 0] == 0)


def test_the_fighter_wrecks_hives(staged):
    session = staged("fighter", "######### #@....H.# #########")
    assert happens(session, lambda snapshot: snapshot.props[0].state == "dead")


def test_the_fighter_takes_a_moment_and_then_picks_its_better_gun(staged):
    rifle = '[[props]]\ntype = "pickup"\nkind = "rifle"\nat = [2.5, 1.5]'
    session = staged("fighter", "############## #@..........B# ##############", enemy="frozen = true", more=rifle)
    shots = [
        (s.tick, e.name) for _ in range(90) for s in [session.advance().snapshot] for e in s.events if e.type == "shot"
    ]
    assert shots[0][0] >= 15
    assert shots[-1][1] == "rifle"


def test_the_fighter_dodges(staged):
    session = staged(
        "fighter", "######## #@...S.# #......# #......# ########", "invulnerable = true", "invulnerable = true"
    )
    assert happens(session, lambda snapshot: snapshot.players[0].pose == "dodge")


@EVERY
def test_it_plays_from_snapshots_that_come_late_and_skip(staged, bot):
    session = staged(None, "############ #@..#..S..># #...#......# #..........# ############", "invulnerable = true")
    guest, frames = make_bot(bot, 1), [session.game.frame]
    while len(frames) < 1200 and not at_exit(frames[-1].snapshot):
        late = frames[max(len(frames) - 6, 0) // 3 * 3]
        frames.append(session.advance({"p": guest.decide(late.stage, late.snapshot, 0)}))
    assert at_exit(frames[-1].snapshot)


@pytest.mark.parametrize("bot", ["fighter", "sneaker", "fair"])
def test_the_same_seed_gives_the_same_input_in_a_crowd(staged, bot):
    crowd = '[[enemies]]\nkind = "stalker"\ncount = 1000'
    wall, floor = "#" * 50, "#" + "." * 48 + "#"
    session = staged(None, " ".join([wall, floor.replace(".", "@", 1), *[floor] * 40, wall]), more=crowd)
    frames = [session.advance() for _ in range(45)]
    first, second = ([b.decide(f.stage, f.snapshot, 0) for f in frames] for b in (make_bot(bot, 3), make_bot(bot, 3)))
    assert first == second
    assert any(given != Input() for given in first)


def test_the_fighter_walks_away_from_a_fight_that_it_cannot_win(staged):
    picture = "########### #@.......># #~~~~~~~~~# #~~~~~~~~~# #~~~~~~~~~# #~~~~~~~~~# #....S....# ###########"
    assert happens(staged("fighter", picture, enemy="frozen = true\ninvulnerable = true"), at_exit, seconds=30)


@pytest.mark.parametrize(("bolts", "gun"), [(0, "pistol"), (5, "crossbow")])
def test_it_gets_past_empty_guns_to_one_that_fires(staged, bolts, gun):
    session = staged("fighter", "@......S", enemy="frozen = true\ninvulnerable = true")
    session.game.world.players[0].weapons = {"pistol": -1, "rifle": 0, "shotgun": 0, "crossbow": bolts}
    events = [event for _ in range(240) for event in session.advance().snapshot.events]
    assert [event.name for event in events if event.type == "shot"].count(gun) >= 2
