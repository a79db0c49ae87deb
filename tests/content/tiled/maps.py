"""Small Tiled maps written for a test."""

import base64
import io
import zlib

import numpy as np
from PIL import Image

from game.content.tiled import gather_level, load_level

KINDS = ("stalker", "spitter", "Brute")
RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)
FLOOR_COLOUR, WALL_COLOUR = (40, 40, 40), (120, 120, 120)
SOLID = '<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>'
ROOM = [[2] * 6, *[[2, 1, 1, 1, 1, 2]] * 3, [2] * 6]
ROOM_ROWS = ("######", "#....#", "#....#", "#....#", "######")
START = '<object id="99" type="player" x="15" y="15"><point/></object>'


def sheet(image_format="PNG", **options):
    """Tiles of 10 pixels: 1 floor, 2 wall, 3 with a colour in each quarter, 4 red, 5 green."""
    image = Image.new("RGB", (50, 10))
    for left, colour in ((0, FLOOR_COLOUR), (10, WALL_COLOUR), (30, RED), (40, GREEN)):
        image.paste(colour, (left, 0, left + 10, 10))
    for x, y, colour in ((20, 0, RED), (25, 0, GREEN), (20, 5, BLUE), (25, 5, YELLOW)):
        image.paste(colour, (x, y, x + 5, y + 5))
    saved = io.BytesIO()
    image.save(saved, image_format, **options)
    return saved.getvalue()


def attributes(values):
    return "".join(f' {name}="{value}"' for name, value in values.items())


def properties(**values):
    entries = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{entries}</properties>"


def tileset(inner=SOLID, source="sheet.png", image="", **values):
    values = {"firstgid": 1, "name": "set", "tilewidth": 10, "tileheight": 10} | values
    return f'<tileset{attributes(values)}><image source="{source}" {image}/>{inner}</tileset>'


def csv(cells):
    return ",".join(str(cell) for row in cells for cell in row)


def packed(cells, compress=zlib.compress):
    return base64.b64encode(compress(np.array(cells, "<u4").tobytes())).decode()


def layer(cells=ROOM, data=None, **values):
    values = {"name": "ground", "width": len(cells[0]), "height": len(cells)} | values
    data = data or f'<data encoding="csv">{csv(cells)}</data>'
    return f"<layer{attributes(values)}>{data}</layer>"


def thing(inner="", **values):
    return f"<object{attributes({'x': 25, 'y': 25} | values)}>{inner}</object>"


def objects(*entries, **values):
    return "\n".join([f"<objectgroup{attributes({'name': 'things'} | values)}>", *entries, "</objectgroup>"])


def tmx(*parts, **values):
    """The map's tag is on line 1, and each part starts a new line."""
    values = {"orientation": "orthogonal", "width": 6, "height": 5, "tilewidth": 10, "tileheight": 10} | values
    return "\n".join([f"<map{attributes(values)}>", *parts, "</map>"])


def room(*entries, **values):
    """A walled room with a start. The first of `entries` is on line 5."""
    return tmx(tileset(), layer(), objects(*entries, START, **values))


def save(folder, text, files=None, name="level.tmx"):
    for path, data in {"sheet.png": sheet(), name: text, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def load(folder, text, files=None, name="level.tmx"):
    return load_level(*gather_level(save(folder, text, files, name)), KINDS)
