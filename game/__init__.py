"""Outflank: a top-down roguelike whose enemies are worth studying. See docs/architecture.md."""

import os
import sys
from itertools import takewhile
from pathlib import Path

__version__ = "0.2.0"

# pygame and pytmx print a banner on import, which would corrupt --json output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def _share_the_name() -> bool:
    """Python prefers this package to a program's own `game` folder, if that has no __init__.py. Undo that.

    Returns whether this package's own modules can still be imported, as they can unless a name is in both.
    """
    ours = Path(__file__).resolve().parent
    earlier = takewhile(ours.__ne__, (Path(entry, __name__).resolve() for entry in sys.path))
    theirs = [folder for folder in earlier if folder.is_dir() and any(folder.rglob("*.py"))]
    names = {path.stem for folder in theirs for path in folder.iterdir()} - {"__pycache__"}
    clash = any(path.stem in names for path in ours.iterdir()) if theirs else False
    __path__[:] = [*map(str, theirs), *([] if clash else __path__)]
    return not clash


if _share_the_name():
    from game import _released  # noqa: F401
