"""A scenario's `[state]`: the whole world of the moment that it was taken from, packed as text."""

import base64
import hashlib
import json
import lzma
import textwrap
from collections.abc import Mapping
from typing import Any

import msgspec

from game.ai.params import BadValue
from game.records.checking import Damaged, check_level
from game.records.level import Level
from game.records.setup import SavedWorld

_MOST_BYTES = 32 << 20  # Unpacked.
_LINE = 116  # Characters.
_SCENE = ("map", "level", "light", "props", "enemies")
_PLAYING = ("script", "bot")


def packed(level: Level, saved: SavedWorld) -> str:
    data = lzma.compress(msgspec.msgpack.encode((level, saved)))
    return "\n".join(textwrap.wrap(base64.b64encode(data).decode(), _LINE))


def unpacked(text: str) -> tuple[Level, SavedWorld]:
    """The world's own state is checked when a game is made of it. Raises BadValue."""
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, _MOST_BYTES)
    try:
        data = unpacker.decompress(base64.b64decode("".join(text.split()), validate=True), _MOST_BYTES)
        if not unpacker.eof:
            raise Damaged(f"it is cut short, or unpacks past the limit of {_MOST_BYTES:,} bytes")
        level, saved = msgspec.msgpack.decode(data, type=tuple[Level, SavedWorld])
        check_level(level)
    except (ValueError, TypeError, RecursionError, lzma.LZMAError, msgspec.DecodeError, Damaged) as error:
        cause = f"the saved state is damaged ({error!s:.80}); without [state], the scene plays as it is written"
        raise BadValue(("state", "data"), cause) from None
    return level, saved


def scene_digest(table: Mapping[str, Any]) -> str:
    """Of all in a scenario's table that a saved state stands in for."""
    scene = {key: table.get(key) for key in _SCENE} | {"map": str(table.get("map")).split()}
    players = table.get("players", ())
    scene["players"] = [{key: value for key, value in player.items() if key not in _PLAYING} for player in players]
    return hashlib.blake2b(json.dumps(scene, sort_keys=True, default=str).encode(), digest_size=8).hexdigest()
