import math
from itertools import pairwise

import pytest

from game.ai.space import BLOCKS_WALK
from game.records.commands import Hurt
from game.records.input import WALK, make_input
from tests.staging import events, hunter, play, room, staged, tree

SLANT = "#######\n#...#.#\n#..#..#\n#.#...#\n##....#\n#######"


def shooter(**values):
    kind = 'tree = "stalker.xml"\n[actions.gun]\ntype = "projectile"\ncooldown = 30\n'
    kind += "".join(f"{key} = {value}\n" for key, value in values.items())
    files = tree('<Perform action="gun" at="{target}"/>') | {"enemies/stalker.toml": kind}
    return play(staged(hunter(), files=files), 150)


def angles(frames):
    shots = {shot.id: shot.heading for frame in frames for shot in frame.snapshot.shots}
    return [math.degrees(math.atan2(y, -x)) for x, y in shots.values()]


@pytest.mark.parametrize("kind", ["stalker", "listener", "brute", "queen", "lurker", "spitter", "lobber"])
def test_nobody_attacks_through_a_wall(kind):
    enemy = hunter(at=(3.4, 3.4), kind=kind, health=0.5)
    game = staged(enemy, rows=SLANT, at=(2.65, 2.65), overrides={"enemies.queen.actions.brood.most": 1})
    assert not events(play(game, 180), "windup")


def test_a_burst_has_one_wind_up():
    frames = shooter(burst=4, burst_gap=0.2)
    ticks = [frame.tick for frame in frames if events([frame], "shot")]
    assert len(events(frames, "windup")) == 1 and [tick - ticks[0] for tick in ticks] == [0, 12, 24, 36]
    assert angles(frames) == [0] * 4


def test_inaccurate_shots_stray_to_both_sides_within_the_limit_and_alike_on_every_run():
    strays = angles(shooter(burst=20, burst_gap=0.05, inaccuracy=10))
    assert -10.1 < min(strays) < -3 and 3 < max(strays) < 10.1
    assert strays == angles(shooter(burst=20, burst_gap=0.05, inaccuracy=10))


def jumper(to, rows=None, **values):
    kind = 'tree = "stalker.xml"\n[actions.hop]\ntype = "jump"\nwindup = 0.1\ncooldown = 30\n'
    kind += "".join(f"{key} = {value}\n" for key, value in values.items())
    body = f'<Sequence><FindAction type="jump" into="{{a}}"/><Perform action="{{a}}" at="{to}"/></Sequence>'
    return staged(hunter(at=(13.5, 7.5)), rows=rows, files=tree(body) | {"enemies/stalker.toml": kind})


def test_a_jump_passes_over_a_player_in_a_straight_line_and_is_no_attack():
    game = jumper("8.5;7.5")
    places, frames = [], []
    for _ in range(90):
        frames.append(game.step())
        places.append(game.world.agents.bodies.at(0))
    assert places[-1] == pytest.approx((8.5, 7.5)) and {y for _, y in places} == {7.5}
    assert sum(place != before for before, place in pairwise(places)) == 24
    assert not events(frames, "windup") and not events(frames, "damage")


@pytest.mark.parametrize(("mark", "reach"), [("#", 6), ("~", 6), (".", 4)])
def test_nobody_jumps_through_a_wall_over_a_pit_or_beyond_its_range(mark, reach):
    rows = room().split("\n")
    rows[7] = rows[7][:12] + mark + rows[7][13:]
    game = jumper("8.5;7.5", "\n".join(rows), range=reach)
    play(game, 60)
    assert game.world.agents.bodies.at(0) == (13.5, 7.5)


@pytest.mark.parametrize("push", [(0, 1), (0, -1), (-1, 1)])
def test_one_that_is_knocked_about_in_the_air_stays_out_of_the_walls(push):
    rows = ["#" * 21] * 7 + ["#" + "." * 19 + "#"] + ["#" * 21] * 7
    game = jumper("3.6;7.5", "\n".join(rows), range=10)
    bodies = game.world.agents.bodies
    for _ in range(60):
        bodies.knock_back(0, push[0] * 0.2, push[1] * 0.2)
        game.step()
        assert not game.world.floor.grid.has(*bodies.at(0), BLOCKS_WALK)
    assert bodies.at(0)[0] < 5


def test_a_kind_without_a_jump_plays_the_shared_roles():
    kind = 'tree = "stalker.xml"\n[sight]\n[actions.bite]\ntype = "melee"\nlunge = 6\n'
    kind += '[actions.call]\ntype = "alarm"\n[actions.feed]\ntype = "heal"\n'
    game = staged(hunter("a"), hunter("b", at=(15.5, 6.5)), files={"enemies/stalker.toml": kind})
    game.apply(Hurt("a", 0.1, "p"))
    frames = play(game, 180)
    assert events(frames, "windup") and not events(frames, "fault")
    assert "vault" not in [event.name for event in events(frames, "callout")]


@pytest.mark.parametrize(("lead", "hits"), [(0, 0), (3.6, 1)])
def test_a_shot_that_leads_hits_one_who_walks_across_it(lead, hits):
    kind = f'tree = "stalker.xml"\n[sight]\nfov = 360\n[actions.gun]\ntype = "projectile"\nspeed = 14\nlead = {lead}\n'
    files = tree('<Perform action="gun" at="{target}"/>') | {"enemies/stalker.toml": kind}
    game = staged(hunter(), at=(10.5, 4.5), files=files)
    assert len(events(play(game, 75, make_input((0, 1), (1, 0), WALK, 0)), "damage")) == hits
