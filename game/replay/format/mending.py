"""Finding one wrong byte from a checksum.

A CRC is linear, so the difference between the stated one and the actual one depends only on the error and on how far
it is from the end. Running the CRC's register backwards from that difference finds both.
"""

import zlib

LONGEST = 1 << 20  # Bytes. In more than this, too many errors of other kinds look like one wrong byte.

# What a byte of each value does to the register, and the way back from the top eight bits of that.
_EFFECT = [zlib.crc32(bytes([value])) ^ zlib.crc32(b"\0") for value in range(256)]
_BY_TOP = {effect >> 24: value for value, effect in enumerate(_EFFECT)}


def mended(data: bytes, checksum: int) -> bytes | None:
    """`data` as it was when it had that CRC-32, if only one byte of the two has changed since."""
    register = zlib.crc32(data) ^ checksum
    if register.to_bytes(4, "little").count(0) >= 3:  # The checksum itself was hit.
        return data
    for place in reversed(range(len(data) if len(data) <= LONGEST else 0)):
        value = _BY_TOP[register >> 24]
        if register == _EFFECT[value]:
            return data[:place] + bytes([data[place] ^ value]) + data[place + 1 :]
        register = (register ^ _EFFECT[value]) << 8 | value
    return None
