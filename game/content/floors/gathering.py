"""Rooms with the tilesets, templates and images that they link to, wherever on disk those lie."""

import re
from pathlib import Path

from game.content.floors.rooms import FOLDER
from game.content.tiled import gather_level
from game.records.bundle import Bundle
from game.records.regions import BUILT_IN_IMAGES

_LINK = re.compile(rb"""(?:source|template)\s*=\s*["']([^"']*)""")
_USUAL_LINKS = {image.replace("levels", "..").replace(".png", ".tsx").encode() for image in BUILT_IN_IMAGES}


def with_gathered_rooms(bundle: Bundle) -> Bundle:
    """A room that needs more than the built-in tilesets moves into a folder of its own, with all that it needs."""
    loose = [key for key, data in bundle.files.items() if key in bundle.origins and _needs_gathering(key, data)]
    gathered = Bundle({key: data for key, data in bundle.files.items() if key not in loose}, bundle.origins)
    for key in loose:
        gathered |= gather_level(Path(bundle.origins[key]), f"{key}.files/", shares_tileset=True)[0]
    return gathered


def _needs_gathering(key: str, data: bytes) -> bool:
    folder, suffix = key.rpartition("/")[0], key.rpartition(".")[2].lower()
    if not key.startswith(FOLDER + "/"):
        return False
    if suffix == "tmx":
        return folder != FOLDER or not _USUAL_LINKS.issuperset(_LINK.findall(data) or [b""])
    return suffix == "tmj" or (suffix == "json" and b'"layers"' in data)
