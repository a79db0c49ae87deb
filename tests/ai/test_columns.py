import copy

import numpy as np
import pytest

from game.ai.columns import Columns


class Herd(Columns):
    def __init__(self):
        super().__init__()
        self.weight = self.column(1.5)
        self.seen = self.column(False, 2)


def herd_of(count):
    herd = Herd()
    herd.grow(count)
    return herd


def test_scalars_are_the_columns_as_plain_numbers():
    herd = herd_of(3)
    herd.scalars.weight[1] = 4
    herd.seen[1, 2] = True
    assert herd.weight.tolist() == [1.5, 4.0, 1.5]
    assert herd.scalars.seen[1, 2] is True
    assert type(herd.scalars.weight[0]) is float


def test_scalars_follow_a_column_that_is_replaced_or_grows():
    herd = herd_of(2)
    herd.weight = np.array([7.0, 8.0])
    assert herd.scalars.weight[1] == 8
    herd.grow(1)
    assert list(herd.scalars.weight) == [7, 8, 1.5]


@pytest.mark.parametrize("copied", [Herd.copy, copy.deepcopy])
def test_a_copy_has_scalars_of_its_own(copied):
    herd = herd_of(2)
    twin = copied(herd)
    twin.scalars.weight[0] = 9
    assert (herd.weight[0], herd.scalars.weight[0], twin.weight[0]) == (1.5, 1.5, 9)
