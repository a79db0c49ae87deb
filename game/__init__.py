"""Outflank: a top-down roguelike whose enemies are worth studying. See docs/architecture.md."""

import os

from game import _released  # noqa: F401

__version__ = "0.1.0"

# pygame and pytmx print a banner on import, which would corrupt --json output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
