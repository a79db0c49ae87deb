"""Small games to record, and ways to damage the result."""

import random

import msgspec
import numpy as np

from game.content.launch import WorldOptions, prepare
from game.records.commands import SetValue
from game.replay.format.blocks import START, pack_block, read_blocks
from game.runner.replaying import Recording
from game.runner.session import Session

HALL = '''
seed = 3
seconds = {seconds}
map = """
######################
#....................#
#....................#
#.........##.........#
#.........##.........#
#....................#
#....................#
######################
"""
[[players]]
name = "hero"
at = [2.5, 1.5]
invulnerable = {invulnerable}
script = [{{ time = 1.5, move = [4.5, 5.5] }}, {{ time = 2.5, shoot = [12.5, 6.5] }}]

[[enemies]]
name = "a"
kind = "stalker"
at = [7.5, 1.5]
facing = [-1, 0]

[[enemies]]
name = "b"
kind = "stalker"
at = [19.5, 6.5]
'''

SLIDERS = {
    "enemies.stalker.sight.range": (4, 16),
    "enemies.stalker.sight.fov": (100, 200),
    "enemies.stalker.sight.weight": (0, 3),
    "enemies.spitter.body.run": (2, 4),
    "queries.surround.angle.weight": (0, 3),
    "queries.surround.distance.weight": (0, 3),
    "queries.surround.points.ring_gap": (0.5, 1.5),
}


def write_hall(folder, seconds=4, invulnerable="true", more=""):
    path = folder / "hall.toml"
    path.write_text(HALL.format(seconds=seconds, invulnerable=invulnerable) + more)
    return path


def hall_session(folder, **how):
    return Session(prepare(WorldOptions(write_hall(folder, **how))))


def record(session, path, commands=None):
    """Play to the end, applying `commands[tick]` before each tick. Returns the frames."""
    frames = []
    with Recording(session, path):
        while not session.outcome:
            for command in (commands or {}).get(len(frames) + 1, ()):
                session.game.apply(command)
            frames.append(session.advance())
    return frames


def record_bot_game(seed, path, seconds):
    """A bot in a level or a run, with sliders moved at random."""
    dice = random.Random(seed)
    world = ({"run": True}, {"built_in": "levels/arena.tmx"}, {})[seed % 3]
    options = WorldOptions(seed=seed, seconds=seconds, bot=dice.choice(["fighter", "sneaker"]), enemies=4, **world)
    keys = dice.choices(list(SLIDERS), k=6)
    moves = {dice.randint(1, round(60 * seconds)): [SetValue(key, dice.uniform(*SLIDERS[key]))] for key in keys}
    return record(Session(prepare(options)), path, moves)


def plain(frame):
    """Everything in a frame, in a form that can be compared."""
    crowd, thoughts = frame.snapshot.enemies, frame.thoughts
    arrays = [np.asarray(array).tolist() for array in (crowd.columns, thoughts.columns, thoughts.values)]
    rest = msgspec.structs.replace(frame.snapshot, enemies=(crowd.names, crowd.kinds, crowd.poses))
    return rest, arrays, thoughts.changes, frame.commands, frame.inputs, frame.stage, frame.legend


def without(source, target, unwanted):
    """Copy a replay, but for the blocks that `unwanted` picks."""
    target.write_bytes(START + b"".join(block.as_bytes() for block in read_blocks(source) if not unwanted(block)))
    return target


def without_keyframes(path):
    return without(path, path, lambda block: block.kind == b"WRLD")


def rewrite(source, target, kind, change, index=0):
    """Copy a replay with one block's contents changed, and its checksums good. `change` edits or returns the value."""
    blocks = read_blocks(source)
    chosen = [block for block in blocks if block.kind == kind][index]
    value = msgspec.msgpack.decode(chosen.unpack())
    data = msgspec.msgpack.encode(change(value) or value)
    changed = pack_block(kind, data, chosen.number, chosen.ticks)
    target.write_bytes(START + b"".join(changed if block is chosen else block.as_bytes() for block in blocks))
    return target
