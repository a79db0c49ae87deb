import doctest

import pytest

from game.ai import problems
from game.ai.problems import BadInput, decode_text


def test_the_examples_in_docstrings_run():
    failed, tried = doctest.testmod(problems)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decode_text("é\r\nb\rc\n".encode(encoding), "f") == "é\nb\nc\n"


def test_a_binary_file_is_refused():
    with pytest.raises(BadInput, match="f: this is not a text file"):
        decode_text(b"PK\0\0", "f")
