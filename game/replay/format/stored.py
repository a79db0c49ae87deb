"""What each kind of block holds. These are kept for ever: add fields with defaults, and change none."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from game.ai.space import OccupancyMap
from game.records.checking import Damaged
from game.records.input import Input
from game.records.snapshot import Event, Look, Outcome, PlayerView, Prop, SentryView, Shot
from game.records.thoughts import Legend, SquadView, TreeNode
from game.records.units import MAX_BODIES, MAX_SENTRIES

T = TypeVar("T")

HEAD, LEVEL, TREES, SCENE, COMMANDS = b"HEAD", b"LEVL", b"TREE", b"SCEN", b"CMDS"
CHUNK, HASH, BOOKMARK, END = b"TICK", b"HASH", b"MARK", b"ENDS"
KEYFRAME = b"WRLD"
STANDING_ALONE = (CHUNK, KEYFRAME)  # No other block needs these.
MAX_CHUNK_TICKS = 600
MAX_NOTE = 2000  # Characters.

Outlines = dict[str, tuple[TreeNode, ...]]
_Count = Annotated[int, Meta(ge=0, le=1 << 24)]


class Head(Struct, frozen=True):
    game: str  # The version that recorded it.
    setup: Raw  # A Setup. Only simulating needs it, so viewing never depends on its fields.
    files: dict[str, bytes]
    forked_at: int | None = None  # In a fork: the last tick that it shares with its original.
    state_version: int = 1  # Of the world's state, which its hashes were taken from.


class Scene(Struct, frozen=True):
    """A Stage and a Legend. Their large parts are blocks of their own, as a slider can make a new one each tick."""

    level: int
    trees: int
    looks: dict[str, Look]
    legend: Legend  # With empty outlines.
    seed: int = 0
    floor: int = 1
    floors: int = 1
    ambient: float | None = None


class Cast(Struct, frozen=True):
    names: tuple[str, ...]
    kinds: tuple[str, ...]
    poses: tuple[str, ...]


class Tick(Struct, frozen=True, array_like=True, omit_defaults=True):
    """None means "as on the tick before", and is not allowed on a chunk's first tick."""

    players: Annotated[tuple[PlayerView, ...], Meta(max_length=MAX_BODIES)] | None = None
    inputs: tuple[Input, ...] | None = None
    shots: tuple[Shot, ...] = ()
    events: tuple[Event, ...] = ()
    props: tuple[Prop, ...] | None = None
    edits: tuple[tuple[int, int, str], ...] | None = None
    cast: Cast | None = None
    scene: int | None = None
    outcome: Outcome | None = None  # None: the game goes on.
    squads: tuple[SquadView, ...] | None = None  # On a first tick, None means that there are none.
    sentries: Annotated[tuple[SentryView, ...], Meta(max_length=MAX_SENTRIES)] | None = None  # Likewise.


class Run(Struct, frozen=True):
    """The columns of some ticks on which the numbers of enemies and players stay the same."""

    ticks: _Count
    enemies: _Count
    players: _Count  # The rows of `values`: the players, and while there are rivals, RIVALS_SHOWN more.
    detectors: _Count
    crowd_columns: _Count
    mind_columns: _Count
    columns: bytes
    values: bytes


class Chunk(Struct, frozen=True):
    ticks: list[Tick]
    runs: list[Run]
    thoughts: Raw  # For each tick, a list of Thoughts.
    keyframe: Raw  # Pairs of tick and Thought: the minds as they were before the first tick.
    searches: dict[int, tuple[OccupancyMap, ...]] = {}  # By each tick on which they change. A chunk starts with none.


class Bookmark(Struct, frozen=True, order=True):
    tick: Annotated[int, Meta(ge=1)]
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    removed: bool = False  # Takes back an earlier one of this tick and note.


class Ending(Struct, frozen=True):
    ticks: int
    crashed: bool = False


class Unrecordable(Exception):
    """Why something cannot go into a replay."""


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise Unrecordable(f"a replay cannot hold a {type(value).__name__}")


def encode(value: Any) -> bytes:
    try:
        return msgspec.msgpack.encode(value, enc_hook=_plain)
    except (UnicodeError, OverflowError) as error:
        raise Unrecordable(f"a replay cannot hold one of its values ({error})") from None


def decoder(shape: type[T]) -> Callable[[bytes | Raw], T]:
    """A function from bytes to a `shape`, which raises Damaged."""
    typed = msgspec.msgpack.Decoder(shape)

    def decode(data: bytes | Raw) -> T:
        try:
            return typed.decode(data)
        except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise Damaged(str(error)[:200]) from None

    return decode
