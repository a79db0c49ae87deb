"""Sending a guest the pictures and sounds that it lacks. What arrives stays in memory."""

import hashlib
from collections import deque
from collections.abc import Iterator

from game.ai.problems import refuse
from game.net.messages import MAX_ART_BYTES, MAX_ART_FILES, Catalogue, Listing, Malformed, Piece, Want
from game.records.bundle import Bundle
from game.records.level import Level
from game.records.regions import BUILT_IN_IMAGES

PIECE_BYTES = 48 << 10

_LOWEST_RATE, _LONGEST_HEADER = 4000, 1 << 16


def art_keys(bundle: Bundle, level: Level) -> list[str]:
    """What it takes to show a game. Kinds, trees, queries and the user's other files never leave the host."""
    pictures = {*BUILT_IN_IMAGES, *(level.scenery.images() if level.scenery else ())}
    return sorted(key for key in bundle.files if key in pictures or key.startswith(("sprites/", "sounds/")))


class Shelf:
    """The art that a host offers. Raises BadInput if there is too much of it."""

    def __init__(self, bundle: Bundle, level: Level) -> None:
        self._files = {key: bundle.files[key] for key in art_keys(bundle, level)}
        if len(self._files) > MAX_ART_FILES or sum(map(len, self._files.values())) > MAX_ART_BYTES:
            raise refuse(f"the art is past co-op's limit of {MAX_ART_FILES:,} files and {MAX_ART_BYTES >> 20} MB")
        self.catalogue = Catalogue(tuple(Listing(key, len(data), _digest(data)) for key, data in self._files.items()))

    def pieces(self, want: Want) -> Iterator[Piece]:
        bits = int.from_bytes(want.bits, "little")
        for index, data in enumerate(self._files.values()):
            if bits >> index & 1:
                yield from (Piece(data[start : start + PIECE_BYTES]) for start in range(0, len(data), PIECE_BYTES))


class Download:
    """A guest's side of one Catalogue. Raises Malformed."""

    def __init__(self, catalogue: Catalogue, own: Bundle) -> None:
        listings = catalogue.files
        if sum(listing.size for listing in listings) > MAX_ART_BYTES:
            raise Malformed("there is too much art")
        if len({listing.key for listing in listings}) < len(listings):
            raise Malformed("a file is listed twice")
        held = {listing.key: own.files[listing.key] for listing in listings if listing.key in own.files}
        lacks = [listing.key not in held or _digest(held[listing.key]) != listing.digest for listing in listings]
        self.want = Want(sum(lack << index for index, lack in enumerate(lacks)).to_bytes(len(lacks) // 8 + 1, "little"))
        self._files = held
        self._awaited = deque(listing for listing, lack in zip(listings, lacks, strict=True) if lack)
        self._buffer = bytearray()
        self._total, self._received = sum(listing.size for listing in self._awaited), 0
        self.take(Piece(b""))  # Empty files need no bytes.

    @property
    def progress(self) -> float:
        return self._received / self._total if self._total else 1.0

    @property
    def bundle(self) -> Bundle | None:
        """All of the catalogue's files, once they are here."""
        return None if self._awaited else Bundle(self._files)

    def take(self, piece: Piece) -> None:
        self._received += len(piece.data)
        if self._received > self._total:
            raise Malformed("it sent art that was not asked for")
        self._buffer += piece.data
        while self._awaited and len(self._buffer) >= self._awaited[0].size:
            listing = self._awaited.popleft()
            data = self._files[listing.key] = bytes(self._buffer[: listing.size])
            del self._buffer[: listing.size]
            if _digest(data) != listing.digest:
                raise Malformed("a file is damaged")
            if listing.key.startswith("sounds/") and not _is_modest_sound(data):
                self._files[listing.key] = b""  # The speakers report it, and it stays silent.


def _is_modest_sound(data: bytes) -> bool:
    """The mixer resamples a sound whole, so a small file that claims a very low rate would fill the memory."""
    if data.startswith(b"OggS") and (start := data.find(b"\x01vorbis", 0, 100)) > 0:
        return int.from_bytes(data[start + 12 : start + 16], "little") >= _LOWEST_RATE
    start = 12
    while data.startswith(b"RIFF") and start < min(len(data), _LONGEST_HEADER):
        if data[start : start + 4] == b"fmt ":
            return int.from_bytes(data[start + 12 : start + 16], "little") >= _LOWEST_RATE
        start += 8 + (int.from_bytes(data[start + 4 : start + 8], "little") + 1 & ~1)
    return False


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
