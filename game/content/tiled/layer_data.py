"""A tile layer's cells from any of Tiled's encodings, never unpacking more than the layer's size."""

import base64
import sys
import zlib
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import numpy as np

from game.content.tiled.document import Document, check_size, is_true, word
from game.content.tiled.limits import MAX_CHUNKS, MAX_COORDINATE
from game.records.scenery import MAX_LAYER_CELLS, Cells

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# Only hexagonal maps turn tiles by 120 degrees, but the bit survives a change of orientation.
WITHOUT_HEX_TURN = 0xFFFFFFFF ^ (1 << 28)
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


@dataclass(frozen=True)
class Patch:
    """A block of cells: a whole layer, or one chunk of an infinite map's."""

    left: int
    top: int
    cells: Cells


class LayerReader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._infinite = is_true(word(document.root, "infinite"))
        self._cells = self._chunks = 0
        self._painted: tuple[int, int, int, int] | None = None  # Left, top, right and bottom.

    def bounds(self) -> tuple[int, int, int, int]:
        """The map's left, top, width and height in cells, once all its layers are read."""
        document, root = self._document, self._document.root
        if not self._infinite:
            return 0, 0, document.whole(root, "width"), document.whole(root, "height")
        if self._painted is None:
            raise document.refuse(root, "the map is infinite and has no tiles, so it has no size; paint some floor")
        left, top, right, bottom = self._painted
        return left, top, right - left, bottom - top

    def patches(self, layer: Element) -> list[Patch]:
        """The layer's blocks, each cropped to its non-empty cells."""
        document, data = self._document, layer.find("data")
        name = f"layer '{layer.get('name', '')}'"
        if data is None:
            raise document.refuse(layer, f"{name} has no data")
        chunks = data.findall("chunk")
        self._chunks += len(chunks)
        if self._chunks > MAX_CHUNKS:
            raise document.refuse(layer, f"the tile layers hold more than the limit of {MAX_CHUNKS:,} chunks")
        if not chunks and not len(data) and not (data.text or "").strip() and self._infinite:
            return []
        patches = []
        for block, holder in [(chunk, chunk) for chunk in chunks] or [(layer, data)]:
            width, height = (
                document.whole(block, side, document.whole(document.root, side)) for side in ("width", "height")
            )
            check_size(document, block, name, width, height)
            self._cells += width * height
            if self._cells > MAX_LAYER_CELLS:
                raise document.refuse(block, f"the tile layers hold more than the limit of {MAX_LAYER_CELLS:,} cells")
            try:
                cells = _decode(data, holder, width * height).reshape(height, width) & np.uint32(WITHOUT_HEX_TURN)
            except _Undecodable as error:
                raise document.refuse(holder, f"{name} ({width}x{height}) {error}") from None
            rows, columns = np.flatnonzero(cells.any(axis=1)), np.flatnonzero(cells.any(axis=0))
            if len(rows):
                left, top = (document.whole(block, axis, 0, -MAX_COORDINATE) for axis in "xy")
                filled = cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                patches.append(Patch(left + int(columns[0]), top + int(rows[0]), filled))
                if self._infinite:
                    self._grow(block, patches[-1])
        return patches

    def _grow(self, block: Element, patch: Patch) -> None:
        box = (patch.left, patch.top, patch.left + patch.cells.shape[1], patch.top + patch.cells.shape[0])
        left, top, right, bottom = self._painted or box
        self._painted = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
        check_size(self._document, block, "the part of the map painted up to here", *self.bounds()[2:])


class _Undecodable(Exception):
    """Its text finishes a sentence about the layer."""


def _decode(data: Element, holder: Element, count: int) -> Cells:
    encoding, text = word(data, "encoding", "csv"), holder.text or ""
    if encoding == "base64":
        raw = _unpack(text, word(data, "compression"), 4 * count + 1)
        if len(raw) > 4 * count:
            raise _Undecodable(f"unpacks to more than its size of {count:,} cells")
        _check_count(len(raw) // 4, count)
        return np.frombuffer(raw, "<u4")
    if encoding != "csv":
        raise _Undecodable(f"has the unknown encoding '{encoding[:40]}'; choose CSV or Base64")
    text += "".join(tile.get("gid", "0") + "," for tile in holder.findall("tile"))
    text = (text.strip().removesuffix(",") + ",").replace(".0,", ",")[:-1]  # Scripts may write 3 as 3.0.
    _check_count(text.count(",") + 1 if text else 0, count)
    try:
        numbers = np.array(list(map(int, text.split(","))) if text else [], np.int64)
    except (ValueError, OverflowError):
        raise _Undecodable("holds something that is not a tile number") from None
    # Some exporters write a flipped tile as a signed number.
    if ((numbers < -(1 << 31)) | (numbers >= 1 << 32)).any():
        raise _Undecodable("holds a tile number that is out of range")
    return numbers.astype(np.uint32)


def _check_count(found: int, count: int) -> None:
    if found != count:
        raise _Undecodable(f"holds {found:,} cells, but its size needs {count:,}")


def _unpack(text: str, compression: str, limit: int) -> bytes:
    try:
        raw = base64.b64decode(text)
        if not compression:
            return raw
        if compression not in ("zlib", "gzip", "zstd"):
            raise _Undecodable(f"has the unknown compression '{compression[:40]}'; choose zlib, gzip or zstd")
        stream = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(_ZLIB_OR_GZIP)
        return stream.decompress(raw, limit)
    except (ValueError, zlib.error, zstd.ZstdError):
        raise _Undecodable(f"has damaged {compression or 'base64'} data") from None
