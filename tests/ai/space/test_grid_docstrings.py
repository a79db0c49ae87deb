import doctest

from game.ai.space import grid


def test_the_examples_in_docstrings_run():
    failed, tried = doctest.testmod(grid)
    assert (failed, tried > 0) == (0, True)
