import math

import pytest

from tests.staging import events, hunter, play, staged, tree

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
