"""Keeping Python's garbage collector out of a game's frames. For the loops that own the process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_only_new_objects() -> Iterator[None]:
    """A full collection looks through every enemy's tree, which takes a great crowd several frames. Leave them out."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
