"""game/ai, copied under another name, in the first release's example of someone else's game."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = Path(__file__).with_name("released_example.txt").read_text(encoding="utf-8")

DRIVER = """
import random, sys
for name in ("game", "pygame", "pytmx", "PIL", "tomlkit", "platformdirs"):
    sys.modules[name] = None
import brains.behavior, brains.query, brains.senses, brains.space, brains.turns
del sys.modules["pygame"]

import pygame, own_game
world, player, frames = own_game.World(), pygame.Vector2(170, 200), random.Random(1)
def run(seconds, noisy=False):
    until = world.now + seconds
    while world.now < until:
        world.update(frames.uniform(0.004, 0.05), player, noisy)
        noisy = False
    return [guard.pixels for guard in world.guards]

assert all(at.x == 560 for at in run(1)), "they cannot see the player yet"
settled = run(12, noisy=True)
assert all(abs(at.distance_to(player) - 64) < 3 for at in settled), settled
assert len({(round(at.x), round(at.y)) for at in settled}) == 4, settled
assert min(at.x for at in settled) < player.x - 40, "one went round to the far side"

pygame.init()
pygame.time.set_timer(pygame.QUIT, 100)
own_game.main()
"""


def test_guards_hear_see_and_surround_the_player_in_a_copy_of_the_library(tmp_path):
    shutil.copytree(ROOT / "game/ai", tmp_path / "brains")
    (tmp_path / "own_game.py").write_text(EXAMPLE.replace("game.ai.", "brains."), encoding="utf-8")
    result = subprocess.run([sys.executable, "-c", DRIVER], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
