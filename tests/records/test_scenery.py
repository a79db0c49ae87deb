import zlib

import msgspec
import numpy as np
import pytest

from game.records.scenery import FLIP_X, Scenery, Tile, TileLayer, pack_cells

CELLS = np.array([[1, 0, 1 | FLIP_X]], np.uint32)
SCENERY = Scenery(3, 1, (Tile("maps/a.png", (0, 0, 8, 8)),), (TileLayer(pack_cells(CELLS)),))


def test_round_trip():
    copy = msgspec.msgpack.decode(msgspec.msgpack.encode(SCENERY), type=Scenery)
    assert copy == SCENERY
    assert copy.cells(copy.layers[0]).tolist() == CELLS.tolist()
    assert copy.images() == ["maps/a.png"]


@pytest.mark.parametrize(
    "change",
    [
        {"width": 100_000},
        {"aspect": float("nan")},
        {"tiles": []},
        {"tiles": [{"image": "a", "rect": [0, 0, 1, 1], "frames": [[2, 100]]}]},
        {"layers": [{"type": "tiles", "packed": b"noise"}]},
        {"layers": [{"type": "tiles", "packed": zlib.compress(bytes(1_000_000))}]},
        {"layers": [{"type": "image", "tile": 2}]},
        {"layers": [{"type": "sprites", "sprites": [[FLIP_X, [0, 0], [1, 1]]]}]},
        {"width": 512, "height": 512, "layers": [{"type": "tiles", "packed": zlib.compress(bytes(1 << 20))}] * 33},
    ],
)
def test_scenery_that_cannot_be_drawn_does_not_decode(change):
    fields = msgspec.msgpack.decode(msgspec.msgpack.encode(SCENERY))
    with pytest.raises(msgspec.ValidationError):
        msgspec.msgpack.decode(msgspec.msgpack.encode(fields | change), type=Scenery)
