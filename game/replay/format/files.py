"""Which of a game's files go into its replay, and how the rest are found again."""

import re
from functools import cache

from game.content.disk import builtin_bundle
from game.content.values.watching import is_rule_file
from game.records.bundle import Bundle
from game.records.setup import Setup

_TILED = (".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj")
# Tiled notes where a map was last exported to.
_EXPORT_PATH = re.compile(rb'(<export\s[^>]*?target="|"target"\s*:\s*")[^"]*')


@cache
def _built_in() -> Bundle:
    return builtin_bundle()


def _is_art(path: str) -> bool:
    return path.startswith(("sprites/", "sounds/")) or (path.startswith("levels/") and path.endswith(".png"))


def files_to_store(bundle: Bundle, setup: Setup) -> dict[str, bytes]:
    """All rules, the level's images, the rooms of a run, and any art or sound that is not the built-in one."""
    scenery = setup.level.scenery if setup.level else None
    images = set(scenery.images() if scenery else ())

    def is_needed(path: str, data: bytes) -> bool:
        if path in images or is_rule_file(path):
            return True
        if path.startswith("levels/") and setup.level is None:
            return path.startswith("levels/rooms/") or not path.endswith((".tmx", ".tmj"))
        return _is_art(path) and _built_in().files.get(path) != data

    needed = {path: data for path, data in bundle.files.items() if is_needed(path, data)}
    return without_local_paths(needed)


def without_local_paths(files: dict[str, bytes]) -> dict[str, bytes]:
    return {path: _EXPORT_PATH.sub(rb"\1", data) if path.endswith(_TILED) else data for path, data in files.items()}


def with_built_in_art(files: dict[str, bytes]) -> Bundle:
    """Rules and rooms come only from the replay, so that kinds and rooms added since cannot change its game."""
    built_in = _built_in().files
    art = {path: data for path, data in built_in.items() if _is_art(path)}
    return Bundle(art | files)
