import tracemalloc

import pytest

from game.ai.problems import BadInput
from game.content.disk import read_file


def test_reading_takes_memory_for_the_file_and_not_for_the_limit(tmp_path):
    data = bytes(range(256)) * 1000
    (path := tmp_path / "file").write_bytes(data)
    tracemalloc.start()
    try:
        assert read_file(path) == data
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()
    assert read_file(path, len(data)) == data
    with pytest.raises(BadInput, match="larger than the limit"):
        read_file(path, len(data) - 1)
