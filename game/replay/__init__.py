"""Replay files, and what can be learnt from their track without simulating."""

from game.replay.shelf import SUFFIX, drop_oldest, is_kept, keep, list_replays, new_replay_path
from game.replay.story import Reason, why
from game.replay.writer import CHUNK_TICKS, Writer

__all__ = [
    "CHUNK_TICKS",
    "SUFFIX",
    "Reason",
    "Writer",
    "drop_oldest",
    "is_kept",
    "keep",
    "list_replays",
    "new_replay_path",
    "why",
]
