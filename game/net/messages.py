"""Everything that host and guest say to each other, as MessagePack. A refusal or a farewell is the closing frame."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from game import __version__
from game.records.input import Input
from game.records.snapshot import Event, Look, Motion, Outcome, Pace, PlayerView, Prop, SentryView, Shot, Stage
from game.records.units import MAX_BODIES, MAX_ENEMIES, MAX_PLAYERS, MAX_SENTRIES

PROTOCOL = 2
VERSION = f"{__version__} (protocol {PROTOCOL})"

MAX_GUEST_MESSAGE, MAX_HOST_MESSAGE = 4 << 10, 16 << 20
MAX_ART_FILES, MAX_ART_BYTES = 10_000, 256 << 20

# WebSocket closing codes.
FINISHED, REFUSED = 1000, 1008

_Message = TypeVar("_Message")
_Word = Annotated[str, Meta(max_length=200)]
_Count = Annotated[int, Meta(ge=0, lt=1 << 31)]
_MANY = Meta(max_length=50_000)
_Names = Annotated[tuple[str, ...], Meta(max_length=MAX_ENEMIES)]


class Malformed(Exception):
    """The other side sent something that an honest one would not."""


class Hello(Struct, frozen=True):
    """A guest's first message. Every version must be able to read every other's."""

    version: _Word
    code: _Word = ""
    name: _Word = ""
    token: _Word = ""


class _Tagged(Struct, frozen=True, array_like=True, tag=True):
    pass


class Want(_Tagged, frozen=True):
    """The answer to a Catalogue: a bit for each file, lowest first, set if the guest lacks it."""

    bits: bytes


class Ready(_Tagged, frozen=True):
    """The guest has all of the latest Catalogue."""


class Act(_Tagged, frozen=True):
    input: Input


class Welcome(_Tagged, frozen=True):
    token: _Word  # Brings back the same player.


class Lobby(_Tagged, frozen=True):
    names: Annotated[tuple[_Word, ...], Meta(max_length=MAX_PLAYERS)]


class Listing(Struct, frozen=True, array_like=True):
    key: Annotated[str, Meta(max_length=1000)]  # In a Bundle. It is never a path on the guest's disk.
    size: _Count
    digest: Annotated[bytes, Meta(max_length=32)]


class Catalogue(_Tagged, frozen=True):
    files: Annotated[tuple[Listing, ...], Meta(max_length=MAX_ART_FILES)]


class Piece(_Tagged, frozen=True):
    """The next bytes of the wanted files, which follow one another in the Catalogue's order."""

    data: bytes


class NewStage(_Tagged, frozen=True):
    stage: Stage


class NewLooks(_Tagged, frozen=True):
    """The same stage under other rules, as when the host drags a slider."""

    looks: dict[str, Look]


class Own(Struct, frozen=True, array_like=True):
    """What a guest needs in order to predict its own player."""

    slot: _Count
    inputs_used: _Count
    motion: Motion
    pace: Pace


class Tick(_Tagged, frozen=True):
    """A Snapshot. None stands for "as before"."""

    tick: _Count
    own: Own
    players: Annotated[tuple[PlayerView, ...], Meta(max_length=MAX_BODIES)]
    shots: Annotated[tuple[Shot, ...], _MANY]
    events: Annotated[tuple[Event, ...], _MANY]
    outcome: Outcome | None
    roster: tuple[_Names, _Names, _Names] | None  # The Crowd's names, kinds and poses.
    props: Annotated[tuple[Prop, ...], _MANY] | None
    edits: tuple[tuple[int, int, str], ...] | None
    columns: bytes  # See `game.net.ticks`.
    sentries: Annotated[tuple[SentryView, ...], Meta(max_length=MAX_SENTRIES)] | None = None


FromGuest = Want | Ready | Act
FromHost = Welcome | Lobby | Catalogue | Piece | NewStage | NewLooks | Tick

HELLO = msgspec.msgpack.Decoder(Hello)
FROM_GUEST: msgspec.msgpack.Decoder[FromGuest] = msgspec.msgpack.Decoder(FromGuest)
FROM_HOST: msgspec.msgpack.Decoder[FromHost] = msgspec.msgpack.Decoder(FromHost)


def encode(message: Any) -> bytes:
    return msgspec.msgpack.encode(message)


def decode(decoder: msgspec.msgpack.Decoder[_Message], data: bytes) -> _Message:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Malformed(str(error)) from None
