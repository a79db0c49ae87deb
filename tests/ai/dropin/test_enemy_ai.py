import math
import os
import random
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.ai import EnemyAI, EnemyType, Walls
from game.ai.behavior import Action, ports
from game.ai.dropin.files import STOCK
from game.ai.problems import BadInput
from game.ai.senses import Sight

ROOT = Path(__file__).resolve().parents[3]
EXAMPLE = ROOT / "docs/examples/own_game.py"
ALL_ROUND = (Sight(range=20, fov=360, far_share=1),)


class Mob:
    def __init__(self, x, y):
        self.pos = pygame.Vector2(x, y)


class Toy:
    """A game whose walls are not on the grid."""

    def __init__(self, mobs, player, walls=(), folder=None, extras=(), **kind):
        self.mobs, self.player, self.bites = [Mob(*at) for at in mobs], Mob(*player), []
        self.walls = [pygame.FRect(wall) for wall in walls]
        kind = {"speed": 150, "senses": ALL_ROUND, "attack": lambda mob, player: self.bites.append(mob)} | kind
        self.type = EnemyType(**kind)
        self.ai = EnemyAI(Walls(self.walls, (640, 480)), self.type, folder=folder, extras=extras)

    def run(self, seconds, frame=1 / 30):
        size = 2 * self.type.radius
        for _ in range(round(seconds / frame)):
            self.ai.update(frame, self.mobs, self.player)
            for mob in self.mobs:
                x, y = self.ai.velocity(mob)
                for step in ((x * frame, 0), (0, y * frame)):
                    if pygame.FRect(0, 0, size, size).move_to(center=mob.pos + step).collidelist(self.walls) < 0:
                        mob.pos += step


def own_tree(folder, body):
    path = folder / "hunter.xml"
    path.write_text(f'<root BTCPP_format="4">\n<BehaviorTree ID="T">\n{body}\n</BehaviorTree></root>')
    os.utime(path, (len(body), len(body)))
    return folder


@pytest.mark.parametrize("frame", [1 / 144, 1 / 30, 1 / 12])
def test_they_surround_the_player_at_any_frame_rate(frame):
    toy = Toy([(560, 200 + 30 * n) for n in range(5)], (240, 240), attack=None)
    toy.run(5, frame)
    offsets = [mob.pos - toy.player.pos for mob in toy.mobs]
    bearings = sorted(math.degrees(math.atan2(y, x)) for x, y in offsets)
    assert all(50 < offset.length() < 110 for offset in offsets)
    assert max(b - a for a, b in pairwise([*bearings, bearings[0] + 360])) < 180


@pytest.mark.parametrize("radius", [8, 14])
@pytest.mark.parametrize("player", [(313, 240), (320, 130)])
def test_a_player_who_hugs_a_wall_off_the_grid_is_reached_round_it(player, radius):
    toy = Toy([(275, 250)], player, [(290, 100, 8, 300), (290, 100, 120, 14)], radius=radius, senses=EnemyType.senses)
    toy.run(0.1)
    toy.ai.hurt(toy.mobs[0], 0.9, by=toy.player)
    toy.run(6)
    assert toy.bites and toy.mobs[0].pos.x > 298


def test_sprites_come_and_go_without_the_state_growing_or_a_point_staying_claimed():
    toy, dice = Toy([], (320, 240)), random.Random(1)
    for _ in range(60):
        toy.mobs = [*toy.mobs[-3:], Mob(dice.uniform(40, 600), dice.uniform(40, 440))]
        toy.run(0.3)
    assert toy.bites and "mob60" in toy.ai.why(toy.mobs[-1]) and "died" not in toy.ai.why(toy.mobs[-1])
    toy.mobs = []
    toy.run(0.3)
    agents = toy.ai._host.agents
    assert agents.bodies.count <= 10 and not len(agents.claims.scheduler.reserved().queriers)


def test_they_turn_to_another_player_when_one_goes():
    toy = Toy([(500, 240)], (420, 240))
    first, second = toy.player, Mob(100, 240)
    toy.player = [first, second]
    toy.run(1)
    assert "player1" in toy.ai.why(toy.mobs[0]).splitlines()[-1]
    toy.player = [second]
    toy.run(4)
    assert toy.mobs[0].pos.distance_to(second.pos) < 110


def test_why_not_names_the_cause():
    toy = Toy([(500, 240)], (420, 240), attack=None)
    toy.run(1)
    toy.ai.why_not(toy.mobs[0], "attack")
    toy.run(1)
    assert "its EnemyType has no attack" in toy.ai.why_not(toy.mobs[0], "attack")
    hidden = Toy([(500, 240)], (300, 240), [(400, 0, 20, 480)])
    hidden.run(0.2)
    assert "wall" in hidden.ai.why_not_see(hidden.mobs[0], hidden.player)


def test_a_saved_file_takes_effect_and_a_broken_one_changes_nothing(tmp_path):
    toy = Toy([(500, 240)], (300, 240), folder=own_tree(tmp_path, '<Sleep msec="100"/>'))
    toy.run(1)
    assert toy.mobs[0].pos == (500, 240)
    own_tree(tmp_path, '<MoveTo goal="18;2" gait="run" stay="true"/>')
    toy.run(1)
    own_tree(tmp_path, "<MoveToo/>")
    with pytest.warns(UserWarning, match=r"hunter.xml:3: .*did you mean 'MoveTo'"):
        toy.run(1.5)
    assert toy.mobs[0].pos.distance_to((576, 64)) < 10


def test_a_mistake_in_a_query_names_its_line(tmp_path):
    (tmp_path / "wander.toml").write_text((STOCK / "wander.toml").read_text().replace("radius", "raduis"))
    with pytest.raises(BadInput, match=r"wander.toml:6: .*did you mean 'radius'"):
        Toy([], (0, 0), folder=tmp_path)


class Put(Action):
    """Writes a game's own kind of vector."""

    into = ports.anything("Where.").output()
    vector = pygame.Vector2(3, 4)

    def update(self, brain):
        self.into.set(brain, 1 / 0 if brain.now > 4 else self.vector)
        return super().update(brain)


def test_a_point_port_takes_a_vector_and_a_nodes_exception_is_raised(tmp_path):
    body = '<Parallel>\n<Put into="{v}"/><MoveTo goal="{v}" gait="run" stay="true"/></Parallel>'
    toy = Toy([(300, 240)], (600, 400), folder=own_tree(tmp_path, body), extras=[Put])
    toy.run(3)
    assert toy.mobs[0].pos.distance_to((96, 128)) < 10
    with pytest.raises(BadInput, match=r"hunter.xml:4: Put: ZeroDivisionError"):
        toy.run(2)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda toy: EnemyType(senses=[Sight(fov=400)]), "Sight: fov: 400 is out of range: use 0 to 360"),
        (lambda toy: EnemyType(senses=[Sight]), "give detectors such as"),
        (lambda toy: EnemyType(speed=-1), "speed is -1"),
        (lambda toy: EnemyAI(np.zeros((3, 3)), toy.type), "give Walls, not a ndarray"),
        (lambda toy: toy.ai.stimulus("nosie", (0, 0), 100), "no enemy senses 'nosie'; did you mean 'noise'"),
        (lambda toy: toy.ai.noise((0, 0), -5), "radius is -5"),
        (lambda toy: toy.ai.hurt(toy.mobs[0], 50), "health is 50"),
        (lambda toy: toy.ai.why(Mob(0, 0)), "not among the enemies"),
        (lambda toy: toy.ai.update(0.1, toy.mobs * 2, toy.player), "listed twice"),
        (lambda toy: toy.ai.update(0.1, [object()], toy.player), "has no pos, position or rect"),
        (lambda toy: toy.ai.update(0.1, [Mob(math.nan, 0)], toy.player), "is not a position"),
    ],
)
def test_a_mistake_raises_with_its_cause(mistake, cause):
    toy = Toy([(500, 240)], (300, 240), senses=EnemyType.senses)
    toy.run(0.1)
    with pytest.raises(ValueError, match=cause):
        mistake(toy)


DRIVER = """
import random, sys
for name in ("game", "pygame", "pytmx", "PIL", "tomlkit", "platformdirs"):
    sys.modules[name] = None
from outflank_ai import EnemyAI
del sys.modules["pygame"]

import pygame, own_game
random.seed(2)
game, now, went_round = own_game.Game(), 0.0, False
while now < 12:
    now += (seconds := random.uniform(0.004, 0.05))
    game.update(seconds, pygame.Vector2())
    if 0.5 < now < 0.6:
        game.shoot((0, 0))
    went_round |= any(game.ai.role(z) == "flank" and z.rect.x < 470 and z.rect.y > 400 for z in game.zombies)
assert went_round and game.player.health < 100, (went_round, game.player.health)
game.explain()
for _ in range(2):
    game.shoot((victim := game.zombies.sprites()[0]).rect.center)
game.update(0.02, pygame.Vector2())
assert not victim.alive()

pygame.init()
pygame.time.set_timer(pygame.QUIT, 100)
own_game.main()
"""


def test_the_example_flanks_and_bites_with_a_copy_of_the_folder(tmp_path):
    shutil.copytree(ROOT / "game/ai", tmp_path / "outflank_ai")
    shutil.copytree(EXAMPLE.with_name("own_game_ai"), tmp_path / "own_game_ai")
    shutil.copy(EXAMPLE, tmp_path)
    result = subprocess.run([sys.executable, "-c", DRIVER], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    assert "heard a noise" in result.stdout or "saw player1" in result.stdout
