"""The arrays of many ticks, laid out so that zlib finds little in them but zeros."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.records.byte_planes import from_planes, to_planes
from game.records.checking import Damaged
from game.records.snapshot import CROWD_COLUMNS, Crowd
from game.records.thoughts import MIND_COLUMNS, Thoughts
from game.replay.format.stored import Run

_SMOOTH = 2  # The first columns, x and y, change steadily, so their differences are differenced again.


class Columns(NamedTuple):
    """Each is indexed first by tick."""

    crowd: NDArray[np.int32]
    minds: NDArray[np.int32]
    values: NDArray[np.uint8]


def pack_run(ticks: Sequence[tuple[Crowd, Thoughts]]) -> Run:
    crowds, minds = np.array([c.columns for c, _ in ticks]), np.array([t.columns for _, t in ticks])
    columns, values = np.concatenate([crowds, minds], axis=1), np.array([t.values for _, t in ticks])
    columns[1:] -= columns[:-1].copy()
    columns[2:, :_SMOOTH] -= columns[1:-1, :_SMOOTH].copy()
    values[1:] -= values[:-1].copy()
    planes = to_planes(columns.transpose(1, 2, 0))
    count, players, detectors, enemies = values.shape
    packed_values = values.transpose(1, 2, 0, 3).tobytes()
    return Run(count, enemies, players, detectors, crowds.shape[1], minds.shape[1], planes, packed_values)


def unpack_run(run: Run) -> Columns:
    """Columns that this version does not know are dropped, and those that the run lacks are zero."""
    width = run.crowd_columns + run.mind_columns
    cells = run.ticks * run.enemies
    if len(run.columns) != 4 * width * cells or len(run.values) != run.players * run.detectors * cells:
        raise Damaged("a chunk's columns do not fit their stated size")
    steps = from_planes(run.columns).reshape(width, run.enemies, run.ticks)
    steps[:_SMOOTH, :, 1:] = steps[:_SMOOTH, :, 1:].cumsum(axis=2, dtype=np.int32)
    columns = steps.cumsum(axis=2, dtype=np.int32).transpose(2, 0, 1)
    values = np.frombuffer(run.values, np.uint8).reshape(run.players, run.detectors, run.ticks, run.enemies)
    return Columns(
        _fitted(columns[:, : run.crowd_columns], CROWD_COLUMNS),
        _fitted(columns[:, run.crowd_columns :], MIND_COLUMNS),
        np.ascontiguousarray(values.cumsum(axis=2, dtype=np.uint8).transpose(2, 0, 1, 3)),
    )


def _fitted(columns: NDArray[np.int32], width: int) -> NDArray[np.int32]:
    fitted = np.zeros((len(columns), width, columns.shape[2]), np.int32)
    fitted[:, : columns.shape[1]] = columns[:, :width]
    fitted.flags.writeable = False  # Every frame of the chunk shares it.
    return fitted
