"""The outer layer of a replay file: a signature, a version, and checksummed blocks. See docs/replay-format.md."""

import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.ai.problems import BadInput, refuse
from game.content.disk import read_file
from game.records.checking import Damaged

VERSION = 1
MAX_FILE_BYTES = 2 << 30
MAX_UNPACKED_BYTES = 256 << 20  # For one block.

_SIGNATURE = b"\x89OUTFLANK\r\n\x1a\n\0"
_VERSION = struct.Struct("<H")
_SYNC = b"\xf0BLK"
_FIELDS = struct.Struct("<4s4sIIIII")  # Sync, kind, number, count, stored size, unpacked size, the payload's CRC.
_HEAD_SIZE = _FIELDS.size + 4  # With the CRC of the fields.
_EFFORT = 4  # zlib's level.

START = _SIGNATURE + _VERSION.pack(VERSION)


class Block(NamedTuple):
    kind: bytes
    number: int  # A chunk's first tick, or the number by which a shared part is known.
    ticks: int
    size: int  # Unpacked.
    stored: memoryview

    def as_bytes(self) -> bytes:
        sizes = len(self.stored), self.size
        fields = _FIELDS.pack(_SYNC, self.kind, self.number, self.ticks, *sizes, zlib.crc32(self.stored))
        return fields + zlib.crc32(fields).to_bytes(4, "little") + self.stored

    def unpack(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(self.stored, self.size + 1)
        except zlib.error:
            raise Damaged("a block cannot be unpacked") from None
        if len(data) > self.size:
            raise Damaged(f"a block unpacks past its stated limit of {self.size:,} bytes")
        if len(data) < self.size or not unpacker.eof:
            raise Damaged("a block holds less than it says")
        return data


def pack_block(kind: bytes, data: bytes, number: int = 0, ticks: int = 0) -> bytes:
    return Block(kind, number, ticks, len(data), memoryview(zlib.compress(data, _EFFORT))).as_bytes()


def append(path: Path, blocks: bytes) -> None:
    """In one write, so that a recording and a bookmark can share a file. Raises OSError."""
    file = os.open(path, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    try:
        while blocks:
            blocks = blocks[os.write(file, blocks) :]
    finally:
        os.close(file)


def damage(path: Path, error: Exception) -> BadInput:
    return refuse(f"this replay is damaged: {error}", str(path))


def read_blocks(path: Path) -> list[Block]:
    """Every whole block. One whose writing was interrupted is left out; any other fault is refused."""
    try:
        size = path.stat().st_size if path.is_file() else None
        if size is not None:  # So that a huge file of another kind is refused without being read.
            with path.open("rb") as file:
                _check_start(file.read(len(START)), path)
    except OSError as error:
        raise refuse(f"cannot be read: {error.strerror}", str(path)) from None
    if size and size > MAX_FILE_BYTES:
        raise refuse(f"larger than the limit of {MAX_FILE_BYTES:,} bytes", str(path))
    data = read_file(path, MAX_UNPACKED_BYTES if size is None else MAX_FILE_BYTES)  # A pipe states no size.
    _check_start(data, path)
    try:
        return list(_blocks(data))
    except Damaged as error:
        raise damage(path, error) from None


def _check_start(data: bytes, path: Path) -> None:
    if not data:
        raise refuse("this file is empty, not a replay", str(path))
    if len(data) < len(START) and START.startswith(data):
        raise refuse("this replay was cut short before its first tick", str(path))
    if len(data) < len(START) or not data.startswith(_SIGNATURE):
        mangled = data[1:9] == _SIGNATURE[1:9]
        cause = "this replay is damaged, as if copied as text" if mangled else "this is not an Outflank replay"
        raise refuse(cause, str(path))
    (version,) = _VERSION.unpack_from(data, len(_SIGNATURE))
    if version > VERSION:
        raise refuse(f"this replay needs a newer Outflank: its format is version {version}, not {VERSION}", str(path))
    if version < 1:
        raise damage(path, Damaged("its format version is 0"))


def _blocks(data: bytes) -> Iterator[Block]:
    view, start = memoryview(data), len(START)
    while start < len(data):
        end = start + _HEAD_SIZE
        if _is_head(data, start):
            _, kind, number, ticks, stored, size, checksum = _FIELDS.unpack_from(data, start)
            if size > MAX_UNPACKED_BYTES:
                raise Damaged(f"a block unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED_BYTES:,}")
            payload, end = view[end : end + stored], end + stored
            if end <= len(data) and zlib.crc32(payload) == checksum:
                yield Block(kind, number, ticks, size, payload)
                start = end
                continue
        # An interrupted write stops short of the block's end. After a power cut, zeros may follow it.
        following = _next_head(data, start + 1)
        if start + len(data[start:following].rstrip(b"\0")) >= end:
            raise Damaged(f"the block at byte {start:,} fails its checksum")
        start = following


def _is_head(data: bytes, start: int) -> bool:
    fields, checksum = data[start : start + _FIELDS.size], data[start + _FIELDS.size : start + _HEAD_SIZE]
    return fields.startswith(_SYNC) and zlib.crc32(fields).to_bytes(4, "little") == checksum


def _next_head(data: bytes, start: int) -> int:
    while (start := data.find(_SYNC, start)) >= 0:
        if _is_head(data, start):
            return start
        start += 1
    return len(data)
