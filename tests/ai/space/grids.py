"""Grids for the tests of space."""

import numpy as np
from hypothesis import strategies as st

from game.ai import space
from game.ai.space import Grid

seeds = st.integers(0, 10_000)


def rubble(seed, width=21, height=14, share=0.25):
    rng = np.random.default_rng(seed)
    return Grid(np.where(rng.random((height, width)) < share, space.WALL, 0)), rng


def one(*values):
    return [np.array([float(value)]) for value in values]


def centres(grid):
    y, x = np.indices((grid.height, grid.width)).reshape(2, -1) + 0.5
    return x, y


def snake(side):
    """One corridor that winds through a square."""
    cells = np.zeros((side, side), np.uint8)
    cells[1::2] = space.WALL
    cells[1::4, -1] = cells[3::4, 0] = 0
    return Grid(cells)
