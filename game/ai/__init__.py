"""Game AI that knows nothing of this game. It needs only numpy and msgspec, and works under any package name.

Start with `EnemyAI`, the front door. Beneath it `agents` and `squad` join three pillars, each of use by itself:
`senses`, `behavior` and `query`.
"""

import importlib
from typing import TYPE_CHECKING, Any

from . import _released  # noqa: F401

if TYPE_CHECKING:
    from .dropin import EnemyAI, EnemyType, Walls

__all__ = ["EnemyAI", "EnemyType", "Walls"]


def __getattr__(name: str) -> Any:
    """The front door needs every pillar, so it is loaded only for those who use it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(".dropin", __name__), name)
