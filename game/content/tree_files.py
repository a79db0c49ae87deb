"""A tree file that a user names, as opposed to one in a Bundle."""

from pathlib import Path

from game.ai.behavior import MAX_FILE_BYTES, TreeFile
from game.content.disk import builtin_bundle, read_file
from game.records.bundle import Bundle


def open_tree(path: Path, assets: Bundle | None = None) -> TreeFile:
    """It may include a tree of `assets`, or a built-in one, as it could in a game."""

    def read(name: str) -> bytes:
        included = Path(name)
        if included.name != path.name and not included.exists():
            known = (assets or builtin_bundle()).files.get(f"trees/{included.name}")
            if known:
                return known
        return read_file(included, MAX_FILE_BYTES)

    return TreeFile(path.as_posix(), read)
