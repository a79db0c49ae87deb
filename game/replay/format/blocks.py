"""The outer layer of a replay file: a signature, a version, and checksummed blocks. See docs/replay-format.md."""

import lzma
import os
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from game.ai.problems import BadInput, refuse
from game.content.disk import read_file
from game.records.checking import Damaged
from game.replay.format import mending
from game.replay.format.stored import STANDING_ALONE

VERSION = 2
MAX_FILE_BYTES = 2 << 30
MAX_UNPACKED_BYTES = 256 << 20  # For one block.

_SIGNATURE = b"\x89OUTFLANK\r\n\x1a\n\0"
_VERSION = struct.Struct("<H")
_SYNC = b"\xf0BLK"
_FIELDS = struct.Struct("<4s4sIIIII")  # Sync, kind, number, count, stored size, unpacked size, the payload's CRC.
_HEAD_SIZE = _FIELDS.size + 4  # With the CRC of the fields.
_ZLIB_LEVEL = 4
_XZ_PRESET = 1  # A quarter smaller than zlib. Higher ones gain nothing on a chunk.
_XZ_FROM = 2048  # Bytes. Below this its header costs more than it saves.
_XZ_MAGIC = b"\xfd7zXZ"
_XZ_MEMORY = 32 << 20  # Bytes.
_MOST_MENDS = 4  # Tries in one file, as each is a slow pass over a block.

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
        is_xz = self.stored[: len(_XZ_MAGIC)] == _XZ_MAGIC
        unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, _XZ_MEMORY) if is_xz else zlib.decompressobj()
        try:
            data = unpacker.decompress(self.stored, self.size + 1)
        except (zlib.error, lzma.LZMAError):
            raise Damaged("a block cannot be unpacked") from None
        if len(data) > self.size:
            raise Damaged(f"a block unpacks past its stated limit of {self.size:,} bytes")
        if len(data) < self.size or not unpacker.eof:
            raise Damaged("a block holds less than it says")
        return data


def pack_block(kind: bytes, data: bytes, number: int = 0, ticks: int = 0) -> bytes:
    if kind in STANDING_ALONE and len(data) >= _XZ_FROM:
        packed = lzma.compress(data, check=lzma.CHECK_NONE, preset=_XZ_PRESET)
    else:
        packed = zlib.compress(data, _ZLIB_LEVEL)
    return Block(kind, number, ticks, len(data), memoryview(packed)).as_bytes()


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
    return scan_file(path).blocks


def scan_file(path: Path) -> "Scan":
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
        return Scan(data)
    except Damaged as error:
        raise damage(path, error) from None


def _check_start(data: bytes, path: Path) -> None:
    if not data:
        raise refuse("this file is empty, not a replay", str(path))
    if len(data) < len(START) and START.startswith(data):
        raise refuse("this replay was cut short before its first tick", str(path))
    if len(data) < len(START) or sum(found != wanted for found, wanted in zip(data, _SIGNATURE, strict=False)) > 1:
        mangled = data[1:9] == _SIGNATURE[1:9]
        cause = "this replay is damaged, as if copied as text" if mangled else "this is not an Outflank replay"
        raise refuse(cause, str(path))
    (version,) = _VERSION.unpack_from(data, len(_SIGNATURE))
    if version > VERSION:
        raise refuse(f"this replay needs a newer Outflank: its format is version {version}, not {VERSION}", str(path))
    if version < 1:
        raise damage(path, Damaged("its format version is 0"))


class Scan:
    """A file's whole blocks. One whose writing was interrupted is left out, and so is a damaged one.

    Losing a block that others need would cost them too, so one wrong byte in such a block is mended.
    """

    def __init__(self, data: bytes) -> None:
        self.blocks: list[Block] = []
        self.damage: list[str] = [] if data.startswith(_SIGNATURE) else ["its signature is wrong"]
        self.lost_shared = False  # A block that others need may be among those left out.
        self._data = data
        self._mends_left = _MOST_MENDS
        start = len(START)
        while start < len(data):
            start = self._read(start)

    def _read(self, start: int) -> int:
        """Returns where the next block starts."""
        data = self._data
        end: int = start + _HEAD_SIZE
        kind = b""
        is_sound = _is_head(data, start)
        fields = data[start : start + _FIELDS.size] if is_sound else self._mended_fields(start)
        if fields:
            _, kind, number, ticks, stored, size, checksum = _FIELDS.unpack(fields)
            if size > MAX_UNPACKED_BYTES:
                raise Damaged(f"a block unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED_BYTES:,}")
            block = Block(kind, number, ticks, size, memoryview(data)[end : end + stored])
            end += int(stored)
            is_whole = zlib.crc32(block.stored) == checksum
            if end <= len(data) and (usable := block if is_whole else self._mended(block, checksum)):
                self.blocks.append(usable)
                if not (is_sound and is_whole):
                    self.damage.append(f"the block at byte {start:,} has a wrong byte, which is mended")
                return end
        # An interrupted write stops short of the block's end. After a power cut, zeros may follow it.
        following = _next_head(data, start + 1)
        if end == following < len(data) or start + len(data[start:following].rstrip(b"\0")) >= end:
            self.damage.append(f"the block at byte {start:,} fails its checksum")
        self.lost_shared |= following < len(data) and (kind not in STANDING_ALONE or following > end)
        return following

    def _mended_fields(self, start: int) -> bytes | None:
        head = self._data[start : start + _HEAD_SIZE]
        if len(head) < _HEAD_SIZE:
            return None
        fields = mending.mended(head[: _FIELDS.size], int.from_bytes(head[_FIELDS.size :], "little"))
        return fields if fields and fields.startswith(_SYNC) else None

    def _mended(self, block: Block, checksum: int) -> Block | None:
        if block.kind in STANDING_ALONE or not self._mends_left:
            return None
        self._mends_left -= 1
        block = block._replace(stored=memoryview(mending.mended(bytes(block.stored), checksum) or b""))
        try:
            block.unpack()  # zlib's own checksum confirms the guess.
        except Damaged:
            return None
        return block


def _is_head(data: bytes, start: int) -> bool:
    fields, checksum = data[start : start + _FIELDS.size], data[start + _FIELDS.size : start + _HEAD_SIZE]
    return fields.startswith(_SYNC) and zlib.crc32(fields).to_bytes(4, "little") == checksum


def _next_head(data: bytes, start: int) -> int:
    while (start := data.find(_SYNC, start)) >= 0:
        if _is_head(data, start):
            return start
        start += 1
    return len(data)
