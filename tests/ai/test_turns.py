import doctest

from game.ai import turns
from game.ai.turns import AttackTokens


def test_the_examples_in_docstrings_run():
    failed, tried = doctest.testmod(turns)
    assert (failed, tried > 0) == (0, True)


def test_a_token_lapses_and_goes_to_whoever_waited():
    tokens = AttackTokens()
    assert [tokens.ask(agent, 0.0, 1, 0.5) for agent in (1, 2)] == [True, False]
    assert [tokens.ask(agent, 0.5, 1, 0.5) for agent in (1, 1, 2)] == [False, False, True]
