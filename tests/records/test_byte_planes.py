import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.records.byte_planes import from_planes, to_planes


@given(st.lists(st.integers(-(1 << 31), (1 << 31) - 1)))
def test_any_numbers_come_back(numbers):
    assert from_planes(to_planes(np.array(numbers, np.int32))).tolist() == numbers


def test_the_layout_is_the_stored_one():
    assert to_planes(np.array([-1, 1, 128], np.int32)) == bytes([1, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0])
