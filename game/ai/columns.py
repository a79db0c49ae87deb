"""State for many agents as one array for each field, with the agents along the last axis."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class Columns:
    """Declare each field in `__init__` with `self.column(...)`; `grow` and `copy` then cover them all."""

    def __init__(self) -> None:
        self.count = 0
        self._fills: list[float] = []

    def column(self, fill: float | int | bool, *leading: int) -> NDArray[Any]:
        """An empty column whose type and starting value are those of `fill`."""
        self._fills.append(fill)
        return np.full((*leading, 0), fill, {float: np.float64, int: np.int64, bool: np.bool_}[type(fill)])

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def grow(self, more: int) -> range:
        """Add agents, and return their rows."""
        for (name, old), fill in zip(self.arrays().items(), self._fills, strict=True):
            setattr(self, name, np.concatenate([old, np.full((*old.shape[:-1], more), fill, old.dtype)], axis=-1))
        self.count += more
        return range(self.count - more, self.count)

    def copy(self) -> Self:
        twin = copy.copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if hasattr(value, "copy")})
        return twin
