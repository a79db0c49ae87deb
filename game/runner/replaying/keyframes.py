"""Keyframes: the whole world every few seconds, so that a replay can be simulated from near any tick."""

from functools import partial
from typing import Any

from game.ai.problems import BadInput
from game.ai.state import BadState, UnknownValue
from game.content.compiler import compile_rules
from game.content.disk import builtin_bundle
from game.content.plugins import Extensions
from game.content.values.overrides import BadOverride
from game.content.values.watching import is_rule_file
from game.records.bundle import Bundle
from game.records.checking import Damaged
from game.records.units import STATE_VERSION
from game.replay import CHUNK_TICKS, Replay, Writer, clock
from game.runner.game import Game, Resumed
from game.sim.state import world_from_state, world_state

KEYFRAME_EVERY = 2 * CHUNK_TICKS
_CROWD_EVERY = 6 * CHUNK_TICKS  # Copying a crowd holds up a frame.
_CROWD = 150  # Enemies.


def is_due(game: Game) -> bool:
    """The first tick has one too, as a later release may set the game up differently."""
    tick = game.frame.tick
    return tick == 1 or tick % (KEYFRAME_EVERY if len(game.world.agents.names) <= _CROWD else _CROWD_EVERY) == 0


def write_keyframe(writer: Writer, game: Game) -> None:
    """With its hash. Only the copying is done now; the writer's thread does the rest."""
    twin = game.copy()
    writer.add_hash(twin.frame.tick, twin.hash)
    writer.add_keyframe(twin.frame.tick, partial(state_of, twin))


def state_of(game: Game) -> dict[str, Any] | None:
    """None for a world that cannot be saved, as when a plugin has put an odd value on a blackboard."""
    try:
        return world_state(game.world)
    except (UnknownValue, NameError):
        return None


def game_from_keyframe(replay: Replay, tick: int, extensions: Extensions) -> Game:
    """Raises BadState for a keyframe that is of no use, and BadInput if no rules can be had."""
    stage, seen = replay.history(replay.nearest(tick), 1)[0]
    same_version = replay.head.state_version == STATE_VERSION
    try:
        state = replay.state_at(tick)
    except Damaged as error:
        raise BadState(str(error)) from None
    bundle, overrides = loadable(replay.bundle_at(tick), replay.overrides_at(tick), extensions)
    rules = compile_rules(bundle, overrides, extensions)
    world = world_from_state(state, rules, stage.level, replay.hashes.get(tick) if same_version else None)
    origin = f"the keyframe at {clock(tick)}"
    try:
        game = Game(bundle, replay.setup(), extensions, Resumed(world, rules, overrides, origin))
        game.copy().step()
    except BadInput as error:
        raise BadState(error.problems[0].message) from None
    now = game.frame.snapshot
    if now.tick != tick or (seen.tick == tick and now.enemies.names != seen.enemies.names):
        raise BadState("it is not of that moment")
    return game


def loadable(bundle: Bundle, overrides: dict[str, Any], extensions: Extensions) -> tuple[Bundle, dict[str, Any]]:
    """Recorded rules, as far as this version takes them. Raises BadInput.

    A value that it refuses is dropped. If it refuses a file, its own files take the places of those that it has.
    """
    overrides = dict(overrides)
    is_replaced = False
    while True:
        try:
            compile_rules(bundle, overrides, extensions)
        except BadInput as error:
            if isinstance(error, BadOverride) and error.key in overrides:
                del overrides[error.key]
            elif is_replaced:
                raise
            else:
                bundle |= Bundle({key: data for key, data in builtin_bundle().files.items() if is_rule_file(key)})
                is_replaced = True
        else:
            return bundle, overrides
