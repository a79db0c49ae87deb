"""A hash of the whole state of a world."""

import dataclasses
import hashlib
from typing import Any

import msgspec
import numpy as np

from game.ai.behavior import Brain
from game.ai.columns import Columns
from game.ai.query import QueryScheduler
from game.ai.senses import Perception
from game.ai.space import Grid
from game.records.level import Level
from game.sim.world import World

# How the state is reported does not decide what happens next, and names files.
_NOT_STATE = {"events", "thoughts", "reported", "tree_key"}


def world_hash(world: World) -> str:
    return hashlib.blake2b(msgspec.msgpack.encode(_plain(world)), digest_size=16).hexdigest()


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        # A whole number is one state however it is typed, and so are the two zeros.
        return int(value) if value.is_integer() and abs(value) < 1e15 else float(value)
    if value is None or isinstance(value, int | str | bytes):
        return value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return [[_plain(key), _plain(item)] for key, item in value.items()]
    if isinstance(value, np.ndarray):
        return (value + 0.0).astype("<f8").tobytes()
    return _plain(_contents(value))


def _contents(value: Any) -> Any:
    if isinstance(value, Brain | QueryScheduler):
        return value.state()
    if isinstance(value, Columns):
        return list(value.arrays().values())
    if isinstance(value, Perception):
        return value.beliefs
    if isinstance(value, Grid):
        return value.cells
    if isinstance(value, Level):
        return value.light  # The rest of it is in the grid, the props and the enemies.
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.astuple(value)
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value) if field.name not in _NOT_STATE]
    return value.item() if isinstance(value, np.generic) else type(value).__name__
