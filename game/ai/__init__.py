"""Game AI that knows nothing of this game. It needs only numpy and msgspec, and works under any package name."""

from . import _released  # noqa: F401
