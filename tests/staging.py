"""Small games for tests, drawn in text."""

from functools import cache

from game.content.disk import builtin_bundle
from game.content.scenarios.textmap import text_level
from game.records.bundle import Bundle
from game.records.commands import Move, Place
from game.records.level import Thing
from game.records.setup import EnemyStart, PlayerStart, Setup
from game.runner.game import Game

assets = cache(builtin_bundle)


def room(width=21, height=15):
    return "\n".join(["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width])


def hunter(name="a", at=(16.5, 7.5), kind="stalker", **more):
    return EnemyStart(kind, name, at, **{"hunts": "p"} | more)


def staged(*enemies, rows=None, at=(10.5, 7.5), files=None, overrides=None, endless=True, invulnerable=True):
    bundle = assets() | Bundle({path: text.encode() for path, text in (files or {}).items()})
    player = PlayerStart("p", at, invulnerable=invulnerable)
    level = text_level(rows or room(), "test")
    return Game(bundle, Setup(1, level, 1, (player,), enemies, endless, overrides or {}))


def tree(body):
    return {"trees/stalker.xml": f'<root BTCPP_format="4">\n<BehaviorTree ID="T">\n{body}\n</BehaviorTree></root>'}


def onto_open_stairs(game, name="player"):
    """Commands that skip a floor. It counts as ghosted, so it earns an upgrade besides the chosen one."""
    at = game.frame.stage.level.all("exit")[0].at
    return [Place(Thing("exit", at)), Move(name, at)]


def play(game, ticks, *inputs):
    return [game.step(inputs) for _ in range(ticks)]


def events(frames, wanted):
    return [event for frame in frames for event in frame.snapshot.events if event.type == wanted]
