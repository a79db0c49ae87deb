"""Small signed numbers as bytes that compress well. Replays and co-op both pack their differences this way.

Zigzag encoding moves the sign to the lowest bit, so that -1 becomes 1 and not four bytes of 0xFF. Then each of the four
bytes goes to a plane of its own, which leaves the upper three planes almost all zeros.
"""

import numpy as np
from numpy.typing import NDArray


def to_planes(numbers: NDArray[np.int32]) -> bytes:
    """Of any shape, in C order."""
    zigzag = np.ascontiguousarray((numbers << 1) ^ (numbers >> 31), "<i4")
    return zigzag.reshape(-1).view(np.uint8).reshape(-1, 4).T.tobytes()


def from_planes(planes: bytes) -> NDArray[np.int32]:
    """Flat: one number for every four bytes."""
    count = len(planes) // 4
    zigzag = np.zeros(count, np.uint32)
    for plane in np.frombuffer(planes, np.uint8).reshape(4, count)[::-1]:
        zigzag <<= 8
        zigzag |= plane
    return ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int32)
