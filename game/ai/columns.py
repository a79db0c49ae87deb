"""A struct of arrays: state for many agents as one array for each field, with the agents along the last axis.

Code for a crowd reads whole columns, as `bodies.x`. Code for one agent reads and writes `bodies.scalars.x[row]`. That
is the same memory, but it gives plain Python numbers, in half the time that numpy takes.
"""

import copy
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

__all__ = ["Columns"]

_DTYPES = {float: np.float64, int: np.int64, bool: np.bool_}


class _Scalars:
    """A memoryview of each column, under the column's name."""


class Columns:
    """Declare each field in `__init__` with `self.column(...)`. Growing, copying and saving then cover them all."""

    scalars: Self

    def __new__(cls, *_arguments: Any, **_keywords: Any) -> Self:
        columns = super().__new__(cls)
        columns.scalars = cast(Self, _Scalars())
        return columns

    def __init__(self) -> None:
        self.count = 0
        self._unnamed: list[tuple[NDArray[Any], float]] = []
        self._fills: dict[str, float] = {}

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if isinstance(value, np.ndarray):
            setattr(self.scalars, name, value.data)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "scalars"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            setattr(self, name, value)

    def column(self, fill: float | int | bool, *leading: int) -> NDArray[Any]:
        """An empty column whose type and starting value are those of `fill`. Its shape is (*leading, agents)."""
        array: NDArray[Any] = np.full((*leading, 0), fill, _DTYPES[type(fill)])
        self._unnamed.append((array, fill))
        return array

    def fills(self) -> dict[str, float]:
        """Each column's starting value, by name."""
        if self._unnamed:
            names = {id(value): name for name, value in vars(self).items()}
            self._fills = self._fills | {names[id(array)]: fill for array, fill in self._unnamed}
            self._unnamed = []
        return self._fills

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in self.fills()}

    def others(self) -> dict[str, Any]:
        """The fields that are not columns. They start empty, and hold immutable values."""
        declared = {"count", "scalars", *self.fills()}
        return {name: value for name, value in vars(self).items() if name not in declared and name[0] != "_"}

    def sizes(self) -> dict[str, int]:
        """The constructor's arguments, for a subclass whose columns have leading axes."""
        return {}

    def grow(self, more: int) -> range:
        """Add agents, and return their rows."""
        for name, fill in self.fills().items():
            old = getattr(self, name)
            setattr(self, name, np.concatenate([old, np.full((*old.shape[:-1], more), fill, old.dtype)], axis=-1))
        self.count += more
        return range(self.count - more, self.count)

    def reset(self, row: int) -> None:
        """Give one agent its starting values again."""
        for name, fill in self.fills().items():
            getattr(self, name)[..., row] = fill

    def copy(self) -> Self:
        fields = self.arrays() | self.others()
        twin = Columns.__new__(type(self))
        twin.__setstate__(self.__getstate__() | {name: copy.copy(value) for name, value in fields.items()})
        return twin


def rows_where(column: NDArray[Any]) -> list[int]:
    """The rows at which a column is true, or is not 0."""
    rows: list[int] = column.nonzero()[0].tolist()
    return rows
